"""An update: the moments to play, and the parts that then differ from those that a page has."""

import gzip
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from flask import Response, request
from marshmallow import Schema, fields
from marshmallow.validate import Length, Range
from msgspec import json

from app.http.schemas.common import LARGEST_SEQ
from app.pages.table.parts import Frame, Parts, frame_of
from games.kit import Game
from projections.views.moments import Moment, Replay, highlights
from referee.matches.queries.seen import SeenMatch

MOST_MOMENTS, MOST_WHEN_CATCHING_UP = 24, 9
SUMMARY_LINES = 4
MOST_ENCODINGS = 8


class UpdateQuery(Schema):
    have = fields.String(load_default=None, validate=Length(max=400))
    """The hashes of the parts that the page has, with dots between. Without it, the answer is the whole page."""
    after = fields.Integer(load_default=None, validate=Range(0, LARGEST_SEQ))
    """The event to play on from. Without it, nothing is played."""
    briefly = fields.Boolean(load_default=False)


@dataclass
class Update:
    parts: Parts
    start: Frame | None = None
    moments: list[tuple[Moment, Frame]] = field(default_factory=list)
    after_gaps: dict[int, Frame] = field(default_factory=dict)
    """The board just before each moment that follows one which was left out, by the moment's place."""
    summary: list[str] = field(default_factory=list)
    """The main captions of a run of moments that is too long to play in full."""
    holds_token: bool = False
    """Then it is not compressed: its length, beside a name that somebody else chooses, could give the token away."""
    _encoded: dict[tuple[str, bool], bytes] = field(default_factory=dict)

    @classmethod
    def of(cls, parts: Parts, seen: SeenMatch, query: dict[str, Any], holds_token: bool = False) -> "Update":
        """The update that leads to the event being looked at."""
        update = cls(parts, holds_token=holds_token)
        if query["after"] is not None and query["after"] < seen.match.seq:
            update.play(
                seen.match.game,
                len(seen.match.seats),
                seen.replay(query["after"]),
                query["briefly"],
                seen.match.result is not None,
            )
        return update

    def play(self, game: Game[Any], seats: int, replay: Replay, briefly: bool = False, has_ended: bool = False) -> None:
        """Adds the main moments of a replay."""
        played = highlights(replay.moments, MOST_WHEN_CATCHING_UP if briefly else MOST_MOMENTS)
        if played:
            scenes = [replay.start, *(each.scene for each in replay.moments)]
            before = {id(moment): scene for moment, scene in zip(replay.moments, scenes, strict=False)}
            self.start = frame_of(game, before[id(played[0])], seats)
            for place, (previous, moment) in enumerate(pairwise(played), start=1):
                if before[id(moment)] is not previous.scene:
                    self.after_gaps[place] = frame_of(game, before[id(moment)], seats)
            self.moments = [(each, frame_of(game, each.scene, seats)) for each in played]
        if briefly and len(played) < len(replay.moments):
            # Without the last moments, which may decide the match.
            earlier = replay.moments[: -MOST_WHEN_CATCHING_UP // 2 if has_ended else None]
            self.summary = [each.caption for each in highlights(earlier, SUMMARY_LINES)]

    def response(self, have: str) -> Response:
        compressed = request.accept_encodings["gzip"] > 0 and not self.holds_token
        if (body := self._encoded.get((have, compressed))) is None:
            body = json.encode(self._packed(have.split(".")))
            body = gzip.compress(body, 5) if compressed else body
            if len(self._encoded) < MOST_ENCODINGS:
                self._encoded[have, compressed] = body
        return Response(body, mimetype="application/json", headers={"Content-Encoding": "gzip"} if compressed else {})

    def _packed(self, have: Collection[str]) -> dict[str, object]:
        lines = _Lines()

        def packed(frame: Frame) -> dict[str, object]:
            standings = [str(each) for each in frame.standings]
            return {"board": lines.runs(frame.board), "stage": str(frame.stage), "standings": standings}

        starts = {place: packed(frame) for place, frame in self.after_gaps.items()}
        return {
            "facts": self.parts.facts,
            "parts": {
                name: {"hash": digest, "runs": lines.runs(self.parts.markup[name])}
                for name, digest in self.parts.hashes.items()
                if digest not in have
            },
            "start": self.start and packed(self.start),
            "moments": [
                {"caption": each.caption, "cues": each.cues, "major": each.major, "start": starts.get(place)}
                | packed(frame)
                for place, (each, frame) in enumerate(self.moments)
            ],
            "summary": self.summary,
            "lines": list(lines.numbers),
        }


class _Lines:
    """Numbers each distinct line of markup, so that what two boards have in common is sent once."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def runs(self, markup: str) -> list[list[int]]:
        """The markup as runs of line numbers, each from its first to just past its last."""
        runs: list[list[int]] = []
        for line in str(markup).split("\n"):
            number = self.numbers.setdefault(line, len(self.numbers))
            if runs and runs[-1][1] == number:
                runs[-1][1] += 1
            else:
                runs.append([number, number + 1])
        return runs
