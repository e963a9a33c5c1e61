"""What one cell means. Each refusal reads on from "Row 7: "."""

import re
from collections.abc import Callable, Iterable

from email_validator import EmailNotValidError, validate_email

from games.kit import Refusal
from games.kit.words import isolated
from referee.players import names

HIGHEST_RATING = 9999
BLANKS = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "unknown", "unrated", "unr", "nr", "tbd"}
ANONYMOUS = re.compile(r"an[oóô]n[yií]m(?:ous|e|o)?|anoniem", re.IGNORECASE)
"""What Microsoft Forms writes in place of an address."""
ERROR_CODE = re.compile(r"#N/A|#[A-Z/0]+[!?]")
NUMBER = re.compile(r"'?\+?([0-9]{1,9})(?:[.,]([0-9]{1,20}))?")
DIVISION = re.compile(
    r"'?(?:(?:division|div|section|group|pool|flight)\.? ?)?"
    r"(?:0?([1-9][0-9]?)(?:[.,]0+|st|nd|rd|th)?|([a-z]))(?: (?:division|section|group|pool|flight))?"
)


def name(*cells: str) -> str:
    if broken := next(filter(ERROR_CODE.fullmatch, cells), None):
        raise Refusal(f"has the spreadsheet error {broken} for a name")
    if garbled := next((cell for cell in cells if "\ufffd" in cell), None):
        raise Refusal(f"{quoted(garbled)} has a letter that cannot be read; choose another encoding, or type it again")
    if not any(cells):
        raise Refusal("has no name")
    whole = " ".join(cells).strip()
    try:
        return names.tidy(whole)
    except Refusal as refusal:
        raise Refusal(f"{quoted(whole)} cannot be used. {refusal}") from None


def email(cell: str) -> str | None:
    if is_blank(cell):
        return None
    try:
        if len(cell) > 254:  # checking a long one is slow
            raise EmailNotValidError("It is too long.")
        checked = validate_email(
            cell.removeprefix("mailto:"), check_deliverability=False, allow_smtputf8=False, allow_display_name=True
        )
    except EmailNotValidError as error:
        raise Refusal(f"{quoted(cell)} is not an e-mail address. {error}") from None
    return checked.ascii_email


def rating(cell: str) -> float | None:
    if is_blank(cell):
        return None
    cell = re.sub(r"\d", lambda digit: str(int(digit[0])), cell)  # such as full-width and Arabic digits
    if re.fullmatch(r"[1-9][.,][0-9]{3}", cell):
        raise Refusal(f"the rating {cell!r} could be thousands or a fraction; write it with digits only")
    number = NUMBER.fullmatch(re.sub(r"(?<=^[1-9])(?:[ '’](?=[0-9]{3})|[.,](?=[0-9]{3}[.,]))", "", cell))
    if not number or (value := float(f"{number[1]}.{number[2] or 0}")) > HIGHEST_RATING:
        raise Refusal(f"the rating {quoted(cell)} is not a number from 0 to {HIGHEST_RATING}")
    return value


def division(cell: str) -> int | None:
    if is_blank(cell):
        return None
    if not (found := DIVISION.fullmatch(cell.lower())):
        raise Refusal(f"the division {quoted(cell)} is not a number from 1 to 99 or a letter")
    if found[2] in ("i", "v", "x"):
        raise Refusal(f"the division {cell!r} could be a letter or a Roman numeral; write its number")
    return int(found[1]) if found[1] else ord(found[2]) - ord("a") + 1


def is_blank(cell: str) -> bool:
    return cell.casefold() in BLANKS or bool(ANONYMOUS.fullmatch(cell))


def is_email(cell: str) -> bool:
    """Whether a cell looks like an e-mail address. It is a quick test, to tell columns apart."""
    return len(cell) <= 254 and bool(re.fullmatch(r"[^@\s,;]+@[^@\s,;]+", cell))


def is_data(cell: str) -> bool:
    """Whether a cell is an address or a number, and so neither a heading nor a name."""
    return is_email(cell) or bool(NUMBER.fullmatch(cell))


def mostly(test: Callable[[str], object], cells: Iterable[str]) -> bool:
    """Whether more than half of the cells that are not blank pass the test."""
    results = [bool(test(cell)) for cell in cells if not is_blank(cell)]
    return 2 * sum(results) > len(results)


def quoted(cell: str) -> str:
    return isolated(repr(cell if len(cell) <= 60 else cell[:60] + "…"))
