"""The JSON API, its OpenAPI document and its docs page."""

from importlib.metadata import version
from importlib.resources import files

from flask import Blueprint, Flask, Response, make_response, render_template
from flask_smorest import Api

from app.api import game_schemas, operator, programs, records, server
from app.api.accounts import blocks, channels, notifications, players, tokens
from app.api.blueprint import PREFIX
from app.api.club import members, moderation, seasons
from app.api.learning import lessons, puzzles
from app.api.matches import lists, orders, play, reviews, studies, table, talk, watching
from app.api.tournaments import disputes, entry, running
from app.api.tournaments import talk as event_talk
from app.http.schemas.matches import ProblemSchema

DESCRIPTION = """Play, watch, replay and branch matches.

Get a token from `POST /players` and send it as `Authorization: Bearer TOKEN`. Every POST honours an
`Idempotency-Key`. Errors are RFC 9457 problem documents."""

# Swagger UI styles its elements inline.
DOCS_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"

docs = Blueprint("docs", __name__, static_folder=str(files("flask_swagger_ui") / "dist"), static_url_path="/docs/files")


@docs.get("/docs")
def page() -> Response:
    response = make_response(render_template("api_docs.html"))
    response.headers["Content-Security-Policy"] = DOCS_POLICY
    return response


class ProblemApi(Api):  # type: ignore[misc]
    """The API, with every error documented as a problem document."""

    ERROR_SCHEMA = ProblemSchema
    DEFAULT_ERROR_RESPONSE_NAME = None


def register(app: Flask) -> None:
    app.config.update(
        API_TITLE="Orelog",
        API_VERSION=version("orelog"),
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX=PREFIX,
        OPENAPI_JSON_PATH="openapi.json",
    )
    api = ProblemApi(app, spec_kwargs={"info": {"description": DESCRIPTION}})
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    game_schemas.document(api.spec)
    for module in (players, tokens, channels, server, lists, play, table, orders, talk, watching, reviews, studies):
        api.register_blueprint(module.routes)
    for module in (lessons, puzzles, running, entry, event_talk, disputes, records, programs):
        api.register_blueprint(module.routes)
    for module in (notifications, seasons, members, blocks, moderation, operator):
        api.register_blueprint(module.routes)
    app.register_blueprint(docs, url_prefix=PREFIX)
