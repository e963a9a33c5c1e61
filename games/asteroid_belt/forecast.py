"""Puts into words what a move would do and what it would risk."""

from collections.abc import Iterator, Mapping

from games.asteroid_belt import safety
from games.asteroid_belt.actions import BuildGates, BuildRobot, DeployGate, Drill, Fill, Mine, Operation, Travel
from games.asteroid_belt.components import Resource, Season
from games.asteroid_belt.errands import emptied_in
from games.asteroid_belt.footholds import foothold
from games.asteroid_belt.state import GATES_COST, ROBOT_COST, State
from games.kit import counted, joined


def in_words(units: Mapping[Resource, int]) -> str:
    return joined(f"{number} {resource}" for resource, number in units.items())


def warnings(view: State, action: Operation) -> list[str]:
    risks = [*dangers(view, action), *_losses(view, action)]
    found = [f"{'Also,' if number else 'Warning:'} {each}" for number, each in enumerate(risks)]
    if odds := _dig_odds(view, action):
        found.append(
            f"Storm before it is dug out alone: {odds}."
            if found
            else f"Warning: a storm may come before it is dug out alone: {odds}."
        )
    return found


def dangers(view: State, action: Operation) -> list[str]:
    """Returns a sentence for each way in which the move is, or may be, fatal to its own settler."""
    return [] if safety.wins(view, action) else [*_blast(view, action), *_storm(view, action)]


def effect(view: State, action: Operation) -> str:
    settler = view.settlers[action.settler]
    who, name, asteroid = settler.name, settler.place, view.asteroids[settler.place]
    wins = " That builds the station." if safety.wins(view, action) else ""
    match action:
        case Travel(to=to):
            return f"{who} travels to {to}.{wins}"
        case Drill() if asteroid.mantle > 1:
            return f"{who} drills {name}, leaving {counted(asteroid.mantle - 1, 'layer')}."
        case Drill():
            return f"{who} drills through to the core of {name}."
        case Mine():
            return f"{who} mines the {asteroid.exposed}, which makes {name} a shelter.{wins}"
        case Fill(resource=resource):
            return f"{who} puts 1 {resource} into {name}, which is then no shelter."
        case BuildRobot():
            return f"{who} pays {in_words(ROBOT_COST)} for a robot, which starts to drill next round."
        case BuildGates():
            return f"{who} pays {in_words(GATES_COST)} for two gates, to be deployed one at a time."
        case DeployGate():
            return f"{who} leaves a gate at {name} for good."
    return f"{who} waits on {name}."


def storm_odds_in_words(view: State, safe_in: int) -> str:
    """Gives the chance that the next storm strikes before round `safe_in`, such as "2 in 5"."""
    rounds = safety.storm_rounds(view)
    return f"{sum(each < safe_in for each in rounds)} in {len(rounds)}"


def season_in_words(view: State, season: Season | None) -> str:
    shortest, longest = (season or view.components).storm_gap
    rounds = view.warning_in(season)
    warning = f"announced {counted(rounds, 'round')} ahead" if rounds else "with no warning"
    return f"storms every {shortest} to {longest} rounds, {warning}"


def _dig_odds(view: State, action: Operation) -> str | None:
    """Gives the odds of a storm on a whole dig, if the move begins one that a warning would not let it break off."""
    if not isinstance(action, Travel) or view.storm or safety.wins(view, action):
        return None
    name = action.to
    if not view.asteroids[name].mantle or (view.warning and foothold(view, name) == name):
        return None
    done = emptied_in(view, name, [view.settlers[action.settler]])
    return storm_odds_in_words(view, done) if safety.storm_odds(view, done) else None


def _blast(view: State, action: Operation) -> Iterator[str]:
    settler, odds = view.settlers[action.settler], safety.blast_odds(view, action)
    if not odds:
        return
    name = action.to if isinstance(action, Travel) else settler.place
    when = "at once" if view.asteroids[name].at_perihelion(view.round) else "as the next round begins"
    victims = joined(dict.fromkeys(each.name for each in [settler, *view.settlers_on(name)]))
    if odds == 1:
        yield f"this is fatal. The uranium in {name} explodes {when}, killing {victims}."
    else:
        unknown = view.unsurveyed
        kind = "closed" if unknown.total() == sum(view.unopened.values()) else "unsurveyed"
        share = f"{unknown['uranium']} of the {unknown.total()} {kind} cores hold uranium"
        yield f"this may be fatal. {share}. If {name} is one, it explodes {when}, killing {victims}."


def _storm(view: State, action: Operation) -> Iterator[str]:
    who, rounds = view.settlers[action.settler].name, safety.storm_rounds(view)
    if safety.outruns_storm(view, action, rounds.start):
        return
    if not view.storm:
        refuge = safety.refuge_after(view, action)
        odds = storm_odds_in_words(view, view.round + refuge.moves if refuge else rounds.stop)
        yield f"this may be fatal. Odds of a storm before shelter: {odds}."
    elif rounds.start == view.round:
        yield f"this is fatal, unless a hollow opens here. The storm strikes this round, and finds {who} unsheltered."
    else:
        yield f"this may be fatal. No sure shelter is then in reach of {who} before the storm of round {rounds.start}."


def _losses(view: State, action: Operation) -> Iterator[str]:
    """Yields a sentence for each harm that the move does to the team's ice, or to teammates."""
    settler = view.settlers[action.settler]
    name = settler.place
    hot = safety.meets_sun(view, name, view.round)
    if isinstance(action, Drill) and view.asteroids[name].mantle == 1 and hot and safety.odds(view, name, "ice"):
        yield f"any ice in {name} boils away before you can mine it."
    if isinstance(action, Fill):
        others = [each.name for each in view.settlers_on(name) if each.number != settler.number]
        if action.resource == "ice" and hot:
            yield "the ice boils away."
        if others and view.storm and not (action.resource == "ice" and view.asteroids[name].at_perihelion(view.round)):
            yield f"it spoils the shelter of {joined(others)}, with a storm coming."
