"""A tournament's events and terms in sentences. All of it is public."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from events.event import Event
from games.kit import counted, joined
from games.kit.words import isolated
from projections.tournaments import events as recorded
from projections.tournaments.appearances import Appearance
from projections.tournaments.events import Reasoned, Ruled, RulingKind, payload_of
from projections.tournaments.outcomes import Outcome, OutcomeKind, outcome_of
from projections.tournaments.state import Entrant, Table, Tournament
from projections.tournaments.terms import FORMAT_NAMES, POINT, Terms
from projections.tournaments.tie_breaks import NAMES, Sum, format_number
from projections.views.narration import pace_in_words, restore_in_words, span_in_words

RULINGS: dict[RulingKind, str] = {
    "dismiss": "The case is dismissed.",
    "warn": "{entrant} is warned.",
    "add_time": "{entrant} gets {time} more at table {table}.",
    "pause": "The clocks of table {table} are stopped.",
    "resume": "The clocks of table {table} run again.",
    "rewind": "Table {table} goes back to event {to}.",
    "substitute": "A substitute plays on for {entrant} at table {table}.",
    "forfeit": "{entrant} forfeits at table {table}.",
    "set_result": "The result of table {table} is set: {places}.",
    "void": "Table {table} is void, and counts for nobody.",
    "replay": "Table {table} is played again from event {to}, with fresh dice.",
    "deduct": "{entrant} loses {points} by deduction.",
    "disqualify": "{entrant} is disqualified.",
}
EVENTS = {
    "founded": "{actor} founds the tournament.",
    "terms_changed": "{actor} changes the terms.",
    "cancelled": "{actor} cancels the tournament.",
    "official_left": "An official deletes their account.",
    "claimed": "{entrant} takes up their invitation.",
    "reinvited": "{actor} replaces the personal link of {entrant}.",
    "link_used": "The personal link of {entrant} signs in another device.",
    "withdrew": "{entrant} is withdrawn, by {actor}.",
    "rejoined": "{entrant} rejoins.",
    "check_in_opened": "The check-in opens.",
    "checked_in": "{entrant} is checked in.",
    "start_missed": "It is time to start, but too few are ready. The tournament waits for its organiser.",
    "rescheduled": "{actor} sets the date of round {round}: {date.day} {date:%B %Y, %H:%M} UTC.",
    "round_overdue": "The date of round {round} has passed. The slowest player loses, at table {tables}.",
    "reported": "Table {table} ends.",
    "looked": "{actor} opens the secrets of table {table}.",
    "finished": "The last round is over.",
    "closed": "The time for appeals has passed. The standings are final.",
}
HOW_WON: dict[OutcomeKind, str] = {
    "forfeited": " by forfeit",
    "lost_on_time": " on time",
    "resigned": " by resignation",
}
HOW_LOST: dict[OutcomeKind, str] = {"forfeited": "Forfeited", "lost_on_time": "Lost on time", "resigned": "Resigned"}
ROUNDS_START = {
    "by_themselves": "By themselves",
    "on_word": "On an arbiter's word",
    "on_date": "By themselves, once the date of the round before has come",
}
OVERDUE = {
    "play_on": "Plays on, unless an arbiter rules otherwise.",
    "slowest_loses": "Whoever has kept it waiting longest in all, nights and vacations included, loses on time. "
    "If others play on, that is repeated each day.",
}
ERASED = "(The text has been erased.)"
UNPLAYED_SIGNS = {
    "forfeit_win": "+",
    "forfeit_loss": "−",
    "bye": "U",
    "requested_bye": "H",
    "absent": "Z",
    "void": "V",
    "pending": "…",
}


def in_points(hundredths: int) -> str:
    """Formats hundredths of a point as points: 50 is "0.5"."""
    return format_number(Fraction(hundredths, POINT))


def sign_of(appearance: Appearance) -> str:
    """A crosstable's cell: the points of a game that was played, or else a sign for why it was not."""
    whole, rest = divmod(appearance.points, 1)
    points = f"{whole or ''}½" if rest == Fraction(1, 2) else format_number(appearance.points)
    return UNPLAYED_SIGNS.get(appearance.kind) or points


def status_in_words(tournament: Tournament, entrant: int) -> str:
    status = tournament.status_of(entrant)
    return "left out" if status == "withdrawn" and tournament.entrants[entrant].left_out else status


def why_left_out(entrant: Entrant) -> str:
    return "You did not check in" if entrant.missed_check_in else "You missed your match"


def tie_break_figure(total: Sum) -> str:
    """A tie-break's value, with each further one if it was applied again: "1, then 0.5"."""
    return ", then ".join(map(format_number, total.values))


