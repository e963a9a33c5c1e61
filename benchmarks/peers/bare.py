"""The limit: a Flask route that does one validation and one durable Lua append, on Orelog's own connections."""

import os
from typing import Any

from flask import Flask, request
from marshmallow import Schema, fields, validate

from events.store import connect

APPEND = """#!lua
local seq = redis.call('XLEN', KEYS[1]) + 1
redis.call('XADD', KEYS[1], seq .. '-0', 'e', ARGV[1])
return seq
"""


class Mark(Schema):
    cell = fields.Integer(required=True, strict=True, validate=validate.Range(0, 63))


def create_app() -> Flask:
    app, schema = Flask("bare"), Mark()
    append = connect(os.environ["STORE_URL"]).register_script(APPEND)

    @app.post("/matches/<match_id>/moves")
    def move(match_id: str) -> tuple[dict[str, Any], int]:
        schema.load(request.get_json())
        return {"seq": append([match_id], [request.get_data()])}, 201

    return app
