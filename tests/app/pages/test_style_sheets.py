"""The style sheets keep to what Safari 16.5 reads, since older iPhones get no later one."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
SHEETS = sorted(sheet for folder in ("app", "examples", "games") for sheet in (ROOT / folder).rglob("*.css"))


def nested_selectors(css):
    outer = []
    for text, end in re.findall(r"([^{};]*)([{};])", re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)):
        if end == "{":
            if any(not each.startswith("@") for each in outer):
                yield text.strip()
            outer.append(text.strip())
        elif end == "}":
            outer.pop()


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: str(sheet.relative_to(ROOT)))
def test_a_sheet_needs_no_later_safari(sheet):
    css = sheet.read_text()
    assert [selector for selector in nested_selectors(css) if selector[0].isalpha()] == []
    for shown in re.findall(r"\bcontent: ([^;]+) / ", css):
        assert f"content: {shown}; content: {shown} / " in css
    assert css.count(" user-select:") == css.count("-webkit-user-select:")
