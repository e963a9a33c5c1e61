"""What makes a name acceptable, and when two names are too alike."""

import re
import unicodedata

from disarm import skeleton_key

from games.kit import Refusal

GUEST = "Guest"
FORMER_PLAYER = "Former player"
IMPORTED_PLAYER = "Imported player"
LONGEST_NAME = 40
MOST_STACKED_MARKS = 4
SPELT_WITH = re.compile(r"(?<=[^\x00-\x7f])[\u200c\u200d\u180e](?![!-~])|[\U00020000-\U0003fffd]")
"""Matches what belongs to a spelling though Python calls it unprintable.

That is the joiners of Persian, Mongolian, Indic scripts and emoji, and ideographs that are newer than its tables.
"""
HINTS = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202d\u2060\u2066-\u2069\ufeff]")
"""Matches the invisible hints on direction and line breaks that come along when text is copied."""
ACCENT = re.compile("[\u0300-\u036f]")
"""Matches the marks of the Latin, Greek and Cyrillic scripts. In others, a mark can be a vowel."""
RESERVED = (GUEST, FORMER_PLAYER, IMPORTED_PLAYER, "You", "Open seat", "Orelog", "The rulebook's AI")
BOTS = ("Random bot", "Easy bot", "Normal bot", "Hard bot")


def tidy(name: str) -> str:
    """Returns the name with its spaces and Unicode normalised. Raises `Refusal` if it is not acceptable."""
    name = " ".join(unicodedata.normalize("NFC", without_hints(name)).split())
    kinds = "".join(unicodedata.category(each)[0] for each in name)
    if not 1 <= len(kinds.replace("M", "")) <= LONGEST_NAME:  # many scripts write their vowels as marks
        raise Refusal(f"A name needs 1 to {LONGEST_NAME} characters.")
    if "M" * (MOST_STACKED_MARKS + 1) in kinds:
        raise Refusal(f"A name can have up to {MOST_STACKED_MARKS} marks on a letter.")
    if not SPELT_WITH.sub("", name).isprintable() or not skeleton_key(name):
        raise Refusal("A name cannot hold control or invisible characters.")
    if any(looks(name) & looks(reserved) for reserved in RESERVED + BOTS):
        raise Refusal(f"The name {name!r} has a meaning of its own here. Choose another.")
    return name


def without_hints(text: str) -> str:
    return HINTS.sub("", text)


def spelling(name: str) -> str:
    """The form of a name that an account is looked up by, which ignores case and extra spaces."""
    return unicodedata.normalize("NFKC", " ".join(without_hints(name).split())).casefold()


def is_respelling(one: str, other: str) -> bool:
    """Whether two names differ only in accents and punctuation, or one is just the other's first name."""
    first, second = _bare_words(one), _bare_words(other)
    return bool(first and second) and (first in (second, second[:1]) or second == first[:1])


def contains(name: str, sought: str) -> bool:
    """Whether a search finds the name, whatever the case and the accents."""
    return _unaccented(sought) in _unaccented(name)


def _unaccented(name: str) -> str:
    return ACCENT.sub("", unicodedata.normalize("NFKD", spelling(name)))


def _bare_words(name: str) -> list[str]:
    return "".join(each for each in _unaccented(name) if not unicodedata.category(each).startswith("P")).split()


def looks(name: str) -> set[str]:
    """The look-alike forms of a name. Names that share one can be mistaken for each other.

    There can be two, as "Ian" is like both "lan" and "ian".
    """
    return {skeleton_key(form, digit_policy="tr39").replace("rn", "m") for form in (name, spelling(name))}
