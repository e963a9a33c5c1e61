"""Derives marshmallow schemas from a game's structs, to guard what comes from outside."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from marshmallow import Schema, ValidationError, fields, validate
from msgspec import Struct, inspect

from games.kit.rules.refusal import Mistake, Refusal

T = TypeVar("T", bound=Struct)
LONGEST_TEXT = 400
LONGEST_LIST = 1000
MOST_MESSAGES = 5


class Flag(fields.Boolean):
    """A boolean field that accepts only true and false, and not 1 or "yes"."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Items(fields.List):  # type: ignore[type-arg]
    """A list field that refuses a very long list as a whole, without first checking each item."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(value, list) and len(value) > LONGEST_LIST:
            self._validate(value)
        return super()._deserialize(value, *args, **kwargs)


def load(kind: type[T], data: object, what: str) -> T:
    """Reads outside data, or refuses it with the place and the cause."""
    try:
        return msgspec.convert(schema_for(kind).load(data), kind)  # type: ignore[arg-type]
    except ValidationError as error:
        raise Refusal(summarise(error.messages, what)) from None
    except msgspec.ValidationError as error:
        raise Refusal(f"{what}: {error}") from None


def load_one_of(kinds: Iterable[type[T]], data: object, what: str) -> T:
    """Reads outside data as the kind that its `type` names."""
    by_name = {str(kind.__struct_config__.tag): kind for kind in kinds}
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in by_name:
        raise Refusal(f"{what}.type: Must be one of: {', '.join(by_name)}.")
    return load(by_name[name], data, what)


def describe(kind: type[Struct]) -> dict[str, dict[str, Any]]:
    """Returns the JSON Schema of each of the struct's fields, with references inlined."""
    _, definitions = msgspec.json.schema_components([kind], ref_template="{name}")

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(each) for each in node]
        if not isinstance(node, dict):
            return node
        merged = definitions.get(node.get("$ref", ""), {}) | node
        return {key: inline(value) for key, value in merged.items() if key != "$ref"}

    described: dict[str, dict[str, Any]] = inline(definitions[kind.__name__]["properties"])
    return described


def summarise(messages: Any, path: str = "") -> str:
    """Flattens marshmallow's nested messages into `place: cause` sentences."""
    found = list(_flattened(messages, path))
    more = f" And {len(found) - MOST_MESSAGES} more." if len(found) > MOST_MESSAGES else ""
    return " ".join(found[:MOST_MESSAGES]) + more


def _flattened(messages: Any, path: str) -> Iterator[str]:
    if not isinstance(messages, Mapping):
        yield (f"{path}: " if path else "") + " ".join(map(str, messages))
        return
    for key, inner in messages.items():
        if isinstance(key, int):
            yield from _flattened(inner, f"{path}[{key}]")
        elif key == "_schema":
            yield from _flattened(inner, path)
        else:
            yield from _flattened(inner, f"{path}.{key[:40]}" if path else key[:40])


@cache
def schema_for(kind: type[Struct]) -> Schema:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    declared: dict[str, Any] = {}
    for field in info.fields:
        try:
            declared[field.encode_name] = _field(field.type, required=field.required)
        except TypeError as error:
            raise Mistake(f"{kind.__name__}.{field.name} {error}") from None
    if info.tag_field:
        declared[info.tag_field] = fields.String(required=True, validate=validate.OneOf([info.tag]))
    return Schema.from_dict(declared, name=kind.__name__)()


def _field(info: inspect.Type, **settings: Any) -> "fields.Field[Any]":
    match info:
        case inspect.Metadata(type=inner, extra_json_schema=extra):
            return _field(inner, metadata=dict(extra or {}), **settings)
        case inspect.UnionType(types=(inner, inspect.NoneType())):
            return _field(inner, allow_none=True, **settings)
        case inspect.StructType(cls=nested):
            return fields.Nested(schema_for(nested), **settings)
        case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
            length = (
                validate.Length(equal=most) if most and least == most else validate.Length(least, most or LONGEST_LIST)
            )
            return Items(_field(item), validate=length, **settings)
        case inspect.DictType(key_type=key, value_type=value, min_length=least, max_length=most):
            length = validate.Length(least, most or LONGEST_LIST)
            return fields.Dict(_field(key), _field(value), validate=length, **settings)
    return _plain_field(info, **settings)


def _plain_field(info: inspect.Type, **settings: Any) -> "fields.Field[Any]":
    match info:
        case inspect.BoolType():
            return Flag(**settings)
        case inspect.IntType(ge=low, le=high):
            bounds = None if low is None and high is None else validate.Range(low, high)
            return fields.Integer(strict=True, validate=bounds, **settings)
        case inspect.StrType(min_length=least, max_length=most):
            return fields.String(validate=validate.Length(least, most or LONGEST_TEXT), **settings)
        case inspect.LiteralType(values=values) if isinstance(values[0], int):
            return fields.Integer(strict=True, validate=validate.OneOf(values), **settings)
        case inspect.LiteralType(values=values):
            return fields.String(validate=validate.OneOf(values), **settings)
        case inspect.ListType() | inspect.SetType() | inspect.FrozenSetType() | inspect.TupleType():
            raise TypeError("is a list, a set or a tuple of fixed length. Declare it like `tuple[int, ...]`.")
    raise TypeError("must be an int, a bool, a str, a Literal, a struct, or a dict or `tuple[T, ...]` of those.")
