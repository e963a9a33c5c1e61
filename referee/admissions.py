"""Invitations to the service itself, without which nobody new gets into an invite-only one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace
from redis import Redis

from games.kit import Refusal
from projections.matches import NotFound
from referee.commands import new_id
from referee.errors import Forbidden, NotNow
from referee.ledger import now
from referee.texts import checked

ADMISSIONS = "orelog:{admissions}:all"
MOST_USES, MOST_DAYS, LONGEST_LABEL = 1000, 365, 60
BY_INVITATION = "This server takes new players by invitation only. Ask its operator for a link, or sign in."
SPENT = "This invitation has expired, been used up or been withdrawn. Ask the operator for another."

USE = """#!lua
if redis.call('SISMEMBER', KEYS[1], ARGV[1]) == 1 then return 1 end
if redis.call('SCARD', KEYS[1]) >= tonumber(ARGV[2]) then return 0 end
return redis.call('SADD', KEYS[1], ARGV[1])
"""


class Admission(Struct, frozen=True):
    code: str
    label: str
    uses: int
    expires: datetime
    used: int = 0

    @property
    def is_good(self) -> bool:
        return self.used < self.uses and now() < self.expires


class Admissions:
    def __init__(self, store: Redis, invite_only: bool) -> None:
        self.invite_only = invite_only
        self._store = store
        self._use = store.register_script(USE)

    def issue(self, label: str, uses: int, days: int, command: str | None = None) -> Admission:
        if not (1 <= uses <= MOST_USES and 1 <= days <= MOST_DAYS):
            raise Refusal(f"An invitation admits 1 to {MOST_USES:,} people, for 1 to {MOST_DAYS} days.")
        label = " ".join(checked(label, LONGEST_LABEL, "A label").split())
        admission = Admission(new_id(command, 20), label, uses, now() + timedelta(days))
        self._store.hset(ADMISSIONS, admission.code, json.encode(admission))
        return admission

    def all(self) -> list[Admission]:
        """The last to expire first."""
        stored: Any = self._store.hvals(ADMISSIONS)
        return sorted(map(self._counted, stored), key=lambda each: each.expires, reverse=True)

    def one(self, code: str) -> Admission | None:
        stored: Any = self._store.hget(ADMISSIONS, code)
        return self._counted(stored) if stored else None

    def withdraw(self, code: str) -> None:
        if not self._store.hdel(ADMISSIONS, code):
            raise NotFound("There is no such invitation.")
        self._store.delete(_admitted_key(code))

    def why_not(self, code: str | None) -> str | None:
        """Why a newcomer with this code cannot come in, if they cannot."""
        if not self.invite_only or (code and (found := self.one(code)) and found.is_good):
            return None
        return SPENT if code else BY_INVITATION

    @contextmanager
    def admitting(self, player: str, code: str | None) -> Iterator[None]:
        """Takes one of the invitation's places, and gives it back if the newcomer is then refused."""
        if not self.invite_only:
            yield
            return
        found = self.one(code) if code else None
        if not (found and now() < found.expires and self._use([_admitted_key(found.code)], [player, found.uses])):
            raise Forbidden(SPENT if code else BY_INVITATION)
        try:
            yield
        except (Refusal, NotNow):
            self._store.srem(_admitted_key(found.code), player)
            raise

    def _counted(self, stored: bytes) -> Admission:
        admission = json.decode(stored, type=Admission)
        used: Any = self._store.scard(_admitted_key(admission.code))
        return replace(admission, used=used)


def _admitted_key(code: str) -> str:
    return f"orelog:{{admissions}}:admitted:{code}"
