"""Orelog's games in Python, with no server. See docs/bots.md."""

from events.files.export import Unreadable, Unsound
from games.kit import Refusal
from orelog.exports import Decision, Export, open_export, read_exports
from orelog.match import Match, TooManyActions, new_match, sample_world

__all__ = [
    "Decision",
    "Export",
    "Match",
    "Refusal",
    "TooManyActions",
    "Unreadable",
    "Unsound",
    "new_match",
    "open_export",
    "read_exports",
    "sample_world",
]
