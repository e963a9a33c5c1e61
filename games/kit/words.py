"""Small helpers for writing the log as sentences."""

from collections.abc import Iterable
from unicodedata import bidirectional


def counted(number: int, singular: str, plural: str = "") -> str:
    """Writes a number with its noun: counted(2, "ship") is "2 ships"."""
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def joined(items: Iterable[str]) -> str:
    """Writes items as a list in a sentence: joined("abc") is "a, b and c"."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def isolated(name: str) -> str:
    """A name to put in a sentence. One that reads from the right is fenced off, or it would reorder its neighbours."""
    is_from_the_right = not name.isascii() and any(bidirectional(each) in ("R", "AL", "AN") for each in name)
    return f"\u2068{name}\u2069" if is_from_the_right else name
