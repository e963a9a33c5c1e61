"""The officials' page of a tournament, and its forms."""

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response

from app.http.context import follow_up_tournament, me, provided, signed_in
from app.http.parsing import load
from app.http.schemas.tournament_requests import RoundDateSchema
from app.pages.forms import done, form_of, typed
from app.pages.tournaments.layout import answer_if_unchanged, render, seen_by_caller
from app.pages.tournaments.paging import window_of
from app.presenters.paces import typed_time
from app.presenters.tournaments import invitations, mail_status
from games.kit import counted
from projections.tournaments.events import Rescheduled
from referee.club.nudges import Nudges
from referee.notices.channels import Channels
from referee.tournaments.commands import TournamentCommands
from referee.tournaments.invitation_mail import InvitationMail
from referee.tournaments.rosters import ENCODINGS

routes = Blueprint("managing", __name__, url_prefix="/tournaments/<tournament_id>")
routes.before_request(answer_if_unchanged)

channels = provided(Channels)
invitation_mail = provided(InvitationMail)
nudges = provided(Nudges)
tournament_commands = provided(TournamentCommands)


@routes.get("/manage")
def manage(tournament_id: str) -> str:
    seen = seen_by_caller(tournament_id)
    links = {each["entrant"]: each["link"] for each in invitations(seen)}
    dashboard, name = seen.dashboard(), seen.narrator.name
    mails = invitation_mail.statuses_for(seen.player, tournament_id)
    return render(
        "manage",
        seen,
        tables=window_of(dashboard, lambda each: map(name, each.table.entrants), lambda _: False),
        late=sum(each.will_miss_date for each in dashboard),
        nudged=nudges.nudged_today(seen.player or "", [each.card.id for each in dashboard if each.card]),
        entrants=window_of(list(seen.tournament.entrants), lambda number: [name(number)], lambda _: False),
        links=links,
        encodings=ENCODINGS,
        mails={number: (mail_status(each), each and each.trouble) for number, each in mails.items()},
        no_mail=channels.why_not("email"),
    )


@routes.post("/invitations/mails")
@form_of(manage)
def mail_invitations(tournament_id: str) -> Response:
    mailing = invitation_mail.send(me(), tournament_id, request.form.getlist("entrant", type=int) or None)
    rest = f" {mailing.held_back} must wait. {mailing.reason}" if mailing.held_back else ""
    here = url_for(".manage", tournament_id=tournament_id, _anchor="entrants")
    return done(f"{counted(mailing.queued, 'invitation is', 'invitations are')} on the way.{rest}", here)


@routes.post("/dates")
@form_of(manage)
def reschedule(tournament_id: str) -> Response:
    wish = load(
        RoundDateSchema(), {"round": request.form.get("round", 0, int), "date": typed_time(typed("date"), "date")}
    )
    follow_up_tournament(tournament_commands.act(signed_in(), tournament_id, Rescheduled(**wish)))
    return done("The date is set, and the entrants are told.", url_for(".manage", tournament_id=tournament_id))
