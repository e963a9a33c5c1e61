"""Makes any text printable in the one font that posters have, and fits it into a width."""

import unicodedata
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import fontpkg_inter
import uharfbuzz
from disarm import strip_zalgo, transliterate

FAMILY = "Inter"
FONT = fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"
LONGEST = 200
"""More characters than any line can show."""


class Line(NamedTuple):
    text: str
    size: int
    weight: int
    width: float


def legible(text: str) -> str:
    """Scripts that the font lacks are spelt in Latin letters, and what has no spelling (emoji) is left out."""
    spaced = "".join(" " if each.isspace() else each for each in unicodedata.normalize("NFC", text[:LONGEST]))
    visible = strip_zalgo("".join(filter(str.isprintable, spaced)))  # towers of accents would cross other lines
    runs = groupby(visible, lambda each: _font(400).get_nominal_glyph(ord(each)) is not None)
    spelt = "".join("".join(run) if known else transliterate("".join(run), errors="ignore") for known, run in runs)
    return "?" if visible.strip() and not spelt.strip() else spelt


def fit(text: str, room: float, size: int, weight: int, smallest: int | None = None) -> Line:
    """Shrinks the text as far as `smallest`, and then cuts it short."""
    text = " ".join(legible(text).split())[:LONGEST]
    if ems := _ems(text, weight):
        size = max(smallest or size, min(size, int(room / ems)))
    while len(text) > 1 and _ems(text, weight) * size > room:
        text = text[:-2].rstrip() + "…"
    return Line(text, size, weight, _ems(text, weight) * size)


def fit_or_wrap(text: str, room: float, size: int, weight: int, wrapped_size: int) -> list[Line]:
    """One line, unless that would have to be smaller than two can be."""
    words = legible(text).split()
    if len(words) < 2 or _ems(" ".join(words), weight) * wrapped_size <= room:
        return [fit(text, room, size, weight, wrapped_size)]
    fitting = (count for count in range(1, len(words)) if _ems(" ".join(words[:count]), weight) * wrapped_size <= room)
    first = max(fitting, default=1)
    return [fit(" ".join(part), room, wrapped_size, weight) for part in (words[:first], words[first:])]


def _ems(text: str, weight: int) -> float:
    font, buffer = _font(weight), uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    return float(sum(glyph.x_advance for glyph in buffer.glyph_positions or ()) / font.face.upem)


@cache
def _font(weight: int) -> Any:
    font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(FONT))))
    font.set_variations({"wght": weight})
    return font
