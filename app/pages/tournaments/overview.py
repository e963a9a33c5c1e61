"""A tournament's own pages: standings, rounds, its log, and entering it."""

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from app.http.context import follow_up_tournament, provided, signed_in
from app.http.parsing import query_of
from app.http.schemas.common import PageQuery
from app.http.shedding import is_background
from app.pages.forms import done, form_of
from app.pages.tournaments.layout import answer_if_unchanged, render, seen_by_caller
from app.pages.tournaments.paging import round_of
from app.pages.tournaments.shared_standings import rendering_of, window_on
from app.pages.visitors import guest_name, player_or_new_guest, sign_in
from app.presenters.tournaments import invitation as linked
from referee.audit.archive_format import is_ready
from referee.tournaments.commands import TournamentCommands
from referee.tournaments.invitation_mail import InvitationMail
from referee.tournaments.inviting import Inviting
from referee.tournaments.talk import TournamentTalk

LOG_PAGE = 300

routes = Blueprint("tournament", __name__, url_prefix="/tournaments/<tournament_id>")
routes.before_request(answer_if_unchanged)

invitation_mail = provided(InvitationMail)
inviting = provided(Inviting)
talk = provided(TournamentTalk)
tournament_commands = provided(TournamentCommands)


@routes.get("")
def page(tournament_id: str) -> str:
    seen = seen_by_caller(tournament_id)
    window = window_on(seen)
    # A page that refreshes itself fetches the standings apart, compressed: unlike the page, they hold no token.
    shown = "" if is_background() else rendering_of(seen, window).for_entrant(seen.own.number if seen.own else None)
    return render(
        "standings",
        seen,
        standings=shown,
        window=window,
        announcements=talk.announcements(tournament_id, 1),
        archived=is_ready(seen.tournament),
        guest_name=guest_name(),
    )


@routes.get("/standings")
def standings(tournament_id: str) -> Response:
    """The part of the page that is the same for every reader."""
    seen = seen_by_caller(tournament_id)
    rendering, headers = rendering_of(seen, window_on(seen)), {"ETag": f'"{seen.tournament.head.hash}"'}
    if request.accept_encodings["gzip"]:
        return Response(rendering.compressed, headers=headers | {"Content-Encoding": "gzip"}, mimetype="text/html")
    return Response(rendering.html, headers=headers, mimetype="text/html")


@routes.get("/rounds")
def rounds(tournament_id: str) -> str:
    seen = seen_by_caller(tournament_id)
    its_round, window = round_of(seen)
    return render("rounds", seen, round=its_round, window=window)


@routes.get("/entrants/<int:entrant>")
def entrant(tournament_id: str, entrant: int) -> str:
    seen = seen_by_caller(tournament_id)
    row = next((each for each in seen.standings if each.entrant == entrant), None)
    found = seen.tournament.entrant(entrant)
    link = linked(seen, seen.invitation(entrant))["link"] if seen.may_see_link(found) else None
    return render("entrant", seen, entrant=found, row=row, link=link)


@routes.post("/entrants/<int:entrant>/return")
def come_back(tournament_id: str, entrant: int) -> Response:
    player = signed_in()
    here = url_for(".page", tournament_id=tournament_id)
    if not seen_by_caller(tournament_id).may_come_back:  # as after a second tap
        return redirect(here, 303)
    follow_up_tournament(tournament_commands.rejoin(player, tournament_id, entrant))
    return done("You are back in, from the next round.", here)


@routes.get("/rulings")
def rulings(tournament_id: str) -> str:
    return render("rulings", seen_by_caller(tournament_id))


@routes.get("/log")
def log(tournament_id: str) -> str:
    seen, start = seen_by_caller(tournament_id), query_of(PageQuery())["start"]
    more = start + LOG_PAGE if start + LOG_PAGE < seen.tournament.seq else None
    return render("log", seen, events=seen.events(start, start + LOG_PAGE), more=more)


@routes.post("/entrants")
@form_of(page)
def enter(tournament_id: str) -> Response:
    seen_by_caller(tournament_id).check_name_is_free(request.form.get("name", ""))
    follow_up_tournament(tournament_commands.enter_once(player_or_new_guest(), tournament_id))
    return redirect(url_for(".page", tournament_id=tournament_id), 303)


@routes.get("/join/<code>")
def invitation(tournament_id: str, code: str) -> str | Response:
    seen = seen_by_caller(tournament_id)
    invited = seen.invited_entrant(code)
    if seen.own and seen.own.number == invited.number:
        return redirect(url_for(".page", tournament_id=tournament_id), 303)
    address = invitation_mail.address_to_offer(
        seen.player, seen.tournament, invited.number, request.args.get("mail", "")
    )
    return render("invitation", seen, entrant=invited, guest_name=guest_name(), address=address)


@routes.post("/join/<code>")
@form_of(invitation)
def claim(tournament_id: str, code: str) -> Response:
    if "continue" in request.form:
        sign_in(tournament_commands.use_link(tournament_id, code))
    else:
        player = player_or_new_guest(is_vouched_for=inviting.admits_newcomer(tournament_id, code))
        tournament = follow_up_tournament(tournament_commands.claim(player, tournament_id, code))
        if "notices" in request.form:
            invitation_mail.subscribe(player, tournament, request.args.get("mail", ""))
    return redirect(url_for(".page", tournament_id=tournament_id), 303)
