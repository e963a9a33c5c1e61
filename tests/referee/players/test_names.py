"""Which names look alike. An account's looks are stored, so changing an answer needs a migration."""

import hashlib

import pytest

from games.kit import Refusal
from referee.players.names import is_respelling, looks, spelling, tidy

LOOKS = {
    "Ana Lee": {"ana lee"},
    "\u0410na": {"ana"},  # a Cyrillic A
    "\uff21\uff4e\uff41": {"ana"},  # full width
    "Ian": {"ian", "lan"},
    "1an": {"lan"},
    "B0b": {"bob"},
    "Marn": {"mam"},
    "Zoë": {"zoë"},
    "Straße": {"strasse"},
    "Ελένη": {"eλέvn"},
    "Аня": {"ahя"},
    "李明": {"李明"},
    "مریم": {"مریم"},
    "🚀 Ana": {"🚀 ana"},
}


@pytest.mark.parametrize("name", LOOKS)
def test_a_name_has_the_looks_that_release_1_stored(name):
    assert looks(name) == LOOKS[name]


def test_so_has_every_letter_and_digit_of_the_common_scripts():
    """Latin, Greek, Cyrillic, Armenian, Hebrew, Arabic and Devanagari."""
    spans = [(0x21, 0x7F), (0xC0, 0x530), (0x531, 0x588), (0x5D0, 0x5EB), (0x621, 0x66A), (0x904, 0x970)]
    characters = (chr(code) for span in spans for code in range(*span))
    answers = repr([sorted(looks(f"x{each}x")) for each in characters if each.isalnum()])
    assert (
        hashlib.sha256(answers.encode()).hexdigest()
        == "11e0c02a7475291575e8b07e09afc10d467f550201463bd1e638306f4c79cfb2"
    )


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Zoe ONeil", "Zoë O’Neil", True),
        ("Zoe", "Zoë O’Neil", True),
        ("Jan Novak", "Jana Novak", False),
        ("Sam Lee", "Sam Lee Jr.", False),
        ("मीना शर्मा", "मोना शर्मा", False),
    ],
)
def test_a_respelling_is_told_from_a_relative(one, other, same):
    assert is_respelling(one, other) == is_respelling(other, one) == same


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("محمد علي\u200f", "محمد علي"),
        ("\u202bדוד כהן\u202c\u200e", "דוד כהן"),
        ("Ann\u00adika\u00a0Berg", "Annika Berg"),
        ("สมชาย\u200b ใจดี", "สมชาย ใจดี"),
        ("علی\u200cرضا", None),
        ("രാമന്\u200d നായര്\u200d", None),
        ("ᠨᠠᠷ\u180eᠠ", None),
        ("\U00031350田", None),
        ("ஸ்ரீனிவாச ராமானுஜன் வேங்கடசுப்பிரமணியன் ஐயங்கார்", None),
        ("Nguyễn Thị Hường", None),
    ],
)
def test_a_real_name_is_accepted_in_any_script(typed, kept):
    assert (tidy(typed), spelling(typed)) == (kept or typed, spelling(kept or typed))


@pytest.mark.parametrize("name", ["Ana\u202eneB", "A\u200dna", "\u200e", "Z" + "\u0359" * 9, "Y\u200bou"])
def test_a_name_that_would_mislead_or_spill_over_is_refused(name):
    with pytest.raises(Refusal):
        tidy(name)
