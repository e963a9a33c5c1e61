"""Hints and analyses for a served match, made in the test's own process so that no worker has to search for them."""

from games.kit.formats.codec import encode
from games.kit.review.judgement import Gap, Judgement
from games.kit.review.reasons import Reason
from projections.analysis.analyses import Pass, Progress, Subject, version_of
from projections.analysis.swings import Swing
from projections.views import seat_view
from referee.support.wall_clock import now
from tests.support.api import eventually


def give_hint(service, match_id):
    """Waits until only the first seat is to move, and has it advised. Returns the match, with its hint."""
    match = eventually(lambda: list((latest := service.matches.latest(match_id)).waiting_for) == [0] and latest)
    prompt = next(match.prompt_id(each) for each in match.asked if each.seat == 0 and not each.optional)
    service.play.ask_hint(match.seats[0].player, match_id, prompt)
    return service.play.search(match_id).match


def blunder(service, caller, match_id):
    """Plays the first seat's defaults until the coach has a move to draw, and returns that as a better one."""
    for _ in range(20):
        match = give_hint(service, match_id)
        (hint,) = seat_view.hints(match, [0])
        caller.move({"id": match_id}).ok()
        if hint.advice.marks:
            chances = (0.5,) * len(match.seats)
            reason = Reason("a rival gets there first in 7 of 10 simulations", habit="waiting too long")
            judgement = Judgement(encode(hint.action), Gap(0.2, 0.01), Gap(0, 0), 0, reason=reason)
            return Swing(match.seq + 1, 1, chances, seat=0, judgement=judgement)
    raise AssertionError("the coach marked nothing on the board")


def store_analysis(service, match_id, swings, events):
    """Stores the first seat's analysis of a running match. It is unfinished if there are more events than swings."""
    match, subject = service.matches.latest(match_id), Subject(match_id, 0)
    wanted = Pass(1, match.changed_at, version_of(match))
    service.analyses.request(subject, wanted, match.seats[0].player, now(), afresh=False)
    service.analyses.save_progress(subject, Progress(wanted, events, events, len(swings)), swings)
    service.analyses.mark_finished(subject)  # so that no worker takes it up
