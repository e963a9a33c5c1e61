"""Works out the CSS functions that the rasteriser does not know: `var()` and `color-mix()`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import tinycss2
from tinycss2.color3 import parse_color

from app.pages.poster.cascade import Style

MIX = re.compile(r"in srgb,\s*(.+?)(?:\s+([\d.]+)%)?,\s*([^,]+?)(?:\s+([\d.]+)%)?")


class Unresolved(Exception):
    """A browser ignores such a declaration, and so do we."""


def computed(declared: Style, inherited: Style) -> Style:
    """An element's own declarations as plain values. `inherited` supplies the variables that it does not set."""
    variables, style = inherited | declared, {}
    for name, value in declared.items():
        try:
            style[name] = _resolved(_tokens(value), variables) if "(" in value else value
        except Unresolved:
            continue
    return style


@lru_cache(maxsize=1024)
def _tokens(value: str) -> Any:
    return tinycss2.parse_component_value_list(value)


def _resolved(tokens: list[Any], variables: Mapping[str, str]) -> str:
    return "".join(_call(each, variables) if each.type == "function" else each.serialize() for each in tokens).strip()


def _call(function: Any, variables: Mapping[str, str]) -> str:
    if function.lower_name == "var":
        return _variable(function.arguments, variables)
    arguments = _resolved(function.arguments, variables)
    return _mixed(arguments) if function.lower_name == "color-mix" else f"{function.name}({arguments})"


def _variable(arguments: list[Any], variables: Mapping[str, str]) -> str:
    name, *rest = (each for each in arguments if each.type != "whitespace")
    if value := variables.get(name.value):
        # Blanking the name ends a circular definition.
        return _resolved(_tokens(value), {**variables, name.value: ""}) if "(" in value else value
    if rest:
        return _resolved(arguments[arguments.index(",") + 1 :], variables)
    raise Unresolved


@lru_cache(maxsize=256)
def _mixed(arguments: str) -> str:
    found = MIX.fullmatch(arguments)
    first, second = (parse_color(found[1]), parse_color(found[3])) if found else (None, None)
    if not (found and isinstance(first, tuple) and isinstance(second, tuple)):
        raise Unresolved
    share = float(found[2] or 100 - float(found[4] or 50)) / 100
    # Weighing by opacity is why mixing with `transparent` fades a colour and does not darken it.
    one, other = share * first[3], (1 - share) * second[3]
    red, green, blue = (round(255 * (first[i] * one + second[i] * other) / (one + other or 1)) for i in range(3))
    return f"#{red:02x}{green:02x}{blue:02x}{round(255 * (one + other)):02x}"
