"""Stores seasons, and lets their organisers change them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import json
from msgspec.structs import replace
from redis import Redis
from redis.client import Pipeline

from events import keys
from games.kit import Refusal
from projections.errors import NotFound
from projections.seasons.season import Season
from projections.seasons.table import COUNTED, Row
from projections.tournaments.loader import TournamentLoader
from referee.decide.tournaments.authority import is_official
from referee.notices.notice import Notice
from referee.notices.scheduler import NoticeScheduler
from referee.players.directory import Players
from referee.support import limits
from referee.support.errors import Forbidden, NotNow
from referee.support.ids import new_id
from referee.support.limits import Limits
from referee.support.texts import checked
from referee.support.wall_clock import now

LONGEST_NAME, MOST_EVENTS, MOST_PLACES, MOST_PLACED = 80, 40, 64, 2000
RANGES = {"best": (0, MOST_EVENTS), "divisions": (1, 64), "moving": (0, 20)}
MOST_POINTS = 1000
UNNAMED = "A season"


@dataclass(frozen=True)
class Seasons:
    """A `wish` has any of a season's `name`, `points`, `best`, `divisions` and `moving`."""

    store: Redis
    tournaments: TournamentLoader
    players: Players
    notice_scheduler: NoticeScheduler
    limits: Limits

    def one(self, season_id: str) -> Season:
        stored: Any = self.store.get(keys.SEASON(season_id))
        if stored is None:
            raise NotFound("There is no such season.")
        return json.decode(stored, type=Season)

    def listed_ids(self, start: int, count: int) -> list[str]:
        """A page of the seasons' ids, the newest first."""
        ids: Any = self.store.zrange(keys.SEASONS(), start, start + count - 1, desc=True)
        return [each.decode() for each in ids]

    def run_by(self, organiser: str | None) -> list[Season]:
        """The organiser's seasons, the newest first."""
        ids: Any = self.store.smembers(keys.SEASONS_OF_ORGANISER(organiser)) if organiser else ()
        return sorted((self.one(each.decode()) for each in ids), key=lambda each: each.founded, reverse=True)

    def of_event(self, tournament_id: str) -> Season | None:
        season_id: Any = self.store.hget(keys.SEASON_OF_EVENT(), tournament_id)
        return self.one(season_id.decode()) if season_id else None

    def found(self, organiser: str, wish: Mapping[str, Any], command: str | None = None) -> Season:
        season = _checked(Season(id=new_id(command), organiser=organiser, founded=now(), **wish))
        self.limits.spend(limits.SEASONS, organiser)
        with self.store.pipeline(transaction=True) as batch:
            _begin(batch, season)
            batch.execute()
        return self.one(season.id)

    def change(self, organiser: str, season_id: str, wish: Mapping[str, Any]) -> Season:
        return self._change(organiser, season_id, lambda season, _: _checked(replace(season, **wish)))

    def add_event(self, organiser: str, season_id: str, tournament_id: str) -> Season:
        """Makes a tournament count, which also shows its link to whoever reads the season."""

        def add(season: Season, batch: Pipeline) -> Season:
            tournament = self.tournaments.latest(tournament_id)
            if not is_official(tournament, organiser):
                raise Forbidden("A season takes only tournaments of which its organiser is an official.")
            if not tournament.terms.listed and organiser != tournament.organiser:
                raise Forbidden("That would publish its link, which only its own organiser may do.")
            if (other := self.of_event(tournament_id)) and other.id != season.id:
                raise NotNow(f"That tournament belongs to {other.name}.")
            if len(events := tuple(dict.fromkeys([*season.events, tournament_id]))) > MOST_EVENTS:
                raise NotNow(f"A season can have up to {MOST_EVENTS} events.")
            batch.hset(keys.SEASON_OF_EVENT(), tournament_id, season.id)
            return replace(season, events=events)

        return self._change(organiser, season_id, add)

    def remove_event(self, organiser: str, season_id: str, tournament_id: str) -> Season:
        """Takes a tournament out, for the season's organiser or its own."""
        if organiser == self.tournaments.latest(tournament_id).organiser:
            organiser = self.one(season_id).organiser

        def remove(season: Season, batch: Pipeline) -> Season:
            if tournament_id not in season.events:
                raise NotFound("That tournament is not in this season.")
            batch.hdel(keys.SEASON_OF_EVENT(), tournament_id)
            return replace(season, events=tuple(each for each in season.events if each != tournament_id))

        return self._change(organiser, season_id, remove)

    def place(self, organiser: str, season_id: str, player: str, division: int) -> Season:
        """Puts a member in a division."""

        def place(season: Season, _: Pipeline) -> Season:
            if not 1 <= division <= season.divisions:
                raise Refusal(f"division: Must be from 1 to {season.divisions}.")
            if self.players.one(player) is None:
                raise NotFound("There is no such player.")
            if len(season.placed) >= MOST_PLACED and player not in season.placed:
                raise NotNow(f"Up to {MOST_PLACED:,} members can be given a division.")
            others = {each: given for each, given in season.placed.items() if each != player}
            return replace(season, placed=others | {player: division})

        return self._change(organiser, season_id, place)

    def end(self, organiser: str, season_id: str) -> Season:
        """Ends a season, and tells its members. It then takes no change, but its table still follows corrections."""

        def end(season: Season, _: Pipeline) -> Season:
            events = [each for each in self.tournaments.readable(season.events) if each.status != "cancelled"]
            if unfinished := [each for each in events if each.status not in COUNTED]:
                raise NotNow(f"{unfinished[0].terms.name} has not ended. Wait for it, or take it out of the season.")
            if not events:
                raise NotNow("No event has been played in this season.")
            return replace(season, ended=now())

        ended = self._change(organiser, season_id, end)
        entrants = (each for event in self.tournaments.readable(ended.events) for each in event.entrants.values())
        self.notice_scheduler.tell({each.player for each in entrants if each.player}, Notice("season_ended", ended.id))
        return ended

    def follow(self, organiser: str, season_id: str, name: str, rows: Iterable[Row]) -> Season:
        """Begins the season after one that has ended, on the same rules and with its `rows` promoted and relegated."""
        following = new_id(f"season after {season_id}")
        divisions = {row.player: row.next_division for row in rows}

        def follow(season: Season, batch: Pipeline) -> Season:
            if not season.ended:
                raise NotNow("End this season first.")
            placed = {each: divisions[each] for each in self.players.find(divisions)} if season.divisions > 1 else {}
            afresh = replace(season, id=following, name=name, founded=now(), events=(), ended=None, following=None)
            _begin(batch, _checked(replace(afresh, placed=placed, previous=season.id)))
            return replace(season, following=following)

        self._change(organiser, season_id, follow, even_if_ended=True)
        return self.one(following)

    def remove_name(self, season_id: str) -> None:
        """For somebody whom the caller has already admitted, such as a moderator."""
        self._update(season_id, lambda season, _: replace(season, name=UNNAMED))

    def erase(self, player: str) -> None:
        """Removes the names of the player's seasons. The tables stay, for those who played."""
        for each in self.run_by(player):
            self._update(each.id, lambda season, _: replace(season, name=UNNAMED, organiser=""))
        self.store.delete(keys.SEASONS_OF_ORGANISER(player))

    def _change(
        self, organiser: str, season_id: str, change: Callable[[Season, Pipeline], Season], even_if_ended: bool = False
    ) -> Season:
        def if_allowed(season: Season, batch: Pipeline) -> Season:
            if organiser != season.organiser:
                raise Forbidden("Only the season's organiser can do that.")
            if season.ended and not even_if_ended:
                raise NotNow("This season has ended.")
            return change(season, batch)

        self.limits.spend(limits.SEASON_CHANGES, organiser)
        return self._update(season_id, if_allowed)

    def _update(self, season_id: str, change: Callable[[Season, Pipeline], Season]) -> Season:
        """Stores what `change` makes of the season, and starts again if it has been changed meanwhile."""

        def write(batch: Pipeline) -> None:
            batch.multi()
            batch.set(keys.SEASON(season_id), json.encode(change(self.one(season_id), batch)))

        self.store.transaction(write, keys.SEASON(season_id), keys.SEASON_OF_EVENT())
        return self.one(season_id)


def _begin(batch: Pipeline, season: Season) -> None:
    """Stores a new season. A repeat leaves the first as it is."""
    batch.set(keys.SEASON(season.id), json.encode(season), nx=True)
    batch.zadd(keys.SEASONS(), {season.id: season.founded.timestamp()}, nx=True)
    batch.sadd(keys.SEASONS_OF_ORGANISER(season.organiser), season.id)


def _checked(season: Season) -> Season:
    if not (name := " ".join(checked(season.name, LONGEST_NAME, "name: It").split())):
        raise Refusal("name: A season needs a name.")
    points = tuple(season.points)
    if not (1 <= len(points) <= MOST_PLACES and all(0 <= each <= MOST_POINTS for each in points)):
        raise Refusal(f"points: Give 1 to {MOST_PLACES} whole numbers, each from 0 to {MOST_POINTS:,}.")
    if list(points) != sorted(points, reverse=True):
        raise Refusal("points: Begin with the first place. A lower place cannot be worth more than a higher one.")
    for term, (least, most) in RANGES.items():
        if not least <= getattr(season, term) <= most:
            raise Refusal(f"{term}: Must be from {least} to {most}.")
    return replace(season, name=name, points=points)
