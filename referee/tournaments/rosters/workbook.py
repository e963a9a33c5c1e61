"""The rows of each visible sheet of a workbook: xlsx, strict xlsx, ods or xls."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from games.kit import Refusal
from referee.tournaments.rosters.limits import LAST_ROW, MOST_SHEETS, filled
from referee.tournaments.rosters.parts import Row
from referee.tournaments.rosters.workbook_markup import ZIP, Markup, markup_of

XLS = b"\xd0\xcf\x11\xe0"
STARTS = (ZIP, XLS)


def tables(data: bytes) -> dict[str, list[Row]]:
    try:
        markups = markup_of(data) if data.startswith(ZIP) else {}
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            if len(book.sheet_names) > MOST_SHEETS:
                raise Refusal(f"A workbook can have at most {MOST_SHEETS} sheets. Save the roster's sheet alone.")
            shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
            titles = [each.name for each in book.sheets_metadata if (each.typ, each.visible) == shown]
            sheets = {title: book.get_sheet_by_name(title, load_merged_cells=False) for title in titles}
            return {title: filled(_rows(each, markups.get(title, Markup()))) for title, each in sheets.items()}
    except (Refusal, MemoryError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise Refusal("This workbook has a password. Save a copy without one.") from None
    except BaseException as error:  # a panic in calamine is no `Exception`
        raise Refusal("This workbook is damaged. Open it and save it again, as .xlsx or CSV.") from error


def _rows(sheet: CalamineSheet, markup: Markup) -> Iterator[Row]:
    values: Any = sheet.to_python(skip_empty_area=False, nrows=LAST_ROW, preserve_errors=True)
    rows = {number: dict(enumerate(map(_text, cells))) for number, cells in enumerate(values, 1)}
    for (number, column), formula in markup.uncalculated.items():
        rows.setdefault(number, {})[column] = formula
    for number, cells in sorted(rows.items()):
        width = max(cells, default=-1) + 1
        yield Row(number, [cells.get(column, "") for column in range(width)], number in markup.hidden_rows)


def _text(value: object) -> str:
    if isinstance(value, float):  # a fixed point, so that 1.234 cannot be taken for thousands
        return f"{value:.4f}".removesuffix(".0000") if round(value, 2) != value else f"{value:.15g}"
    return value.value if isinstance(value, CellError) else str(value)
