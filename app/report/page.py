"""Puts the findings, tables, replays, styles and script into one document."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from app.presenters.templates import PAGES, REPORT, templates
from app.report.contents import Replay, Table
from app.report.frames import frames
from app.report.packing import packed
from games.kit import Game
from projections.match.fold import fold


@dataclass(frozen=True)
class Drawn:
    """A replay with its packed frames, or with the reason why it could not be drawn."""

    replay: Replay
    game: Game[Any] | None = None
    frames: str = ""
    fault: str = ""


def report(title: str, findings: Sequence[str], tables: Sequence[Table], replays: Sequence[Replay]) -> str:
    """The document, to be saved as UTF-8. A match that cannot be drawn says so in place of its replay."""
    drawn = [_drawn(replay) for replay in replays]
    boards = sorted({each.game.board_folder / "static" / "board.css" for each in drawn if each.game})
    sheets = [PAGES / "static/css/base.css", PAGES / "static/css/table.css", REPORT / "report.css", *boards]
    style = "\n".join(sheet.read_text("utf-8") for sheet in sheets if sheet.exists())
    script = (REPORT / "report.js").read_text("utf-8")
    template = templates().get_template("report.html")
    return template.render(
        title=title,
        findings=findings,
        tables=tables,
        drawn=drawn,
        style=style,
        script=script,
        logo=b64encode((PAGES / "static/logo.svg").read_bytes()).decode(),
        policy=_policy(style, script),
    )


def _drawn(replay: Replay) -> Drawn:
    try:
        return Drawn(replay, fold(None, replay.lines[:1]).game, packed(frames(replay)))
    except Exception as error:  # a file can hold anything, and the findings on it must still be written
        return Drawn(replay, fault=f"This match cannot be replayed ({type(error).__name__}: {error}).")


def _policy(style: str, script: str) -> str:
    """The report's Content-Security-Policy. Should a board fail to escape something, that can neither run nor fetch."""
    styles, scripts = (b64encode(sha256(text.encode()).digest()).decode() for text in (style, script))
    closed = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:"
    return f"{closed}; style-src 'sha256-{styles}'; script-src 'sha256-{scripts}'"
