"""What a release offers to programs, as flat lists of facts. A later release may add to them, and must keep each."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import click

import games.kit
import orelog
from app.cli import main
from games.kit import cues

OFFERED = {
    "games.kit": games.kit.__all__,
    "games.kit.catalogue": ("find", "installed"),
    "games.kit.conformance": ("check_match", "check_lesson"),
    "games.kit.cues": [name for name, each in vars(cues).items() if inspect.getmodule(each) is cues and name[0] != "_"],
    "orelog": orelog.__all__,
    "orelog.pettingzoo": ("env",),
}


def offers(application):
    document = application.test_client().get("/api/v1/openapi.json").json
    pages = [f"page {rule.rule}" for rule in application.url_map.iter_rules() if _is_linked_to(rule)]
    return {*api_offers(document), *_commands(main, "orelog"), *_python(), *_settings(), *pages}


def api_offers(document):
    """Each route, status, parameter and field, with its types and the values that it names."""
    for route, operation in _operations(document):
        for each in operation.get("parameters", ()):
            yield from _fields(document, each["schema"], f"{route} {each['in']} {each['name']}")
        for content in operation.get("requestBody", {}).get("content", {}).values():
            yield from _fields(document, content["schema"], f"{route} body")
        for status, response in operation["responses"].items():
            yield f"{route} {status}"
            for kind, content in response.get("content", {}).items() if status < "400" else ():
                yield from _fields(document, content["schema"], f"{route} {status} {kind}")
    for name in ("Problem", "Action", "Order", "Options"):
        yield from _fields(document, document["components"]["schemas"][name], name)


def api_demands(document):
    """What a request must hold. A later release may demand no more of a route that this one has."""
    for route, operation in _operations(document):
        yield from (f"{route} {each['name']}" for each in operation.get("parameters", ()) if each.get("required"))
        for content in operation.get("requestBody", {}).get("content", {}).values():
            yield from (f"{route} {name}" for name in _resolved(document, content["schema"]).get("required", ()))


def _operations(document):
    for path, item in document["paths"].items():
        yield from ((f"{verb.upper()} {path}", each) for verb, each in item.items() if verb != "parameters")


def _resolved(document, schema):
    return document["components"]["schemas"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _fields(document, schema, place, within=()):
    yield place
    name = schema.get("$ref", "").rpartition("/")[2]
    if name in (*within, "Action", "Order", "Options"):
        return
    schema, within = _resolved(document, schema), (*within, name) if name else within
    kinds = schema.get("type", [])
    yield from (f"{place} is {kind}" for kind in ([kinds] if isinstance(kinds, str) else kinds))
    yield from (f"{place} = {value}" for value in schema.get("enum", ()))
    for field, inner in schema.get("properties", {}).items():
        yield from _fields(document, inner, f"{place}.{field}", within)
    if "items" in schema:
        yield from _fields(document, schema["items"], f"{place}[]", within)
    for inner in (each for key in ("anyOf", "allOf", "oneOf") for each in schema.get(key, ())):
        label = inner.get("$ref", "").rpartition("/")[2]
        yield from _fields(document, inner, f"{place} {label}" if "." in label else place, within)


def _is_linked_to(rule):
    """From mail, chat and bookmarks."""
    return "GET" in rule.methods and not rule.rule.startswith(("/api/", "/static/"))


def _commands(command, name):
    yield name
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    yield f"{name} needs {sum(each.required for each in arguments)} arguments"
    yield from (f"{name} {flag}" for each in command.params if each not in arguments for flag in each.opts)
    for word in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from _commands(command.get_command(None, word), f"{name} {word}")


def _settings():
    source = Path(inspect.getfile(main.callback)).parents[2] / "referee" / "support" / "settings.py"
    return (f"setting {name}" for name in re.findall(r'"((?:ORELOG|REDIS)_[A-Z_]+)"', source.read_text()))


def _python():
    for name in (f"{module}.{each}" for module, names in OFFERED.items() for each in names):
        thing = resolve_name(name)
        yield from _callable(name, thing)
        owners = [each for each in getattr(thing, "__mro__", ()) if each.__module__.startswith(("games.kit", "orelog"))]
        for member in {key for each in owners for key in (*vars(each), *inspect.get_annotations(each))}:
            if not member.startswith("_"):
                yield from _callable(f"{name}.{member}", inspect.getattr_static(thing, member, None))
        fields = getattr(thing, "__struct_fields__", None) or getattr(thing, "__dataclass_fields__", ())
        yield from (f"{name}({place}: {field})" for place, field in enumerate(fields))


def _callable(name, thing):
    yield name
    if inspect.isfunction(function := getattr(thing, "__func__", thing)):
        yield from (f"{name}({place}: {each})" for place, each in enumerate(inspect.signature(function).parameters))
