"""Standings as rows, and CSV files that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from flask import Response

from projections.tournaments.appearances import PLAYED, Appearance
from projections.tournaments.narration import Narrator, tie_break_figure
from projections.tournaments.standings import Standing
from projections.tournaments.tie_breaks import NAMES, format_number

FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def standings_rows(narrator: Narrator, standings: Sequence[Standing]) -> list[list[object]]:
    """The standings and crosstable as rows of cells, the header first."""
    tournament = narrator.tournament
    tie_breaks, divided = tournament.terms.tie_breaks, tournament.terms.divisions > 1
    rounds = [f"Round {each.number}" for each in tournament.rounds]
    header = ["Rank", "No.", "Name", "Points", *(NAMES[each][1] for each in tie_breaks), *rounds]
    has_deductions = any(row.deducted for row in standings)
    has_notes = any(each.again for row in standings for each in row.tie_breaks.values())
    header += [name for name, wanted in (("Deducted", has_deductions), ("Note", has_notes)) if wanted]
    rows: list[list[object]] = [["Division", *header] if divided else [*header]]
    for row in standings:
        figures = [round(float(row.tie_breaks[each].value), 4) if row.rank else "" for each in tie_breaks]
        who = [row.rank or "", row.entrant, narrator.name(row.entrant), round(float(row.points), 4)]
        cells: list[object] = [*who, *figures, *map(_in_words, row.record)]
        if has_deductions:
            cells.append(round(float(row.deducted), 4))
        if has_notes:
            applied_again = (
                f"{NAMES[name][1]}: {tie_break_figure(each)}" for name, each in row.tie_breaks.items() if each.again
            )
            cells.append("; ".join(applied_again))
        rows.append([row.division, *cells] if divided else cells)
    return rows


def csv_reply(name: str, rows: Iterable[Sequence[object]]) -> Response:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([as_text(cell) for cell in row] for row in rows)
    response = Response(text.getvalue().encode("utf-8-sig"), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _in_words(appearance: Appearance) -> str:
    """One round of an entrant's record, in words. It is never "1-0", which a spreadsheet takes for a date."""
    kind = appearance.kind.replace("_", " ")
    if appearance.opponent:
        return f"{kind} against {appearance.opponent}"
    return f"{kind}, {format_number(appearance.points)}" if appearance.points or appearance.kind in PLAYED else kind


def as_text(cell: object) -> object:
    """Puts a quote before anything that a spreadsheet would run as a formula.

    That includes what follows a semicolon, since some spreadsheets split there.
    """
    if not isinstance(cell, str):
        return cell
    return ";".join(
        f"'{part}" if part.lstrip(' \t\r\n"').startswith(FORMULA_SIGNS) else part for part in cell.split(";")
    )
