"""Every stage of a roster's reading in one call, so that it can run in the sandbox."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee.tournaments.rosters.columns import guess_columns, note_on_surnames
from referee.tournaments.rosters.entrants import read_roster
from referee.tournaments.rosters.files import read_sheet
from referee.tournaments.rosters.parts import Roster


class Upload(NamedTuple):
    header: Sequence[str]
    columns: Mapping[str, int]
    roster: Roster
    encoding: str | None


def read_upload(data: bytes, chosen: Mapping[str, int], preview: bool, encoding: str | None = None) -> Upload:
    """A preview needs no column of names."""
    sheet = read_sheet(data, encoding)
    columns = chosen or guess_columns(sheet)
    if preview and "name" not in columns:
        return Upload(sheet.header, columns, Roster([], sheet.notes), sheet.encoding)
    if "name" in columns and not chosen:
        sheet = replace(sheet, notes=(*sheet.notes, *note_on_surnames(sheet, columns)))
    return Upload(sheet.header, columns, read_roster(sheet, columns), sheet.encoding)
