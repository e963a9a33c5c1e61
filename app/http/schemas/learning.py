"""The bodies and answers of lessons, puzzles and the coach."""

from typing import Any

from marshmallow import Schema, fields
from marshmallow.validate import Length

from app.http.schemas.common import GameObject
from app.http.schemas.match_requests import LONGEST_DRAFT
from app.http.schemas.matches import PromptSchema, ResultSchema

MOST_STEPS = 40


def _said(description: str) -> dict[str, Any]:
    return {"required": True, "allow_none": True, "metadata": {"description": description}}


class AnswersSchema(Schema):
    answers = fields.List(
        fields.List(fields.Dict(), validate=Length(max=LONGEST_DRAFT)),
        load_default=list,
        validate=Length(max=MOST_STEPS),
        metadata={
            "description": "One for each step so far: the move's actions, or one object with a `preset` or an `order`. "
            "Where an earlier one is empty or wrong, the lesson's own move stands in."
        },
    )


class PracticePreviewSchema(Schema):
    action = GameObject("Action", required=True)


class StepPreviewSchema(AnswersSchema, PracticePreviewSchema):
    pass


class AttemptSchema(Schema):
    actions = fields.List(
        GameObject("Action"),
        load_default=None,
        validate=Length(1, LONGEST_DRAFT),
        metadata={"description": "The whole move. Leave it out to give up, and see the solution."},
    )


class ChapterSchema(Schema):
    id = fields.String(required=True)
    title = fields.String(required=True)
    minutes = fields.Integer(required=True)
    steps = fields.Integer(required=True)
    steps_done = fields.Integer(required=True, metadata={"description": "By the caller."})


class PracticeSchema(Schema):
    seat = fields.Integer(required=True)
    view = fields.Dict(required=True)
    prompt = fields.Nested(PromptSchema, required=True, allow_none=True)
    result = fields.Nested(ResultSchema, required=True, allow_none=True)
    sentences = fields.List(fields.String(), required=True, metadata={"description": "What followed the answer."})
    right = fields.Boolean(**_said("Null until there is an answer, or while a draft can still be completed."))


class StepSchema(PracticeSchema):
    say = fields.String(required=True, metadata={"description": "The step's note, or the words for its answer."})


class RetrySchema(Schema):
    match = fields.String(required=True)
    seq = fields.Integer(required=True)
    game = fields.String(required=True)
    due = fields.DateTime(**_said("Null once it has been learnt."))


class ListedPuzzleSchema(Schema):
    game = fields.String(required=True)
    number = fields.Integer(required=True)
    grade = fields.String(required=True)
    daily = fields.Boolean(required=True, metadata={"description": "Whether it is today's, by UTC."})
    solved = fields.Boolean(required=True, metadata={"description": "By the caller."})


class PuzzleSchema(PracticeSchema):
    game = fields.String(required=True)
    reason = fields.String(**_said("Why the answer is right or wrong."))
    solution = fields.List(GameObject("Action"), **_said("Null until it is solved or given up."))


class PuzzleHintSchema(Schema):
    hint = fields.String(required=True)


class WarningSchema(Schema):
    warning = fields.String(**_said("What is about to go wrong, or null if the move will do."))
