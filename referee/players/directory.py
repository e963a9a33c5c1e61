"""Who the players are. Logs hold only the opaque id, so everything here can be erased."""

import zoneinfo
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from msgspec import convert, json
from redis import Redis

from events import keys
from events.event import Time
from games.kit import Refusal
from projections.match.state import IMPORTED_PLAYER_ID
from referee.players import names
from referee.support.errors import NotNow
from referee.support.ids import new_id

FIRST_RETURN_KEY = "first"
BOT_LABEL = " (bot)"
ENROL = """#!lua
local names, player, id, claims = KEYS[1], KEYS[2], ARGV[1], cjson.decode(ARGV[2])
if redis.call('HEXISTS', player, 'password') == 1 then return 'enrolled' end
for _, claim in ipairs(claims) do
  if redis.call('HEXISTS', names, claim) == 1 then return 'taken' end
end
for _, claim in ipairs(claims) do redis.call('HSET', names, claim, id) end
redis.call('HSET', player, 'claims', ARGV[2], unpack(ARGV, 3))
redis.call('HDEL', player, 'address_mark')
return 'enrolled'
"""
RENAME = """#!lua
local names, player, id, claims = KEYS[1], KEYS[2], ARGV[1], cjson.decode(ARGV[2])
local held = redis.call('HGET', player, 'claims')
if not held then return end
held = cjson.decode(held)
for _, claim in ipairs(claims) do
  if (redis.call('HGET', names, claim) or id) ~= id then return 'taken' end
end
for _, claim in ipairs(claims) do
  if redis.call('HSET', names, claim, id) == 1 then table.insert(held, claim) end
end
redis.call('HSET', player, 'claims', cjson.encode(held), 'name', ARGV[3])
"""
# A change that loses a race with erasure must not bring the player back.
CHANGE = """#!lua
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], unpack(ARGV)) end
"""
ERASE = """#!lua
for _, claim in ipairs(cjson.decode(redis.call('HGET', KEYS[2], 'claims') or '[]')) do
  redis.call('HDEL', KEYS[1], claim)
end
redis.call('DEL', KEYS[2])
redis.call('SADD', KEYS[3], ARGV[1])
"""


@dataclass(frozen=True)
class Player:
    """A guest or an account."""

    id: str
    name: str
    guest: bool
    time_zone: str = "UTC"
    bot: bool = False
    """A program plays this account."""

    @property
    def shown_name(self) -> str:
        return self.labelled(self.name)

    def labelled(self, name: str) -> str:
        """Any name that the player goes by, marked if they are a bot."""
        return name + BOT_LABEL if self.bot else name


@cache
def time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"Factory", "localtime"})