@dataclass(frozen=True)
class Narrator:
    """Words one tournament's results, rulings and events. `entrants` and `players` hold the names to use."""

    tournament: Tournament
    entrants: Mapping[int, str]
    players: Mapping[str, str]
    texts: Mapping[str, str]
    """The free text that has not been erased, by its hash."""

    @property
    def description(self) -> str:
        terms = self.tournament.terms
        return self.texts.get(terms.description_hash or "", terms.description)

    def reason(self, payload: Reasoned) -> str:
        return self.texts.get(payload.reason_hash, ERASED) if payload.reason_hash else payload.reason

    def name(self, entrant: int | None) -> str:
        return self.entrants.get(entrant, f"Entrant {entrant}") if entrant else "A bot"

    def mention(self, entrant: int | None) -> str:
        """The name, for use in a sentence."""
        return isolated(self.name(entrant))

    def _player(self, player: str | None) -> str:
        return isolated(self.players.get(player or "", "Somebody"))

    def result(self, table: Table) -> str:
        if (outcome := outcome_of(self.tournament, table)) is None:
            return "In play"
        text = self._outcome(table, outcome)
        return f"{text}, by ruling" if outcome.corrected else text

    def _outcome(self, table: Table, outcome: Outcome) -> str:
        kind, result = outcome.kind, outcome.result
        if kind == "void":
            return "Void"
        if self.tournament.terms.format == "duplicate":
            scores = result.scores[: 1 if self.tournament.game.co_operative else None]
            return HOW_LOST.get(
                "forfeited" if kind == "double_forfeit" else kind, f"Scored {'–'.join(map(str, scores))}"
            )
        if kind == "double_forfeit":
            return "Double forfeit" if len(table.entrants) == 2 else "Forfeited by all"
        winners = joined(self.mention(table.entrants[seat]) for seat in result.winners)
        if len(result.winners) == 1:
            return f"{winners} wins{HOW_WON.get(kind, '')}"
        if not winners:
            return "Nobody wins: time ran out for all" if kind == "lost_on_time" else "Nobody wins"
        return "A draw" if len(table.entrants) == 2 else f"{winners} share the win"

    def ruling(self, ruled: Ruled) -> str:
        seated = self.tournament.table(ruled.table).entrants if ruled.ranks else ()
        places = sorted(zip(ruled.ranks, map(self.mention, seated), strict=True))
        return RULINGS[ruled.kind].format(
            entrant=self.mention(ruled.entrant),
            table=ruled.table,
            to=ruled.to,
            time=span_in_words(ruled.seconds or 0),
            points=f"{in_points(ruled.points or 0)} {'point' if ruled.points == POINT else 'points'}",
            places=", ".join(f"{rank}. {name}" for rank, name in places),
        )

    def event(self, event: Event) -> str:
        payload, actor = payload_of(event), self._player(event.actor)
        match payload:
            case recorded.Reported() if left_out := self._left_out_at(event.seq):
                return f"Table {payload.table} ends. Left out for not turning up, until they come back: {left_out}."
            case recorded.Started():
                how = f"{actor} starts the tournament." if event.actor else "The tournament starts, at its set time."
                absent = f" Left out for not checking in: {names}." if (names := self._left_out_at(event.seq)) else ""
                return f"{how} Its terms are locked, and its lots are drawn.{absent}"
            case recorded.Restored(backup=backup):
                return f"{restore_in_words(backup)} That time does not count against disputes and appeals."
            case recorded.Paired():
                word = f" on the word of {actor}" if event.actor else ""
                return f"A round is paired{word}: {counted(len(payload.tables), 'table')}."
            case recorded.CarriedOut(effective=effective, directive=index):
                order = self.tournament.directives[index].order.order.replace("_", " ").replace("overdue", "stop")
                return f"The order to {order} {'reaches its match' if effective else 'comes too late for its match'}."
        fields = {name: getattr(payload, name) for name in payload.__struct_fields__}
        entry = self._entry(payload, actor) or self._adjudication(payload, actor)
        return entry or EVENTS[payload.type].format(
            **fields
            | {
                "tables": joined(fields.get("tables", ())),
                "actor": actor,
                "entrant": self.mention(fields.get("entrant")),
            }
        )

    def _adjudication(self, payload: recorded.Payload, actor: str) -> str | None:
        """The sentence for a case, a ruling or an appeal. None for any other event."""
        match payload:
            case Ruled():
                return f"{actor} rules: {self.ruling(payload)} {self.reason(payload)}"
            case recorded.Appealed():
                return f"Ruling {payload.ruling} is appealed. {self.reason(payload)}"
            case recorded.RulingWithdrawn():
                return f"{actor} withdraws ruling {payload.ruling}. {self.reason(payload)}"
            case recorded.Lapsed():
                matter = f"Case {payload.case}" if payload.case else f"The appeal against ruling {payload.ruling}"
                return f"{matter} lapses, since nobody has decided it."
            case recorded.AppealDecided():
                verb = "overturns" if payload.overturned else "upholds"
                return f"{actor} {verb} ruling {payload.ruling}. {self.reason(payload)}"
            case recorded.CaseOpened():
                about = f"{actor} raises a dispute about table {joined(payload.tables)}."
                return "A confidential case is opened." if payload.confidential else about
        return None

    def _left_out_at(self, seq: int) -> str:
        return joined(
            self.mention(number) for number, each in self.tournament.entrants.items() if each.left_out_at == seq
        )

    def _entry(self, payload: recorded.Payload, actor: str) -> str | None:
        """The sentence for an appointment, an entry or a wish about pairing. None for any other event."""
        match payload:
            case recorded.Appointed(player=player, role=role):
                roles = {"chief": "the chief arbiter", "arbiter": "an arbiter", "none": "no longer an arbiter"}
                return f"{self._player(player)} is {roles[role]}."
            case recorded.Entered(player=None, bot=None):
                return f"{actor} invites an entrant."
            case recorded.Entered(bot=bot):
                return f"{actor} enters a bot: {bot}." if bot else f"{actor} enters."
            case recorded.ByeRequested():
                verb = "will" if payload.wanted else "will not"
                return f"{self.mention(payload.entrant)} {verb} sit out round {payload.round}."
            case recorded.KeptApart(entrants=pair, wanted=wanted):
                return f"{joined(map(self.mention, pair))} are {'' if wanted else 'no longer '}kept apart."
        return None


