"""A draft that a page has sent along, to be drawn as if it had been played."""

from dataclasses import dataclass, replace
from typing import Any

from flask import request
from marshmallow import Schema, fields
from marshmallow.validate import Length

from app.http.parsing import json_body, load
from app.http.schemas.match_requests import LONGEST_DRAFT
from games.kit import Action, Game, Position, Refusal, Scene
from games.kit.rules.drafts import DraftOutcome, draft_outcome
from projections.match.events import Asked
from projections.views import seat_view
from projections.views.seat_view import Prompt


class _Sent(Schema):
    prompt = fields.String(required=True)
    key = fields.String(required=True, validate=Length(max=64))
    actions = fields.List(fields.Dict(), required=True, validate=Length(max=LONGEST_DRAFT))


@dataclass(frozen=True)
class Draft:
    """The legal actions that a player has staged for a prompt, and the position that they lead to."""

    prompt: Prompt
    key: str | None
    """Tells the page which of its versions of the draft this is."""
    outcome: DraftOutcome[Any]
    left_out: list[str]
    """Why each action that was sent, and is not in the draft, is against the rules."""

    @property
    def actions(self) -> list[Action]:
        return [line.action for line in self.outcome.lines]

    @property
    def closing(self) -> Action | None:
        ask = self.outcome.ask
        return ask.closing(self.outcome.position.state, self.prompt.seat) if ask else None

    @property
    def next_prompt(self) -> Prompt | None:
        ask, asked = self.outcome.ask, Asked(self.prompt.seat, 0, self.prompt.answered)
        return seat_view.prompt_named(self.prompt.id, asked, ask, self.outcome.position.state) if ask else None

    def drawn_on(self, scene: Scene[Any]) -> Scene[Any]:
        seat = self.prompt.seat
        return replace(
            scene,
            view=self.outcome.position.state,
            agenda=self.outcome.position.agenda,
            seat=seat if self.outcome.ask else None,
            recent=[fact.seen_by([seat]) for fact in self.outcome.facts] or scene.recent,
            drafted=self.actions,
            before_draft=scene.view,
        )

    def for_script(self) -> dict[str, Any]:
        names = {"prompt": self.prompt.id, "seat": self.prompt.seat, "kind": self.prompt.kind, "key": self.key}
        return names | {"actions": self.actions, "closing": self.closing}


def draft_for(game: Game[Any], seen: Position[Any], prompt: Prompt) -> Draft:
    """The draft that the request brings for this prompt, without its illegal actions. Empty if it brings none."""
    key, actions = None, []
    if request.method == "POST" and (body := json_body()):
        sent = load(_Sent(), body)
        if sent["prompt"] == prompt.id:
            key, actions = sent["key"], sent["actions"]
    left_out, legal = [], []
    for data in actions:
        try:
            legal.append(game.read_action(data))
        except Refusal as refusal:
            left_out.append(str(refusal))
    while (drawn := draft_outcome(seen, prompt.seat, legal)).refusal:
        left_out.append(drawn.refusal)
        del legal[len(drawn.lines)]
    return Draft(prompt, key, drawn, list(dict.fromkeys(left_out)))
