"""The application factory."""

from collections.abc import Callable
from typing import Any

from flask import Flask

from app import api, logs
from app.http import errors, guards, probes
from app.operations.health import monitor_of
from app.pages import site
from referee.service import Service
from referee.support.settings import Settings
from workers.delivery.assembly import composer_of, sender_of
from workers.queues import queues_of

LARGEST_BODY = 256 * 1024


class Application(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No route or guard is a coroutine, so Flask need not inspect each before every call."""
        return func


def create_app(service: Service | None = None) -> Flask:
    app = Application("app", template_folder="pages/templates", static_folder="pages/static")
    service = service or Service(Settings.from_environment())
    provide(app, service)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    guards.register(app, service.settings)
    api.register(app)
    site.register(app)
    errors.register(app)
    app.register_blueprint(probes.routes)
    return app


def provide(app: Flask, service: Service) -> None:
    """Hands the routes the commands and queries that they may call.

    The store, the log, the loaders, the writers and the projectors are left out, so no route can go round a rule.
    """
    queues = queues_of(service)
    requests = [service.settings, service.keyring, service.limits, service.idempotency, service.wakeups, queues]
    players = [service.players, service.accounts, service.tokens, service.invitations, service.leaderboards]
    notices = [service.channels, service.subscriptions, service.notifications, composer_of(service), sender_of(service)]
    playing = [service.seating, service.play, service.table, service.orders, service.reviews, service.exports]
    reading = [
        service.match_queries,
        service.match_lists,
        service.branch_trees,
        service.audit_trails,
        service.bookmarks,
    ]
    learning = [service.progress, service.retries, service.puzzles, service.coaching]
    talk = [service.chat, service.notes, service.comments, service.studies, service.tournament_talk, service.blocks]
    tournaments = [service.tournament_commands, service.tournament_queries, service.inviting, service.archives]
    club = [service.seasons, service.season_queries, service.repeats, service.members, service.records]
    chasing = [service.invitation_mail, service.nudges]
    programs = [service.bot_accounts, service.own_streams, service.bulk_exports]
    moderating = [service.subjects, service.reports, service.moderation]
    judging = [service.disputes, service.desks, service.evidence]
    operating = [service.operators, service.halts, service.capacity, service.budgets, monitor_of(service)]
    areas = (
        requests,
        players,
        notices,
        playing,
        reading,
        learning,
        talk,
        tournaments,
        judging,
        operating,
        club,
        chasing,
        moderating,
        programs,
    )
    app.extensions["parts"] = {type(each): each for area in areas for each in area}


def create_logged_app() -> Flask:
    """The application for a process of its own, with the operator's log set up."""
    settings = Settings.from_environment()
    logs.configure("web", settings.log_format, settings.log_level)
    return create_app(Service(settings))
