"""Rewrites the drawing in a styled page as SVG that needs no stylesheet and refers to nothing outside itself."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from selectolax.lexbor import LexborHTMLParser, LexborNode

from app.pages.poster import lettering, values
from app.pages.poster.cascade import Cascade, Style

# Without `href`, an image has no file to load. The others are spent, or mean nothing in a still picture.
KEPT = re.compile(r"(?!(aria-.*|data-.*|class|style|href|xmlns|font|font-family)$)[a-zA-Z][a-zA-Z0-9-]*")
HANDED_DOWN = ("--", "dominant-baseline", "stroke-dasharray", "stroke-width", "text-transform")
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NUMBER = re.compile(r"-?\d*\.?\d+")
SCALE = re.compile(r"scale\(\s*-?([\d.]+)")
GLOW = re.compile(r"radial-gradient\(circle,\s*(#\w+),\s*(#\w+)\s*([\d.]+%)?\)")


class Viewport(NamedTuple):
    width: float
    height: float
    scale: float
    """Pixels to a unit."""


def plain_svg(html: str, cascade: Cascade, width: int, height: int) -> str:
    page = _tree(LexborHTMLParser(html).root)
    styles = cascade.declared(page)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=str(width), height=str(height))
    _copy(next(page.iter("svg")), root, styles, values.computed(styles[page], {}), Viewport(width, height, 1))
    return NOT_XML.sub("", tostring(root, encoding="unicode"))


def _tree(node: LexborNode | None) -> Element:
    """Boards are written as HTML, which an XML parser may refuse."""
    assert node is not None
    element = Element(node.tag or "", {name: value or "" for name, value in node.attributes.items()})
    for child in node.iter(include_text=True):
        if child.is_element_node:
            element.append(_tree(child))
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + (child.text_content or "")
        else:
            element.text = (element.text or "") + (child.text_content or "")
    return element


def _copy(source: Element, parent: Element, styles: dict[Element, Style], inherited: Style, outer: Viewport) -> None:
    own = source.attrib | values.computed(styles[source], inherited)
    if own.get("display") == "none" or not KEPT.fullmatch(source.tag):
        return
    style = inherited | {name: value for name, value in own.items() if name.startswith(HANDED_DOWN)}
    if source.tag == "svg" and "background" in own:
        _paint(parent, own["background"], f"background-{id(source)}", outer)
    viewport = _inside(outer, own, is_svg=source.tag == "svg")

    element = SubElement(parent, source.tag, {name: value for name, value in own.items() if KEPT.fullmatch(name)})
    element.attrib |= _made_up_for(own, style, viewport)
    element.text, element.tail = _written(source.text, style), _written(source.tail, inherited)
    for child in source:
        _copy(child, element, styles, style, viewport)


def _made_up_for(own: Style, style: Style, viewport: Viewport) -> Style:
    """Attributes in place of what the rasteriser lacks, and links that stay within the drawing."""
    attributes = {"href": own["href"]} if own.get("href", "").startswith("#") else {}
    if "dominant-baseline" in style:
        attributes["dominant-baseline"] = style["dominant-baseline"]
    if own.get("vector-effect") == "non-scaling-stroke":
        for name, default in (("stroke-width", "1"), ("stroke-dasharray", "none")):
            attributes[name] = NUMBER.sub(lambda n: f"{float(n[0]) / viewport.scale:f}", style.get(name, default))
    return attributes


def _inside(outer: Viewport, own: Style, is_svg: bool) -> Viewport:
    width, height, scale = outer
    for factor in SCALE.findall(own.get("transform", "")):
        scale *= float(factor) or 1
    if is_svg:
        width, height = _length(own.get("width", ""), width), _length(own.get("height", ""), height)
        if box := [float(each) for each in NUMBER.findall(own.get("viewBox", ""))]:
            return Viewport(box[2], box[3], scale * min(width / box[2], height / box[3]))
    return Viewport(width, height, scale)


def _length(text: str, whole: float) -> float:
    return float(text) if NUMBER.fullmatch(text) else whole


def _paint(parent: Element, background: str, name: str, viewport: Viewport) -> None:
    """In a page a board is a box, which can have a background: here a colour, or a glow from the middle."""
    if glow := GLOW.fullmatch(background):
        corner = (viewport.width**2 + viewport.height**2) ** 0.5 / 2
        gradient = SubElement(parent, "radialGradient", id=name, gradientUnits="userSpaceOnUse", r=str(corner))
        SubElement(gradient, "stop", {"offset": "0", "stop-color": glow[1]})
        SubElement(gradient, "stop", {"offset": glow[3] or "1", "stop-color": glow[2]})
        background = f"url(#{name})"
    if glow or "gradient(" not in background:
        SubElement(parent, "rect", width="100%", height="100%", fill=background)


def _written(text: str | None, style: Style) -> str | None:
    if not text or text.isspace():
        return text
    return lettering.legible(text.upper() if style.get("text-transform") == "uppercase" else text)
