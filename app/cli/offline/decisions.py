"""`orelog decisions`, which turns exports into a table with a row for each move."""

import csv
import gzip
import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, TextIO, cast

import click
from msgspec import json, structs

from app.cli.offline.export_files import UNSOUND, say
from app.presenters.spreadsheets import as_text
from games.kit import Refusal, counted
from orelog import Decision, Export, Unreadable, Unsound
from orelog.exports import pieces_of

SUFFIXES = (".csv", ".jsonl", ".csv.gz", ".jsonl.gz")


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A .csv or .jsonl."
)
def decisions(files: tuple[Path, ...], output: Path) -> None:
    """Turn exports into a table of decisions: each one's view, action and outcome.

    FILES are exports, files of many from /api/v1/exports, or folders of either; - is standard input. Add .gz to the
    output's name to compress it. Exits with 1 if a match had to be left out.
    """
    if not output.name.endswith(SUFFIXES):
        raise click.BadParameter(f"its name must end in {', '.join(SUFFIXES)}.", param_hint="--output")
    if any(output.exists() and each.exists() and output.samefile(each) for each in files):
        raise click.BadParameter("it is one of the files to read.", param_hint="--output")
    reading = _Reading(output)
    rows = (row for file in files for row in reading.rows_in(file))
    if (first := next(rows, None)) is None:
        raise click.ClickException("No move was found, so nothing is written.")
    with (gzip.open if output.suffix == ".gz" else open)(output, "wt", encoding="utf-8", newline="") as table:
        (_write_csv if ".csv" in output.suffixes[-2:] else _write_lines)(table, first, rows)
    say(f"{counted(reading.rows, 'decision')} of {counted(len(reading.matches), 'match', 'matches')} are in {output}.")
    raise SystemExit(UNSOUND if reading.faults else 0)


class _Reading:
    """Reads exports, each match once. It reports one that cannot be read, and goes on."""

    def __init__(self, output: Path) -> None:
        self._output = output.resolve()
        self.matches: set[str] = set()
        self.rows = self.faults = 0

    def rows_in(self, path: Path) -> Iterator[dict[str, Any]]:
        if path.is_dir():
            for each in sorted(path.rglob("*.jsonl*")):
                yield from () if each.resolve() == self._output else self.rows_in(each)
            return
        with nullcontext(sys.stdin.buffer) if path == Path("-") else path.open("rb") as file:
            try:
                for number, data in enumerate(pieces_of(cast(io.BufferedReader, file)), start=1):
                    yield from self._rows_of(data, f"{path}, export {number}")
            except Unreadable as error:
                self._report(str(path), error)

    def _rows_of(self, data: bytes, place: str) -> list[dict[str, Any]]:
        try:
            export = Export(data)
            rows = [] if export.id in self.matches else [_row(export, each) for each in export.decisions()]
        except (Unreadable, Unsound, Refusal) as error:
            self._report(place, error)
            return []
        self.matches.add(export.id)
        self.rows += len(rows)
        return rows

    def _report(self, place: str, error: Exception) -> None:
        self.faults += 1
        say(f"Left out {place}. {error}", err=True)


def _row(export: Export, decision: Decision) -> dict[str, Any]:
    """A game's own data is JSON text, so that every game has the same columns."""
    result, seat, view = export.result, decision.seat, structs.asdict(decision.view)
    options = view.pop("options")
    del view["components"]  # the same in every row of a match, and often most of the view
    return {
        "match": export.id,
        "game": export.game.id,
        "seats": export.seats,
        "rated": export.rated,
        "seq": decision.seq,
        "time": decision.time.isoformat(timespec="milliseconds"),
        "seat": seat,
        "player": decision.player,
        "bot": decision.bot,
        "made_by": decision.made_by,
        "ask": decision.agenda[0].wire_name(),
        "action_type": decision.action.wire_name(),
        "action": json.encode(decision.action).decode(),
        "won": result and seat in result.winners,
        "winners": result and len(result.winners),
        "rank": result and result.ranks[seat],
        "score": result and result.scores[seat],
        "options": json.encode(options).decode(),
        "standard_components": export.has_standard_components,
        "agenda": json.encode(decision.agenda).decode(),
        "view": json.encode(view).decode(),
    }


def _write_csv(table: TextIO, first: dict[str, Any], rest: Iterator[dict[str, Any]]) -> None:
    writer = csv.writer(table)
    writer.writerow(first)
    writer.writerows(map(as_text, row.values()) for row in chain([first], rest))


def _write_lines(table: TextIO, first: dict[str, Any], rest: Iterator[dict[str, Any]]) -> None:
    table.writelines(json.encode(row).decode() + "\n" for row in chain([first], rest))
