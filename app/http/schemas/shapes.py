"""A short way to write the schemas of answers, which only document."""

from typing import Any

from marshmallow import Schema, fields


def shape(name: str, /, **parts: Any) -> type[Schema]:
    """Makes a schema from its fields' types.

    A part is a field or its class, a schema, or a list of one. A name that ends in _ may be null.
    """

    def field(part: Any, **settings: Any) -> "fields.Field[Any]":
        if isinstance(part, fields.Field):
            return part
        if isinstance(part, list):
            return fields.List(field(part[0]), **settings)
        made: fields.Field[Any] = fields.Nested(part, **settings) if issubclass(part, Schema) else part(**settings)
        return made

    declared = {
        key.rstrip("_"): field(part, required=True, allow_none=key.endswith("_")) for key, part in parts.items()
    }
    return Schema.from_dict(dict(declared), name=name)


TEXT, WHOLE, NUMBER, FLAG, TIME, OBJECT = (
    fields.String,
    fields.Integer,
    fields.Float,
    fields.Boolean,
    fields.DateTime,
    fields.Dict,
)
WHOLE_OR_NULL = fields.Integer(allow_none=True)
