"""How deeply JSON from outside may nest. Python's own limit would depend on who is reading."""

from itertools import accumulate

DEEPEST_NESTING = 32
STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
IRRELEVANT = bytes(set(range(256)) - {*STEPS, ord('"')})


def is_too_deep(text: bytes) -> bool:
    """Takes linear time, on any bytes."""
    if text.count(b"[") + text.count(b"{") <= DEEPEST_NESTING:
        return False
    marks = text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, IRRELEVANT)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    return max(accumulate(map(STEPS.__getitem__, brackets)), default=0) > DEEPEST_NESTING
