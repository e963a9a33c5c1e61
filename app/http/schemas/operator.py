"""The requests and answers of the operator's routes."""

from marshmallow import Schema, fields
from marshmallow.validate import Range

from app.http.schemas.common import text
from referee.players.invitations import LONGEST_LABEL, MOST_DAYS, MOST_USES
from referee.players.operators import LONGEST_REASON


class QueueSchema(Schema):
    kind = fields.String(required=True)
    waiting = fields.Integer(required=True)
    longest_wait = fields.Integer(
        required=True, metadata={"description": "The seconds that its oldest job has waited."}
    )
    longest_urgent_wait = fields.Integer(required=True, metadata={"description": "The same, among urgent jobs."})
    workers = fields.Integer(required=True)


class StoreServerSchema(Schema):
    address = fields.String(required=True)
    used = fields.Integer(required=True, metadata={"description": "Bytes of memory."})
    limit = fields.Integer(required=True, allow_none=True)
    replicas = fields.Integer(required=True)


class DiskSchema(Schema):
    of = fields.String(required=True)
    free = fields.Integer(required=True)
    size = fields.Integer(required=True)


class StatusSchema(Schema):
    warnings = fields.List(fields.String(), required=True)
    servers = fields.List(fields.Nested(StoreServerSchema), required=True)
    disks = fields.List(fields.Nested(DiskSchema), required=True)
    queues = fields.List(fields.Nested(QueueSchema), required=True)
    last_sweep = fields.DateTime(required=True, allow_none=True)
    last_backup = fields.DateTime(required=True, allow_none=True)
    cold_logs = fields.Integer(required=True, metadata={"description": "Matches and tournaments in cold storage."})


class UsageSchema(Schema):
    payer = text("A player's id, or `guests_` and a mark for all the guests of one address.", required=True)
    main_guest = text("The one of those guests who has written most.", required=True, allow_none=True)
    bytes = fields.Integer(required=True, metadata={"description": "Written to the store since midnight UTC."})
    seconds = fields.Integer(required=True, metadata={"description": "The workers' processor time since then."})
    percent = fields.Integer(required=True, metadata={"description": "The larger part used of the two budgets."})


class HaltSchema(Schema):
    match = fields.String(required=True)
    game = fields.String(required=True)
    seq = fields.Integer(required=True)
    time = fields.DateTime(required=True)
    cause = text("Null if you have a part in the match.", 500, required=True, allow_none=True)


class NewSuspensionSchema(Schema):
    player = text("An account's name, or any player's id.", required=True)
    reason = text("The player is shown it.", LONGEST_REASON, required=True)


class SuspensionSchema(NewSuspensionSchema):
    by = fields.String(required=True)
    by_moderator = fields.Boolean(required=True)
    time = fields.DateTime(required=True)


class NewAdmissionSchema(Schema):
    label = text("Whom it is for.", LONGEST_LABEL, load_default="")
    uses = fields.Integer(strict=True, load_default=1, validate=Range(1, MOST_USES))
    days = fields.Integer(strict=True, load_default=14, validate=Range(1, MOST_DAYS))


class AdmissionSchema(Schema):
    code = text("The `invitation` of a new guest or account.", required=True)
    link = fields.String(required=True)
    label = fields.String(required=True)
    uses = fields.Integer(required=True)
    used = fields.Integer(required=True)
    expires = fields.DateTime(required=True)
