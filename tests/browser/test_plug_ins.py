"""Assay, and games that have no board and so get the plain table."""

import pytest
from playwright.sync_api import expect

from tests.support.games.written import install, write_game
from tests.support.pages import confirm, draft, heading, match_of, open_panel, press, screens, settled, start
from tests.support.server import Server

EVERY_FIELD = [
    ("    card: int\n\n\n# Only", """    card: int
    bet: int = 0
    depth: int = 0
    site: str = "s0"
    tools: tuple[str, ...] = ("axe", "axe")
    crew: dict[str, int] = {}


class Rest(Action, frozen=True):
    pass


# Only"""),
    ("    Result,\n", "    Refusal,\n    Result,\n"),
    ("        pick.kind(Play)\n", """        if pick.kind(Play, Rest) is Rest:
            raise Refusal("There is no time to rest.")
"""),
    ("if card})))", """if card})),
            pick.number("bet", 0, 3),
            pick.number("depth", 0, 500),
            pick.one_of("site", [f"s{each}" for each in range(20)]),
            pick.some_of("tools", ["axe", "axe", "drill"], 2, 2),
            pick.allocation("crew", {"north": 2, "south": 2}, 3, {}),
        )"""),
]  # fmt: skip
DRAFTED = [
    ("    Ask,\n", "    DraftAsk,\n"),
    ("Turn(Ask[", "Turn(DraftAsk["),
    (
        "    def default(",
        '    def preview(self, state, seat, action):\n        return [f"Play {action.card}."]\n\n    def default(',
    ),
]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """A server with three such games, and their ids."""
    folder = tmp_path_factory.mktemp("written")
    names = [write_game(folder, "starter", edits) for edits in ([], EVERY_FIELD, DRAFTED)]
    (folder / names[1] / "rules.md").unlink()
    for name in names:
        install(folder, name)
    with Server(folder / "data", PYTHONPATH=str(folder)) as server:
        yield server.url, names
    assert server.faults() == []


def option(page, field, name):
    return page.locator(f"fieldset[name={field}]").get_by_role("button", name=name, exact=True)


@screens("phone")
def test_a_new_game_is_played_and_reviewed_on_the_plain_table(written, visit, inspect, screen):
    url, (game, *_) = written
    page = visit("/", screen, url)
    expect(page.locator(f".cover.{game} svg")).to_contain_text("Hands")
    start(page, game, ["me", "bot:random", "bot:random"])
    expect(page.locator("#board")).to_contain_text("?, ?, ?")
    while (match := settled(page))["status"] != "finished":
        press(page, option(page, "card", str(max(match["view"]["hands"][0]))))
        if len(match["view"]["hands"][0]) == 2:
            inspect(page, "plain-middle")
        confirm(page)
    expect(page.locator("#seats .score")).to_have_text(list(map(str, match["result"]["scores"])))
    open_panel(page, "report")
    expect(page.locator("#report")).to_contain_text("Cards")
    inspect(page, "plain-end")
    for path in (f"/matches/{match['id']}/review", f"/games/{game}/rules"):
        page.goto(path)
        expect(page.locator("svg.plain-board").first).to_be_visible()
    page.goto(f"/matches/{match['id']}")
    assert page.request.get(page.locator("[property='og:image']").get_attribute("content")).ok


def test_every_kind_of_field_has_its_control_and_survives_a_reload(written, visit, inspect):
    url, (_, game, _) = written
    page = visit(f"/games/{game}/rules", "phone", url)
    expect(page.locator("article")).to_contain_text("You hold a few hidden cards")
    start(page, game, ["me", "bot:random"])
    card = match_of(page)["view"]["hands"][0][0]
    option(page, "type", "rest").tap(force=True)
    expect(page.locator("#explanation")).to_have_text("There is no time to rest.")
    for field, name in [("card", card), ("bet", 2), ("tools", "drill")]:
        press(page, option(page, field, str(name)))
    page.get_by_label("Depth", exact=True).fill("501")
    page.reload()
    page.get_by_role("combobox", name="Site").select_option("s17")
    press(page, option(page, "tools", "axe").first)
    expect(page.locator("#preview")).to_contain_text("depth")
    page.get_by_label("Depth", exact=True).fill("77")
    for place in ("north", "south"):
        page.get_by_label(place).fill("2")
    expect(page.locator("#confirm")).to_be_disabled()
    page.get_by_label("north").fill("")
    inspect(page, "plain-fields")
    with page.expect_request("**/moves") as sent:
        confirm(page)
    chosen = {"card": card, "bet": 2, "depth": 77, "site": "s17", "tools": ["drill", "axe"], "crew": {"south": 2}}
    assert sent.value.post_data_json["action"] == {"type": "play", **chosen}


def test_an_action_is_added_to_a_draft(written, visit):
    url, (*_, game) = written
    page = visit("/", "desktop", url)
    start(page, game, ["me", "bot:random"])
    press(page, option(page, "card", str(card := match_of(page)["view"]["hands"][0][0])))
    draft(page, page.get_by_role("button", name="Add to the draft"))
    expect(page.locator("#draft")).to_contain_text(f"Play {card}.")
    confirm(page)


@screens("phone")
def test_assay_is_played_through_its_board(written, visit, inspect, screen):
    page = visit("/", screen, written[0])
    start(page, "assay", ["me", "bot:normal", "bot:normal"])
    while (match := settled(page))["status"] != "finished":
        press(page, page.locator("[data-card]").last)
        press(page, page.get_by_role("button", name="Raise the price"))
        expect(page.locator("#preview")).to_contain_text("The lot will be worth")
        if match["view"]["round"] == 2:
            inspect(page, "assay-middle")
        confirm(page)
    assert match["view"]["shown"][0]["price"] == 7
    expect(heading(page)).to_contain_text("win")
    inspect(page, "assay-end")
