"""The rules of organising and entering."""

from datetime import datetime

from games.kit import Refusal, counted
from games.kit.formats.codec import encode
from projections.tournaments import dates
from projections.tournaments import events as recorded
from projections.tournaments.events import Payload
from projections.tournaments.state import Entrant, Tournament
from referee.decide.tournaments.authority import check_official, check_organiser, check_status, is_official
from referee.decide.tournaments.terms import check_terms
from referee.support.errors import Forbidden, NotNow

MOST_ENTRANTS, MOST_ARBITERS, MOST_APART = 512, 20, 500
LARGEST_DIVISION, MOST_AT_ONCE = 40, 2000


def permit_organising(tournament: Tournament, actor: str | None, payload: Payload, at: datetime) -> None:
    """Raises unless the actor may appoint this arbiter, change the terms, cancel or start."""
    steps_down = actor in tournament.arbiters and payload == recorded.Appointed(actor or "", "none")
    if not steps_down:
        check_organiser(tournament, actor)
    if isinstance(payload, recorded.Appointed):
        check_status(tournament, "open", "running", "finished")
        hands_over = steps_down and len(tournament.arbiters) > 1
        if payload.player == tournament.chief and payload.role != "chief" and not hands_over:
            raise NotNow("Appoint another chief arbiter first.")
        if payload.role != "none" and len({*tournament.arbiters, payload.player}) > MOST_ARBITERS:
            raise NotNow(f"A tournament can have up to {MOST_ARBITERS} arbiters.")
        return
    if tournament.status == "running":
        raise NotNow("The tournament has started, so its terms are locked.")
    check_status(tournament, "open")
    if isinstance(payload, recorded.TermsChanged):
        check_terms(payload.terms)
        if payload.terms.game != tournament.terms.game and tournament.entrants:
            raise NotNow("The game cannot change once anybody has entered.")
    if isinstance(payload, recorded.Started):
        check_field(tournament)
        if tournament.terms.round_dates and tournament.terms.round_dates[0] <= at:
            raise NotNow("The first round's date has passed. Change the terms first.")


def start_event(tournament: Tournament, lots: str) -> recorded.Started:
    """The event that starts a tournament, and fixes its options and components."""
    terms = tournament.terms
    state = tournament.game.open(terms.table_size + len(terms.opponents), terms.options, terms.components).state
    return recorded.Started(lots, encode(state.options), encode(state.components))


def why_not_fit(tournament: Tournament) -> str | None:
    """Why the tournament could not start with its field as it is, or None if it could."""
    try:
        check_field(tournament)
    except NotNow as refusal:
        return str(refusal)
    return None


def takes_sign_ups(tournament: Tournament, at: datetime) -> bool:
    closing = dates.entry_closes_at(tournament)
    return closing is None or at < closing


def permit_entry(tournament: Tournament, actor: str | None, payload: Payload, at: datetime) -> None:
    """Raises unless the actor may make this change to who plays: an entry, withdrawal, return, bye or separation."""
    check_status(tournament, "open", "running")
    match payload:
        case recorded.Entered():
            _permit_entering(tournament, actor, payload, at)
        case recorded.Claimed(entrant=number):
            _permit_claim(tournament, actor, number)
        case recorded.CheckedIn(entrant=number):
            _permit_check_in(tournament, _own_or_managed(tournament, actor, number))
        case recorded.Withdrew(entrant=number):
            declines = (kept := tournament.place_kept_for(actor)) and kept.number == number
            if not declines and _own_or_managed(tournament, actor, number).withdrawn:
                raise NotNow("That entrant has already withdrawn.")
        case recorded.Rejoined(entrant=number):
            _permit_rejoining(tournament, actor, tournament.entrant(number))
        case recorded.ByeRequested():
            _permit_bye(tournament, _own_or_managed(tournament, actor, payload.entrant), payload)
        case recorded.KeptApart(entrants=pair):
            _permit_separation(tournament, actor, pair, payload.wanted)


def permit_link(tournament: Tournament, actor: str | None, payload: recorded.Reinvited | recorded.LinkUsed) -> None:
    """Raises unless the actor may replace an entrant's personal link, or sign in by it."""
    check_status(tournament, "open", "running", "finished")
    if isinstance(payload, recorded.Reinvited):
        check_official(tournament, actor)
        if tournament.entrant(payload.entrant).is_claimed and tournament.entrant_of(actor):
            raise Forbidden("You play in this tournament, so another arbiter must do that for a rival.")
    elif actor is None or actor != tournament.entrant(payload.entrant).player:
        raise Forbidden("That place is somebody else's.")
    if tournament.entrant(payload.entrant).card is None:
        raise NotNow("That entrant was not invited, and has no personal link.")


def may_come_back(tournament: Tournament, entrant: Entrant) -> bool:
    """Whether an entrant was left out for not turning up, and there is still a round for them to play."""
    has_round = tournament.status == "running" and len(tournament.rounds) < tournament.rounds_for(entrant.number)
    has_place = entrant.number in tournament.field or not tournament.terms.has_fixed_field
    return entrant.left_out and has_round and has_place and entrant.number not in tournament.disqualified


def _permit_claim(tournament: Tournament, actor: str | None, number: int) -> None:
    _check_newcomer(tournament, actor)
    if tournament.entrant(number).is_claimed or tournament.entrant(number).withdrawn:
        raise NotNow("This invitation has been used, or withdrawn.")


