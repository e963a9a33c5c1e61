"""Renders the live parts of the match page."""

from dataclasses import replace

from flask import url_for

from app.http.context import provided
from app.pages.match.orders_panel import orders_panel
from app.pages.match.table_panel import TablePanel
from app.pages.table.drafts import draft_for
from app.pages.table.parts import Parts, frame_of
from app.pages.visitors import guest_name
from app.presenters.seats import seats_at_table
from projections.views import seat_view
from projections.views.narration import HELP
from projections.views.seat_view import Entry
from referee.matches.queries.at_table import AtTable
from referee.matches.queries.lists import MatchLists
from referee.tournaments.queries.tournaments import TournamentQueries

LOG_BEFORE, LOG_AFTER = 160, 20
LOG_SHOWN = 40
"""How many entries the log lists. Stepping back brings earlier ones."""
SPECTATORS_REPLAY = 8
"""How many entries of the log a spectator's replay goes back."""

match_lists = provided(MatchLists)
tournament_queries = provided(TournamentQueries)


def match_parts(table: AtTable) -> Parts:
    seen, prompt = table.seen, table.prompt
    match, latest, viewer = seen.match, seen.latest, seen.viewer
    log = seen.entries(max(0, match.seq - LOG_BEFORE), match.seq + LOG_AFTER)
    listed = [each for each in log if each.seq == match.seq or (each.sentences and not each.routine)]
    so_far = [each for each in listed if each.seq <= match.seq]
    since = _since_own_move(log) if not seen.is_past and viewer.own and match.started else []
    recent = [entry for entry in since if not entry.abandoned] or [entry for entry in log if entry.seq == match.seq]
    orders = orders_panel(table)
    scene = replace(
        seat_view.scene(match, viewer, prompt.seat if prompt else None, recent),
        optional=match.game.optional_ask if prompt and prompt.optional else None,
        orders=orders.standing if orders else (),
    )
    draft = None
    if prompt and prompt.drafted and not prompt.optional:
        draft = draft_for(match.game, seat_view.seen_by(match, prompt.seat), prompt)
    scene = draft.drawn_on(scene) if draft else scene
    board = match.game.board(scene)
    may_hint = table.may_hint and not (draft and draft.actions)
    own_moves = [each for each in log if each.by_hand and not each.follows and each.seq <= match.seq]
    return Parts.render(
        "match/parts.html",
        game=match.game,
        match=match,
        latest=latest,
        seats=seats_at_table(latest),
        own=viewer.own,
        prompts=table.prompts,
        prompt=prompt,
        optional=table.optional_prompts,
        draft=draft,
        may_hint=may_hint,
        hint=next((each for each in seen.hints if each.seat == table.acting_seat), None) if may_hint else None,
        asking=draft.next_prompt if draft else prompt,
        log=listed[max(0, len(so_far) - LOG_SHOWN) :],
        caption=_caption(table, so_far),
        before_own_move=own_moves[-1].seq - 1 if own_moves else None,
        replay_after=max(1, (own_moves[-1:] or so_far[-SPECTATORS_REPLAY:])[0].seq - 1),
        routine_answers=sum(each.routine for each in own_moves),
        table=table,
        asks_name=asks_name(table),
        event=tournament_queries.at_table(seen.player, latest),
        panel=TablePanel(table, [] if seen.is_past else log),
        others_waiting=bool(table.own and match_lists.next_turn(seen.player, other_than=match.id)),
        orders=orders,
        scene=scene,
        board=board,
        frame=frame_of(match.game, scene, len(match.seats), board),
        invitation=seen.invite and url_for("seating.invitation", match_id=match.id, invite=seen.invite, _external=True),
    )


def asks_name(table: AtTable) -> bool:
    """Whether the visitor could sit down among people who would know them only as "Guest"."""
    return not table.seen.latest.started and not table.own and guest_name() == ""


def _caption(table: AtTable, log: list[Entry]) -> str:
    """The line under the board at rest: the last thing of note that happened."""
    last = next((each for each in reversed(log) if each.sentences and not (each.routine or each.type in HELP)), None)
    if last is None:
        return ""
    return last.text if len(last.sentences) == 1 else table.in_public.at(last.seq).caption


def _since_own_move(log: list[Entry]) -> list[Entry]:
    own = (index + 1 for index, entry in enumerate(log) if entry.by_hand or entry.type == "started")
    return log[max(own, default=0) :]
