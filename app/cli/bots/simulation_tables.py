"""Prints what `orelog simulate` has found."""

from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.table import Table

from games.kit import Game, counted, joined

Summary = dict[str, Any]


def print_summary(game: Game[Any], summary: Summary) -> None:
    wins = Table("Seat", "Bot", "Wins", "Share", "95% interval", title=_title(game, summary))
    for seat, bot in enumerate(summary["bots"]):
        row = [game.seat_names[seat], "each in turn" if summary["rotated"] else bot, str(summary["wins"][seat])]
        wins.add_row(*row, *_share(summary["by_seat"][seat]))
    wins.caption = f"Shared wins: {summary['shared']}"
    bots = Table("Bot", "Share for a seat", "95% interval")
    for bot, share in summary["by_bot"].items():
        bots.add_row(bot, *_share(share))
    measures = Table("Per game", "Mean", "95% interval", "Median", "Min", "99th centile", "Max")
    for name, spread in summary["statistics"].items():
        mean, low, high, *rest = (f"{value:.4g}" if value < 10_000 else f"{value:.0f}" for value in spread.values())
        measures.add_row(_label(name), mean, f"{low} to {high}", *rest)
    uses = Table("Used", "Times a game", "In this share of games")
    for name, use in summary["uses"].items():
        games = f"{use['share_of_games']:.1%}" if use["per_game"] else "never"
        uses.add_row(_label(name), f"{use['per_game']:g}", games)
    _print(wins, *([bots] if len(summary["by_bot"]) > 1 else []), measures, uses)


def print_comparison(game: Game[Any], summary: Summary, change: str) -> None:
    table = Table("Measure", "Before", "After", "Change", "95% interval", "")
    table.title = f"{_title(game, summary)}, before and after {change}"
    table.caption = "* The interval leaves out zero. By luck alone, one row in twenty has that."
    for label, before, after, difference, form in _compared(game, summary):
        value, low, high = (format(each, f"+{form}") for each in difference.values())
        is_clear = difference["low"] > 0 or difference["high"] < 0
        table.add_row(label, format(before, form), format(after, form), value, f"{low} to {high}", "*" * is_clear)
    _print(table)


def print_games(game: Game[Any], summary: Summary) -> None:
    """Lists each game, if the summary has them."""
    for title, results in (("Each game", summary.get("results")), ("After", summary.get("versus", {}).get("results"))):
        table = Table("Game", "Won by", "Scores", "Moves", title=title)
        for each in results or ():
            winners = joined(f"{game.seat_names[seat]} ({each['bots'][seat]})" for seat in each["winners"])
            scores = ", ".join(map(str, each["scores"]))
            table.add_row(str(each["number"]), winners or "nobody", scores, str(each["moves"]))
        if results:
            _print(table)


def _compared(game: Game[Any], before: Summary) -> Iterator[tuple[str, float, float, dict[str, float], str]]:
    """Yields each measure's label, its two values, their difference, and the format for them."""
    after, difference = before["versus"], before["difference"]
    for seat, change in enumerate(difference["by_seat"]):
        first, second = (each["by_seat"][seat]["value"] for each in (before, after))
        yield f"wins, {game.seat_names[seat]}", first, second, change, ".1%"
    for bot, change in difference["by_bot"].items() if len(difference["by_bot"]) > 1 else ():
        yield f"wins, {bot}", before["by_bot"][bot]["value"], after["by_bot"][bot]["value"], change, ".1%"
    for group, figure in (("statistics", "mean"), ("uses", "per_game")):
        for name, change in difference[group].items():
            yield _label(name), before[group][name][figure], after[group][name][figure], change, ".2f"


def _title(game: Game[Any], summary: Summary) -> str:
    return f"{game.name}: {counted(summary['games'], 'game')}"


def _share(estimate: dict[str, float]) -> tuple[str, str]:
    return f"{estimate['value']:.1%}", f"{estimate['low']:.1%} to {estimate['high']:.1%}"


def _label(name: str) -> str:
    return name.replace("_", " ").replace(".", ", ")


def _print(*tables: Table) -> None:
    Console(markup=False, emoji=False).print(*tables)
