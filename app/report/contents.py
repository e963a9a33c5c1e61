"""What goes into a report. All of its strings are shown as text."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell:
    text: str
    match: str | None = None
    """The id of a replay to link to. If the report has no such replay, the cell is plain."""


@dataclass(frozen=True)
class Table:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Replay:
    id: str
    title: str
    players: Sequence[str]
    """Their names, by seat."""
    lines: Sequence[bytes]
    """A finished match's events, without the seal."""