class Players:
    """Stores guests and accounts. An index finds an account by its name, and by that name's look-alike forms."""

    def __init__(self, store: Redis) -> None:
        self._store = store
        self._enrol = store.register_script(ENROL)
        self._rename = store.register_script(RENAME)
        self._change = store.register_script(CHANGE)
        self._erase = store.register_script(ERASE)

    def find(self, ids: Iterable[str]) -> dict[str, Player]:
        """The players with these ids. Unknown ids are left out."""
        wanted = list(ids)
        with self._store.pipeline(transaction=False) as batch:
            for player_id in wanted:
                batch.hmget(keys.PLAYER(player_id), ["name", "password", "time_zone", "bot"])
            rows = zip(wanted, batch.execute(), strict=True)
        return {
            each: Player(each, name.decode(), not password, zone.decode(), bot == b"1")
            for each, (name, password, zone, bot) in rows
            if name
        }

    def one(self, player_id: str | None) -> Player | None:
        return self.find([player_id]).get(player_id) if player_id else None

    def named(self, name: str) -> Player | None:
        """The account of that name. A bot's may be given as it is shown."""
        found = self.one(self._text(keys.PLAYER_NAMES(), f"spelling:{names.spelling(name)}"))
        if not found and name.endswith(BOT_LABEL) and (bot := self.named(name.removesuffix(BOT_LABEL))):
            return bot if bot.bot else None
        return found

    def account_id(self, name: str) -> str:
        """The id of the account with that name. Raises `Refusal` if there is none."""
        if (found := self.named(name)) is None:
            raise Refusal(f"Nobody here has an account called {name!r}.")
        return found.id

    def account_ids(self) -> set[str]:
        ids: Any = self._store.hvals(keys.PLAYER_NAMES())
        return {each.decode() for each in ids}

    def shown_names(self, ids: Iterable[str]) -> dict[str, str]:
        """The name to show for each id, with a placeholder for a player who was erased or imported."""
        wanted = set(ids)
        found = self.find(wanted)
        absent = {each: names.IMPORTED_PLAYER if each == IMPORTED_PLAYER_ID else names.FORMER_PLAYER for each in wanted}
        return absent | {each.id: each.shown_name for each in found.values()}

    def admit_guest(
        self, name: str = "", time_zone: str = "UTC", command: str | None = None, address_mark: str = ""
    ) -> Player:
        player = Player(new_id(command), self._guest_name(name), guest=True, time_zone=_known(time_zone))
        stored: dict[Any, str] = {"name": player.name, "time_zone": player.time_zone, "address_mark": address_mark}
        self._store.hset(keys.PLAYER(player.id), mapping=stored)
        return player

    def address_mark(self, player_id: str) -> str | None:
        """What a guest shares with the others who came from the same address. An account has none."""
        return self._text(keys.PLAYER(player_id), "address_mark")

    def change(self, player: Player, name: str | None = None, time_zone: str | None = None) -> None:
        """Changes a player's time zone, or a guest's name."""
        if name not in (None, player.name) and not player.guest:
            raise NotNow("An account keeps its name.")
        if name not in (None, player.name) and self._text(keys.PLAYER(player.id), "renamed"):
            raise NotNow("A moderator has given you this name, so you cannot change it.")
        name = player.name if name is None or name == player.name else self._guest_name(name)
        zone = player.time_zone if time_zone is None else _known(time_zone)
        if (name, zone) != (player.name, player.time_zone):
            changes = ["time_zone", zone]
            if name != player.name:
                changes += ["name", name]
            self._change([keys.PLAYER(player.id)], changes)

    def enrol(self, account: Player, password_hash: str) -> None:
        """Makes an account, out of the guest with its id if there is one."""
        name = names.tidy(account.name)
        claims = [f"spelling:{names.spelling(name)}", *_look_claims(name)]
        fields = ["name", name, "time_zone", _known(account.time_zone), "bot", str(int(account.bot))]
        arguments = [account.id, json.encode(claims).decode(), *fields, "password", password_hash]
        if self._enrol([keys.PLAYER_NAMES(), keys.PLAYER(account.id)], arguments) == b"taken":
            raise NotNow(f"The name {name!r} is taken, or looks too like one that is.")

    def rename(self, player: Player, name: str) -> None:
        """Gives anybody a new name. A guest cannot change it back. An account's old one still signs it in."""
        if player.guest:
            self._change([keys.PLAYER(player.id)], ["name", self._guest_name(name), "renamed", "1"])
            return
        name = names.tidy(name)
        claims = [f"spelling:{names.spelling(name)}", *_look_claims(name)]
        if self._rename([keys.PLAYER_NAMES(), keys.PLAYER(player.id)], [player.id, json.encode(claims), name]):
            raise NotNow(f"The name {name!r} is taken, or looks too like one that is.")

    def mark_as_bot(self, player_id: str) -> None:
        self._change([keys.PLAYER(player_id)], ["bot", "1"])

    def password_hash(self, player_id: str) -> str | None:
        return self._text(keys.PLAYER(player_id), "password")

    def set_password_hash(self, player_id: str, password_hash: str) -> None:
        self._change([keys.PLAYER(player_id)], ["password", password_hash])

    def return_key(self, player_id: str) -> str | None:
        """What a guest's return link is bound to. An account has none."""
        row: Any = self._store.hmget(keys.PLAYER(player_id), ["name", "password", "return_key"])
        name, password, key = row
        return (key.decode() if key else FIRST_RETURN_KEY) if name and not password else None

    def change_return_key(self, player_id: str) -> None:
        self._change([keys.PLAYER(player_id)], ["return_key", new_id(None)])

    def refuses_guests(self, player_id: str) -> bool:
        """Whether only accounts may challenge the player."""
        return bool(self._text(keys.PLAYER(player_id), "refuses_guests"))

    def set_refuses_guests(self, player_id: str, refuses: bool) -> None:
        self._change([keys.PLAYER(player_id)], ["refuses_guests", "1" if refuses else ""])

    def away_until(self, player_id: str) -> datetime | None:
        """When the player's latest vacation ends, or ended."""
        until = self._text(keys.PLAYER(player_id), "away_until")
        found: datetime | None = convert(until, Time) if until else None
        return found

    def set_away_until(self, player_id: str, until: datetime) -> None:
        self._change([keys.PLAYER(player_id)], ["away_until", until.isoformat()])

    def is_erased(self, player_id: str) -> bool:
        return bool(self._store.sismember(keys.ERASED_PLAYERS(), player_id))

    def all_erased(self) -> set[str]:
        ids: Any = self._store.smembers(keys.ERASED_PLAYERS())
        return {each.decode() for each in ids}

    def erase(self, player_id: str) -> None:
        """Removes a player, and keeps their id among the erased, so that no match waits for them."""
        self._erase([keys.PLAYER_NAMES(), keys.PLAYER(player_id), keys.ERASED_PLAYERS()], [player_id])

    def reindex(self) -> None:
        """Makes the index of names again from the accounts. Scans the whole store."""
        for key in self._store.scan_iter(keys.PLAYER.glob, count=1000):
            if claims := self._text(key, "claims"):
                self._store.hset(
                    keys.PLAYER_NAMES(), mapping=dict.fromkeys(json.decode(claims), keys.PLAYER.part_of(key.decode()))
                )

    def _guest_name(self, name: str) -> str:
        """Returns the name tidied, or the default. Guests may share a name with each other, but not with an account."""
        if names.spelling(name) in ("", names.spelling(names.GUEST)):
            return names.GUEST
        name = names.tidy(name)
        holders: Any = self._store.hmget(keys.PLAYER_NAMES(), _look_claims(name))
        if any(holders):
            raise Refusal(f"An account has the name {name!r}, or one very like it. Sign in, or choose another.")
        return name

    def _text(self, key: str, field: str) -> str | None:
        value: Any = self._store.hget(key, field)
        return value.decode() if value else None


def _known(time_zone: str) -> str:
    if time_zone not in time_zones():
        raise Refusal(f"There is no time zone called {time_zone[:64]!r}. Use an IANA name, such as Europe/Berlin.")
    return time_zone


def _look_claims(name: str) -> list[str]:
    return [f"look:{look}" for look in names.looks(name)]
