"""What makes a name acceptable, and when two names are too alike."""

import re
import unicodedata

from disarm import skeleton_key

from games.kit import Refusal

GUEST = "Guest"
FORMER_PLAYER = "Former player"
IMPORTED_PLAYER = "Imported player"
LONGEST_NAME = 40
JOINER = re.compile(r"(?<=[^\x00-\x7f])[\u200c\u200d](?=[^\x00-\x7f])")
"""Matches a zero-width joiner or non-joiner that is part of a spelling, as in Persian, Indic scripts and emoji."""
ACCENT = re.compile("[\u0300-\u036f]")
"""Matches the marks of the Latin, Greek and Cyrillic scripts. In others, a mark can be a vowel."""
RESERVED = (GUEST, FORMER_PLAYER, IMPORTED_PLAYER, "You", "Open seat", "Orelog", "The rulebook's AI")
BOTS = ("Random bot", "Easy bot", "Normal bot", "Hard bot")


def tidy(name: str) -> str:
    """Returns the name with its spaces and Unicode normalised. Raises `Refusal` if it is not acceptable."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 1 <= len(name) <= LONGEST_NAME:
        raise Refusal(f"A name needs 1 to {LONGEST_NAME} characters.")
    if not JOINER.sub("", name).isprintable() or not skeleton_key(name):
        raise Refusal("A name cannot hold control or invisible characters.")
    if any(looks(name) & looks(reserved) for reserved in RESERVED + BOTS):
        raise Refusal(f"The name {name!r} has a meaning of its own here. Choose another.")
    return name


def spelling(name: str) -> str:
    """The form of a name that an account is looked up by, which ignores case and extra spaces."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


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
