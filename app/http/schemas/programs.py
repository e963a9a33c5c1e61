"""The queries of the routes for bots and for those who want data."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any

from marshmallow import Schema, ValidationError, fields
from marshmallow.validate import Range

from app.http.schemas.common import bounded_text

LARGEST = 10**15 - 1


class DayOrTime(fields.String):
    """An ISO date or time, in UTC unless it has an offset. As an `end`, a date takes in its whole day."""

    def __init__(self, description: str, end: bool = False) -> None:
        super().__init__(metadata={"description": description})
        self._end = end

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        # A plus sign that was not escaped in the address arrives as a space.
        text = re.sub(r"(T[0-9:.]+) (?=[0-9])", r"\1+", super()._deserialize(value, *args, **kwargs))
        try:
            moment = datetime.fromisoformat(text) + timedelta(days=self._end and len(text) <= len("2026-12-31"))
            return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone(UTC)
        except (ValueError, OverflowError):
            raise ValidationError("Must be a date such as 2026-12-31, or a time such as 2026-12-31T18:00Z.") from None


class ExportsQuery(Schema):
    game = bounded_text(64, "A game's id.")
    player = bounded_text(64, "A player's id, or an account's name.")
    since = DayOrTime("Matches that ended on or after this date, in UTC, or this time.")
    until = DayOrTime("Matches that ended on or before this date, in UTC, or before this time.", end=True)
    after = bounded_text(64, "The id of the last match that you have, to go on from there.")
    limit = fields.Integer(validate=Range(1, LARGEST), metadata={"description": "Default: all."})


class OwnStreamQuery(Schema):
    after = fields.Integer(validate=Range(0, LARGEST), metadata={"description": "A message's id."})
