"""An analysis in sentences."""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw, json
from msgspec.structs import replace

from games.kit import Action, Advice, Game, Outlook, Seat, counted
from games.kit.review.judgement import Judgement
from games.kit.review.reasons import LEAST_LEAD, Reason, amount_in_words, looking_ahead, praise
from projections.analysis import lines
from projections.analysis.findings import Habit, Point
from projections.match.history import History
from projections.match.state import Match
from projections.views import seat_view
from projections.views.seat_view import Viewer

MOST_SENTENCES = 3


def better_action(match: Match, point: Point) -> Action | None:
    """The move that should have been played. None unless one is shown."""
    return match.game.codec.action.decode(point.judgement.better) if point.judgement and point.shows_better else None


def better_move(history: History, point: Point) -> Advice | None:
    """The same move with the coach's advice, which in a draft goes on to the draft's other actions."""
    if not (point.judgement and point.shows_better) or point.seat is None:
        return None
    before = history.at(point.seq - 1)
    stored = [point.judgement.better, *json.decode(point.judgement.then, type=list[Raw])]
    run, (_, played) = [*map(before.game.codec.action.decode, stored)], lines.move_at(history, point.seq)
    # If the move played is part of the better draft, the minor actions may be all that sets the two apart.
    return seat_view.advice(before, point.seat, *run, briefly=played not in run)


def move_at(history: History, point: Point) -> str:
    """The move that was made at a point, in the coach's words."""
    return seat_view.advice(history.at(point.seq - 1), *lines.move_at(history, point.seq)).text


def evaluation(match: Match, seat: Seat, start: Outlook | None, now: Outlook) -> str:
    """A line on how a seat stands in a line that is being tried, beside how it stood at the line's start."""
    assert match.game.coach is not None
    who = "The team" if match.game.co_operative else match.game.seat_names[seat]
    if start is None:
        return f"{who}: {now.chances[seat]:.0%} to win."
    change = now.leads[seat] - start.leads[seat]
    amount = amount_in_words(abs(change), match.game.coach.lead_unit)
    lead = f", {'gaining' if change > 0 else 'losing'} {amount}" if abs(change) >= LEAST_LEAD else ""
    return f"{who}: {start.chances[seat]:.0%} → {now.chances[seat]:.0%} to win{lead}."


def verdict_on(match: Match, point: Point) -> str | None:
    """A sentence on how good the decision at this point was, or None if none was judged."""
    if point.judgement is None or point.seat is None:
        return None
    name, judgement = match.game.seat_names[point.seat], point.judgement
    if judgement.grade:
        return f"{name}'s {judgement.grade} lost {_losses(match.game, [judgement])}."
    if point.shows_better:
        return f"{name} probably had a better move, though the gap is too small to call this one a mistake."
    if judgement.too_close:
        return f"{name}'s decision is too close to call."
    return f"No move that was tried is clearly better than {name}'s."


def reason_for(point: Point) -> str | None:
    """Sentences on what sets a graded move apart from the better one, or a good move from others."""
    if point.judgement is None:
        return None
    harm, gain = point.judgement.reason.harm, point.judgement.reason.gain
    if not point.shows_better:
        return None if point.judgement.is_doubtful else praise(point.judgement.reason) or None
    said = looking_ahead(("the move played", harm), ("the better move", gain))
    return said or "The two differ in many small ways, and no one cause stands out."


def is_by_order(history: History, point: Point) -> bool:
    """Whether a standing order made the judged move. Only its own seat may be told."""
    return bool(lines.moved_at(history, point.seq).by_orders)


def warning_of(game: Game[Any], judgement: Judgement) -> str:
    """Sentences on what is about to go wrong, for a move that has not been sent."""
    return f"{_fault(judgement.reason)} The difference is {_losses(game, [judgement])}."


