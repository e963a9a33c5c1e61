"""The encodings that a roster may be in, and the guess at which."""

from functools import partial
from typing import NamedTuple

from games.kit import Refusal
from referee.tournaments.rosters.limits import LARGEST_ROSTER

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
    "mac-roman": "Western European (old Mac)",
    "cp850": "Western European (MS-DOS)",
}
"""Each codec that can be chosen, with its name for people."""
RARE = ("cp1257", "cp1258", "cp950", "mac-roman", "cp850")
"""These are never guessed: on a few names, they would often be taken for a commoner one."""
LIKELY = ["utf-8-sig", "big5", *(each for each in ENCODINGS if each not in RARE)]


class Decoded(NamedTuple):
    text: str
    encoding: str


def decoded(data: bytes, chosen: str | None) -> Decoded:
    """Bytes that the encoding does not have become U+FFFD, so that the preview still shows and offers the others."""
    import chardet  # it would slow the start of every process

    detect = partial(chardet.detect, max_bytes=LARGEST_ROSTER, include_encodings=LIKELY, compat_names=False)
    found = chosen or detect(data)["encoding"]
    if found is None:
        raise Refusal("This file is damaged, or is not text or a workbook. Save the roster as CSV in UTF-8.")
    encoding = {"utf-8-sig": "utf-8", "big5hkscs": "cp950"}.get(found, found)
    return Decoded(data.decode(encoding, "replace"), encoding)
