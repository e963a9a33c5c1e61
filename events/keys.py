"""Where a stream's data lives. All its keys share one partition tag, so one script can change them together."""

import zlib

PARTITIONS = 64
WAKE_CHANNEL = "orelog:wake"
REVOCATION = "/revocation"
"""Published there in place of a stream's name, when a token has stopped working."""


def side_stream(main: str, name: str) -> str:
    """A private stream that belongs to a main one, and lies in its partition."""
    return f"{main}/{name}"


def main_of(stream: str) -> str:
    return stream.partition("/")[0]


def partition_key(partition: int, name: str) -> str:
    return f"orelog:{{p{partition}}}:{name}"


def index_key(stream: str, name: str) -> str:
    """A key that a stream shares with the others in its partition."""
    return partition_key(zlib.crc32(main_of(stream).encode()) % PARTITIONS, name)


def stream_key(stream: str, name: str) -> str:
    return index_key(stream, f"{name}:{stream}")
