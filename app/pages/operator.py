"""The operator's page."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from app.http.context import caller, follow_up, provided, signed_in_operator
from app.operations.health import Monitor
from app.pages.forms import done, form_of, typed
from referee.matches.halts import Halts
from referee.moderation.commands import Action, Moderation
from referee.players.directory import Players
from referee.players.invitations import Invitations
from referee.players.operators import Operators
from referee.support.settings import Settings
from referee.usage.budgets import Budgets

routes = Blueprint("operating", __name__, url_prefix="/operator")
monitor = provided(Monitor)
budgets = provided(Budgets)
halts = provided(Halts)
invitations = provided(Invitations)
moderation = provided(Moderation)
operators = provided(Operators)
players = provided(Players)
settings = provided(Settings)


@routes.before_request
def admit_operators() -> Response | None:
    if not caller():
        return redirect(url_for("signing.sign_in_page", next=url_for(".page")), 303)
    signed_in_operator()
    return None


@routes.get("")
def page() -> str:
    health, suspensions, spending = monitor.health(), operators.suspensions(), budgets.heaviest()
    guests = {each.payer: budgets.main_guest(each.payer) for each in spending if each.is_guests}
    named = [
        *(who for each in suspensions for who in (each.player, each.by)),
        *(guests.get(each.payer) or each.payer for each in spending),
    ]
    return render_template(
        "operator.html",
        health=health,
        warnings=health.warnings(),
        settings=settings,
        halts=halts.listed(signed_in_operator()),
        suspensions=suspensions,
        moderators=operators.moderators(),
        spending=spending,
        main_guests=guests,
        names=players.shown_names(named),
        invitations=[(each, each.link(settings.public_url)) for each in invitations.all()],
    )


@routes.post("/halted/<match_id>/resume")
def resume(match_id: str) -> Response:
    follow_up(halts.resume(match_id, operator=signed_in_operator()))
    return done("The match goes on. If the fault is still there, it will halt again.", url_for(".page"))


@routes.post("/usage/<payer>/reset")
def reset_budget(payer: str) -> Response:
    budgets.reset(payer)
    return done("They have today’s budget afresh.", url_for(".page", _anchor="usage"))


@routes.post("/suspensions")
@form_of(page)
def suspend() -> Response:
    moderation.act(signed_in_operator(), Action("suspend", typed("reason"), player=typed("player")))
    return done("They are locked out.", url_for(".page", _anchor="suspensions"))


@routes.post("/suspensions/<player_id>/end")
def reinstate(player_id: str) -> Response:
    moderation.act(signed_in_operator(), Action("reinstate", player=player_id))
    return done("They can play again.", url_for(".page", _anchor="suspensions"))


@routes.post("/moderators")
@form_of(page)
def appoint() -> Response:
    moderation.appoint(signed_in_operator(), typed("moderator"))
    return done("They are a moderator.", url_for(".page", _anchor="moderators"))


@routes.post("/moderators/<player_id>/end")
def dismiss(player_id: str) -> Response:
    moderation.appoint(signed_in_operator(), player_id, is_moderator=False)
    return done("They are no longer a moderator.", url_for(".page", _anchor="moderators"))


@routes.post("/invitations")
@form_of(page)
def invite() -> Response:
    invitations.issue(typed("label"), request.form.get("uses", 0, int), request.form.get("days", 0, int))
    return done("Copy the link, and send it.", url_for(".page", _anchor="invitations"))


@routes.post("/invitations/<code>/withdrawal")
def withdraw(code: str) -> Response:
    invitations.withdraw(code)
    return done("The link no longer works.", url_for(".page", _anchor="invitations"))