def terms_in_words(terms: Terms) -> dict[str, str]:
    """The terms as headings, each with its text."""
    scoring = {name: in_points(getattr(terms.scoring, name)) for name in terms.scoring.__struct_fields__}
    byes = "{bye} for a bye and {requested_bye} for a requested one".format(**scoring)
    points = {
        "round_robin": "{win} for a win, {draw} for a draw, {loss} for a loss.".format(**scoring),
        "swiss": "{win} for a win, {draw} for a draw, {loss} for a loss; ".format(**scoring) + f"{byes}.",
        "knockout": "A tie is played again, up to twice, and then the higher seed goes through."
        if terms.knockout_ties == "replay"
        else "After a tie the higher seed goes through.",
        "tables": f"{scoring['win']} for a win, which a tie shares; {byes}.",
        "duplicate": f"1 for each table beaten and ½ for each tie; for each other table, {byes}.",
    }
    disputes = f"For {counted(terms.appeal_hours, 'hour')} after a result, and appeals for as long after a ruling."
    disputes = disputes if terms.appeal_hours else "Only while the match runs, and with no appeal."
    clock = f"{pace_in_words(terms.clock)}."
    if terms.clock:
        clock += f" A time-out plays the default, and {terms.timeouts} in a row forfeit the match."
        if terms.no_shows == "leave_out" and terms.format != "knockout" and not terms.all_at_once:
            clock += " Whoever never turns up for a match is left out until they come back."
        if terms.disputes_stop_clocks:
            disputes += " One can stop the clocks."
    return {
        "Format": format_in_words(terms),
        "Scoring": points[terms.format],
        **({"Tie-breaks": "; ".join(NAMES[each][1] for each in terms.tie_breaks)} if terms.tie_breaks else {}),
        "Clock": clock,
        "Undo": {"consent": "If all agree", "own": "Own last moves only", "never": "Never"}[terms.undo],
        "Disputes": disputes,
        "Rounds start": ROUNDS_START[terms.rounds_start],
        **({"Late table": OVERDUE[terms.overdue]} if terms.round_dates else {}),
        "Bot accounts": "May enter" if terms.bot_accounts else "May not enter",
        "Rated": "Yes" if terms.rated else "No",
    }


def format_in_words(terms: Terms) -> str:
    parts = [FORMAT_NAMES[terms.format]]
    if terms.format == "round_robin":
        if terms.cycles > 1:
            parts.append("double")
        if terms.divisions > 1:
            parts.append(f"{terms.divisions} divisions")
        if terms.all_at_once:
            parts.append("all at once")
    elif terms.format == "tables":
        parts.append(f"{terms.table_size} at each")
    elif terms.format == "duplicate" and terms.table_size > 1:
        parts.append(f"teams of {terms.table_size}")
    if terms.format in ("swiss", "tables", "duplicate"):
        parts.append(counted(terms.rounds, "round"))
    return ", ".join(parts)
