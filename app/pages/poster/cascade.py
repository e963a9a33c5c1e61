"""Which declarations of the stylesheets reach which element."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

Style: TypeAlias = dict[str, str]


class _Wrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
    """Remembers its children, since each `:has()` would otherwise wrap the whole board again."""

    def iter_children(self) -> Iterator[Any]:
        return iter(self._children)

    @cached_property
    def _children(self) -> list[Any]:
        return list(super().iter_children())


class Cascade:
    """At-rules are left out: a poster is still, and has the board of a wide screen."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self._matcher = cssselect2.Matcher()
        for sheet in sheets:
            for selector, contents in _unnested(tinycss2.parse_stylesheet(sheet, skip_comments=True), ""):
                for compiled in _compiled(selector):
                    self._matcher.add_selector(compiled, _styles(contents))

    def declared(self, page: Element) -> dict[Element, Style]:
        """The winning declarations of each element."""
        elements = _Wrapper.from_xml_root(page).iter_subtree()
        return {each.etree_element: self._winning(each) for each in elements}

    def _winning(self, element: Any) -> Style:
        matches = [styles for _, _, pseudo_element, styles in self._matcher.match(element) if not pseudo_element]
        if inline := element.etree_element.get("style"):
            matches.append(_styles(tinycss2.parse_blocks_contents(inline)))
        weakest_first = [normal for normal, _ in matches] + [important for _, important in matches]
        return {name: value for style in weakest_first for name, value in style.items()}


def _unnested(block: list[Any], parent: str) -> Iterator[tuple[str, list[Any]]]:
    for rule in block:
        if rule.type == "qualified-rule":
            selector = ", ".join(_within(parent, each) for each in _split(rule.prelude))
            contents = tinycss2.parse_blocks_contents(rule.content, skip_comments=True)
            yield selector, contents
            yield from _unnested(contents, f":is({selector})")


def _split(prelude: list[Any]) -> list[str]:
    """At the outer commas only: those of `:is(a, b)` lie inside one token."""
    text = "".join("\0" if token == "," else token.serialize() for token in prelude)
    return [selector.strip() for selector in text.split("\0")]


def _within(parent: str, selector: str) -> str:
    return selector.replace("&", parent) if "&" in selector else f"{parent} {selector}".strip()


def _compiled(selector: str) -> Any:
    try:
        return cssselect2.compile_selector_list(selector)
    except cssselect2.SelectorError:  # a browser's own pseudo-class, say
        return []


def _styles(contents: list[Any]) -> tuple[Style, Style]:
    """The normal declarations, and the `!important` ones."""
    styles: tuple[Style, Style] = {}, {}
    for each in contents:
        if each.type == "declaration":
            styles[each.important][each.name] = tinycss2.serialize(each.value).strip()
    return styles