def _permit_check_in(tournament: Tournament, entrant: Entrant) -> None:
    if not tournament.check_in_at:
        raise NotNow("The check-in is over." if tournament.start else "The check-in is not open.")
    if entrant.number not in tournament.active:
        raise NotNow("Only somebody who has taken their place, and has not withdrawn, can check in.")
    if entrant.number in tournament.ready:
        raise NotNow("That entrant has checked in already.")


def _permit_separation(tournament: Tournament, actor: str | None, pair: tuple[int, int], wanted: bool) -> None:
    check_official(tournament, actor)
    _check_not_fixed(tournament, "Nobody can be kept apart")
    if len({tournament.entrant(number).number for number in pair}) < 2:
        raise Refusal("entrants: Name two different entrants.")
    if tournament.start and tournament.entrant_of(actor):
        raise Forbidden("You play in this tournament, so another arbiter must steer its pairings.")
    if wanted and len(tournament.apart) >= MOST_APART:
        raise NotNow(f"Up to {MOST_APART} pairs can be kept apart.")


def _permit_entering(tournament: Tournament, actor: str | None, entered: recorded.Entered, at: datetime) -> None:
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise NotNow(f"A tournament takes up to {MOST_ENTRANTS} entrants, those who withdrew included.")
    if entered.player is None:
        check_official(tournament, actor)
        _check_newcomer(tournament, None)
    elif entered != recorded.Entered(actor):
        raise Forbidden("A player enters in person, or by invitation.")
    elif tournament.terms.sign_up != "open" and not is_official(tournament, actor):
        raise Forbidden("This tournament is by invitation only.")
    elif not takes_sign_ups(tournament, at) and not is_official(tournament, actor):
        raise NotNow("Entry has closed. Ask the organiser for a place.")
    else:
        _check_newcomer(tournament, actor)
    bots = [name for name in tournament.game.bots if name != tournament.game.automaton]
    if entered.bot not in (None, *bots):
        raise Refusal(f"bot: Must be one of: {', '.join(bots)}.")
    is_for_a_season = entered.card and tournament.terms.divisions == 1  # a roster's divisions may be the season's
    if entered.division and not is_for_a_season and not 1 <= entered.division <= tournament.terms.divisions:
        raise Refusal(f"division: This tournament has {counted(tournament.terms.divisions, 'division')}.")


def _check_newcomer(tournament: Tournament, player: str | None) -> None:
    if tournament.entrant_of(player):
        raise NotNow("You have already entered this tournament.")
    if tournament.start:
        _check_not_fixed(tournament, "Nobody can enter late")


def _check_not_fixed(tournament: Tournament, what: str) -> None:
    if tournament.terms.has_fixed_field:
        raise NotNow(f"{what} in a round robin or a knockout: all its pairings follow from the start.")


def _own_or_managed(tournament: Tournament, actor: str | None, number: int) -> Entrant:
    """Returns the entrant, or raises unless the actor is that entrant or an official who may act for them.

    Once play has started, an official who plays may not: they would gain by making a rival forfeit, or rest.
    """
    entrant = tournament.entrant(number)
    if actor is None or actor != entrant.player:
        check_official(tournament, actor)
        if tournament.start and entrant.player and tournament.entrant_of(actor):
            raise Forbidden("You play in this tournament, so another arbiter must do that for a rival.")
    return entrant


def _permit_rejoining(tournament: Tournament, actor: str | None, entrant: Entrant) -> None:
    _own_or_managed(tournament, actor, entrant.number)
    if entrant.removed:
        check_official(tournament, actor)
    if entrant.number in tournament.disqualified or not entrant.withdrawn:
        raise NotNow("Only an entrant who has withdrawn, and is not disqualified, can rejoin.")
    if tournament.start and entrant.number not in tournament.field:
        _check_not_fixed(tournament, "Nobody can enter late")


def _permit_bye(tournament: Tournament, entrant: Entrant, asked: recorded.ByeRequested) -> None:
    _check_not_fixed(tournament, "No bye can be requested")
    terms, first = tournament.terms, len(tournament.rounds) + 1
    if not first <= asked.round <= terms.rounds:
        raise NotNow(f"round: Round {asked.round} is paired already, or is none of the {terms.rounds}.")
    if asked.wanted and len({*entrant.requested_byes, asked.round}) > terms.most_requested_byes:
        raise NotNow(f"An entrant may request {counted(terms.most_requested_byes, 'bye')} in this tournament.")


def check_field(tournament: Tournament) -> None:
    terms, present = tournament.terms, [tournament.entrants[number] for number in tournament.ready]
    if len(present) < 2 * terms.divisions:
        done = "checked in" if tournament.check_in_at else "taken their places"
        raise NotNow(f"It needs at least {2 * terms.divisions} entrants who have {done}.")
    if terms.format != "round_robin":
        return
    if any((each.division or 0) > terms.divisions > 1 for each in present):
        raise NotNow(f"An entrant's division is beyond the {terms.divisions} that the terms now have.")
    by_roster = terms.divisions > 1 and any(each.division for each in present)
    given = [each.division or terms.divisions for each in present]
    even = [(len(present) + index) // terms.divisions for index in range(terms.divisions)]
    sizes = [given.count(division + 1) for division in range(terms.divisions)] if by_roster else even
    if not all(2 <= size <= LARGEST_DIVISION for size in sizes):
        raise NotNow(f"Each division needs from 2 to {LARGEST_DIVISION} entrants.")
    if terms.all_at_once and terms.cycles * sum(size * (size - 1) // 2 for size in sizes) > MOST_AT_ONCE:
        raise NotNow(f"That would start more than {MOST_AT_ONCE:,} matches at once. Use more divisions.")