def verdict_on_attempt(is_right: bool, reason: Reason, obvious: str) -> str:
    """Sentences on an answer to a puzzle. `obvious` names the move that a right one is set against."""
    if not is_right:
        return fault_in(reason)
    return (
        looking_ahead(("this move", reason.gain), (obvious, reason.harm)) or f"It beats {obvious} in many small ways."
    )


def hint_from(reason: Reason) -> str:
    """A sentence on what to look for in a puzzle."""
    if reason.gain:
        return f"Look for a move after which {reason.gain}."
    return f"Unless you prevent it, {reason.harm}." if reason.harm else "The best move gains in many small ways."


def fault_in(reason: Reason) -> str:
    """One sentence on what is wrong with a move. It names the better move's gain only if there is nothing else."""
    return _fault(replace(reason, gain="") if reason.harm else reason)


def _fault(reason: Reason) -> str:
    said = looking_ahead(("this move", reason.harm), ("a better move", reason.gain))
    return said or "Another move does better, in many small ways."


def habit_in_words(match: Match, habit: Habit) -> str:
    name = f"{habit.name[0].upper()}{habit.name[1:]}"
    return f"{name}: {counted(len(habit.points), 'decision')}, which lost {_losses(match.game, habit.judgements)}."


def _losses(game: Game[Any], judgements: Sequence[Judgement]) -> str:
    """Words what some decisions lost. Chances of winning do not add up, so several give their lead if they can."""
    assert game.coach is not None
    chance, lead = sum(each.loss for each in judgements), sum(each.lead_loss for each in judgements)
    parts = []
    if lead >= LEAST_LEAD and lead * game.coach.lead_worth >= chance / 4:  # or it would seem to belittle the chance
        parts.append(f"about {amount_in_words(lead, game.coach.lead_unit)}")
    if chance >= 0.005 and not (parts and judgements[1:]):
        parts.append(f"{chance:.0%} in winning chance")
    return " and ".join(parts) or "a little"


def luck_in(match: Match, point: Point) -> str | None:
    """A sentence on what luck did to the chances at this point, or None if it made no visible difference."""
    cause = "The luck of the set-up" if point.is_set_up else "Luck"
    return _change_in_words(cause, match, point.by_chance, point.chances)


def headline(match: Match, point: Point) -> str:
    """A sentence on why this is a turning point."""
    if point.judgement and point.grade and point.judgement.loss >= max(map(abs, point.by_chance)):
        return verdict_on(match, point) or ""
    if max(map(abs, point.by_chance)) >= point.weight:
        return luck_in(match, point) or ""
    cause = "What was revealed" if point.seat is None else f"{match.game.seat_names[point.seat]}'s move"
    expected = [chance - luck for chance, luck in zip(point.chances, point.by_chance, strict=True)]
    return _change_in_words(cause, match, point.by_decision, expected) or ""


def story(match: Match, history: History, point: Point, viewer: Viewer) -> str:
    """The first few sentences of what happened at this point, as the viewer may see it."""
    (entry,) = seat_view.entries(match, history.lines(point.seq - 1, point.seq), viewer)
    text = " ".join(entry.sentences[:MOST_SENTENCES])
    return f"{text} …" if len(entry.sentences) > MOST_SENTENCES else text


def _change_in_words(cause: str, match: Match, changes: Sequence[float], after: Sequence[float]) -> str | None:
    """A sentence on how `cause` changed the chances, or None if the rounded figures are the same.

    It names the seat whose chances moved most or, of two such seats, the one that gained.
    """
    seat = max(range(len(changes)), key=lambda seat: (round(abs(changes[seat]), 3), changes[seat]))
    start, end = (f"{abs(each):.0%}" for each in (after[seat] - changes[seat], after[seat]))
    whose = "the team" if match.game.co_operative else match.game.seat_names[seat]
    whose = "their" if cause.startswith(f"{whose}'s") else f"{whose}'s"
    return f"{cause} took {whose} chances from {start} to {end}." if start != end else None
