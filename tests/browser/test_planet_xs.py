import json
from random import Random

from playwright.sync_api import expect

from games.kit.catalogue import find
from tests.support.pages import (
    centre,
    close_panel,
    confirm,
    drag,
    heading,
    is_phone,
    match_of,
    open_panel,
    press,
    screens,
    send,
    settled,
    start,
)

SMALLEST = {"width": 360, "height": 640}
# Notes each mark and each moving piece as playback shows it.
WATCH = """() => {
    window.shown = [];
    const look = (each) => each.querySelector(".crew, .cube, .screen, .rolled")?.classList[0] ?? each.classList[1];
    new MutationObserver(() => {
        for (const each of document.getElementById("motion").children) shown.push(look(each));
    }).observe(document.getElementById("motion"), { childList: true });
}"""


def place(page, name):
    return page.locator(f'#planet [data-place="{name}"] .pad')


def offer(prompt, name):
    return next(field for field in prompt["question"]["fields"] if field["name"] == name)


def sent(page):
    """Confirms, and returns the action that the server received."""
    return json.loads(confirm(page)["receipt"]["signed"])["action"]


def tap_the_middle(page, target):
    """Presses whatever lies on top there."""
    (page.touchscreen.tap if is_phone(page) else page.mouse.click)(*centre(target))


def plan(page, match, rng):
    """Raids Bravo from three sides, looks for cards, and mines with the rest."""
    crew, mines = offer(match["prompts"][0], "crew"), match["view"]["mines"]
    wishes = ["camp", "Bravo-N", "Bravo-E", "Bravo-S"] * (match["view"]["round"] > 1)
    wishes += [mine for mine in sorted(mines, key=lambda mine: -mines[mine]) for _ in range(2)]
    for name in [name for name in wishes if name in crew["limits"]][: crew["total"]]:
        press(page, place(page, name))


def point(page, match, rng):
    """Plays a card if one is lit, following the lit targets to the end."""
    lit = page.locator(".offered:visible:not([aria-pressed=true]):not(#pass)")
    while (cards := page.locator(".hand .offered")).count() and not page.locator(".hand [aria-pressed=true]").count():
        press(page, cards.first)
    while page.locator("#confirm").is_disabled():
        press(page, lit.and_(page.locator(":not(.hand *)")).first)


def deposit(page, match, rng):
    if page.locator("[data-row].open").count():
        press(page, page.locator("#show-map"))
        expect(page.locator("#own-base")).to_be_hidden()
        press(page, page.locator("[data-cargo]").last)
        press(page, page.locator("[data-row].open").last)
    if page.locator("[data-door]").count():
        press(page, page.locator("[data-door]").first)


def lose(page, match, rng):
    places = offer(match["prompts"][0], "places")
    for name in places["items"][: places["min"]]:
        press(page, place(page, name))


def press_an_offer(page, match, rng):
    press(page, page.locator("[data-action]").first)


WAYS = {
    "choose_resources": press_an_offer,
    "planning": plan,
    "window": point,
    "pick_combat": point,
    "choose_casualties": lose,
    "choose_loot": press_an_offer,
    "depositing": deposit,
}


@screens("desktop")
def test_a_match_is_played_through_the_board_and_then_with_a_preset(visit, inspect, screen):
    rng, met, played = Random(1), set(), set()
    page = visit("/", screen)
    if is_phone(page):
        page.set_viewport_size(SMALLEST)
    start(page, "planet-xs", ["me", "bot:normal", "bot:deck"], seed="board")
    while (match := settled(page))["status"] != "finished":
        prompt = match["prompts"][0]
        if met == set(WAYS) and prompt["kind"] == "planning" and "preset" not in played:
            open_panel(page, "orders")
            press(page, page.get_by_role("button", name="Plan only"))
            expect(page.get_by_role("button", name="Plan only")).to_have_attribute("aria-pressed", "true")
            close_panel(page)
            played.add("preset")
        elif "preset" in played:
            assert prompt["kind"] in ("planning", "choose_resources")
            expect(page.locator("#log")).to_contain_text("By your standing order")
            if not is_phone(page):  # the phone plays these last rounds by hand
                send(page, "/resign", {})
                continue
        if (decline := page.locator("#notices").get_by_role("button", name="No", exact=True)).is_visible():
            press(page, decline)  # the offer of standing orders lies over the camp
        WAYS[prompt["kind"]](page, match, rng)
        name = "roll" if prompt["text"].startswith("Fight at") else prompt["kind"]
        if name not in played:
            inspect(page, f"xs-{name}")
            assert page.locator("#act").evaluate("act => act.scrollHeight - act.clientHeight") <= 1, name
        action = sent(page)
        met.add(prompt["kind"])
        played |= {name, action.get("card")}
    assert "preset" in played
    assert len(played & set(find("planet-xs").standard_components.action_cards)) >= 3
    expect(page.locator("#call .verdict")).to_contain_text("win")
    inspect(page, "xs-end")


@screens("phone")
def test_a_plan_is_dragged_kept_and_changed_until_the_last_is_in(visit, inspect, screen):
    page = visit("/", screen)
    start(page, "planet-xs", ["me", "open", "bot:easy", "bot:normal", "bot:deck", "bot:easy"], seed="six")
    friend = visit(page.locator("#invitation").input_value())
    friend.get_by_role("button", name="Take a seat").click()
    expect(heading(page)).to_have_text("Choose this round's resource card")
    press(page, page.locator("[data-action]").last)
    confirm(page)
    expect(heading(page)).to_have_text("Plan round 1")
    inspect(page, "xs-start")

    first, second = list(offer(match_of(page)["prompts"][0], "crew")["limits"])[:2]
    for _ in range(2):
        drag(page, centre(page.locator("#reserve circle").first), centre(place(page, first)))
    drag(page, centre(page.locator(f'[data-planned="{first}"]')), centre(place(page, second)))
    page.reload()
    expect(page.locator("#preview")).to_contain_text("3 crew stay idle")
    assert sent(page)["crew"] == {first: 1, second: 1}

    expect(page.locator("#sealed")).to_be_visible()
    drag(page, centre(page.locator(f'[data-planned="{first}"]')), centre(page.locator("#reserve .pad")))
    page.locator(f'[data-place="{second}"]').press("Enter")
    assert sent(page)["crew"] == {second: 2}

    open_panel(page, "orders")
    press(page, page.get_by_role("button", name="Key moments"))
    press(page, page.get_by_text("Your 13 orders"))
    page.get_by_label("Another order").select_option(label="First attack Bravo")
    press(page, page.get_by_role("button", name="Add"))
    expect(page.locator("#orders li", has_text="against Bravo first")).to_be_visible()
    press(page, page.get_by_role("button", name="Revoke: Take the most valuable loot"))
    expect(page.get_by_text("Your 12 orders")).to_be_visible()
    inspect(page, "xs-orders")

    close_panel(page)

    press(friend, place(friend, second))
    confirm(friend)
    expect(page.locator("#report .plans li").first).to_have_text(f"You: 2 at {second}")
    inspect(page, "xs-six")
    open_panel(page, "report")
    inspect(page, "xs-report")


def start_planning(page, seats):
    start(page, "planet-xs", seats, seed="board")
    if settled(page)["prompts"][0]["kind"] == "choose_resources":
        press(page, page.locator("[data-action]").first)
        confirm(page)
    expect(heading(page)).to_have_text("Plan round 1")


@screens("phone")
def test_each_tap_on_your_base_adds_a_defender(visit, screen):
    page = visit("/", screen)
    start_planning(page, ["me", "bot:deck"])
    for number in "123":
        tap_the_middle(page, place(page, "defend"))
        expect(page.locator("[data-planned=defend] text")).to_have_text(number)
    press(page, page.locator("#take-back"))
    assert sent(page)["crew"] == {"defend": 2}


def test_a_tap_beside_a_place_sends_crew_there(visit):
    page = visit("/", "phone")
    start_planning(page, ["me", "bot:deck"])
    facing = place(page, "Bravo-W").bounding_box()
    page.touchscreen.tap(facing["x"] - 10, facing["y"])
    mountains = page.locator(".zone:not(.overrun):has(.wilds)").last
    mine = mountains.get_attribute("data-zone")
    tap_the_middle(page, mountains.locator(".wilds"))
    own = place(page, "Alpha-W").bounding_box()
    page.touchscreen.tap(own["x"] - 10, own["y"])
    assert sent(page)["crew"] == {"Bravo-W": 1, mine: 1, "defend": 1}


def test_a_changed_plan_is_not_shown_as_sealed(visit):
    page = visit("/", "phone")
    start(page, "planet-xs", ["me", "open", "bot:easy", "bot:normal", "bot:deck", "bot:easy"], seed="six")
    visit(page.locator("#invitation").input_value()).get_by_role("button", name="Take a seat").click()
    press(page, page.locator("[data-action]").last)
    confirm(page)
    press(page, place(page, "defend"))
    confirm(page)
    piece = page.locator("[data-planned=defend] circle").last
    expect(piece).to_have_css("stroke-dasharray", "none")

    tap_the_middle(page, piece)
    for _ in ("as changed", "as reloaded"):
        expect(page.locator("#restore-plan")).to_be_visible()
        expect(page.locator("#sealed")).to_be_hidden()
        expect(piece).not_to_have_css("stroke-dasharray", "none")
        page.reload()

    press(page, page.locator("#restore-plan"))
    expect(page.locator("#sealed")).to_be_visible()
    expect(page.locator("[data-planned=defend] text")).to_have_text("1")
    expect(page.locator("#confirm")).to_be_disabled()


def test_a_round_is_played_out_on_the_board(visit):
    page = visit("/", "phone", watching=True)
    start_planning(page, ["me", "bot:deck", "bot:deck"])
    plan(page, match_of(page), None)
    page.evaluate(WATCH)
    confirm(page)
    if settled(page)["prompts"][0]["kind"] == "pick_combat":
        page.locator("#table.playing").wait_for(state="detached")
        point(page, None, None)
        confirm(page)
    page.wait_for_function("() => shown.includes('rolled')")
    shown = page.evaluate("shown")
    assert shown.index("screen") < shown.index("crew") < shown.index("rolled")


@screens("phone")
def test_a_solo_level_is_chosen_on_the_form_and_explained_in_the_rules(visit, inspect, screen):
    page = visit("/games/planet-xs/rules", screen)
    page.get_by_role("heading", name="Solo levels").evaluate("heading => heading.scrollIntoView()")
    inspect(page, "xs-levels")

    page = visit("/games/planet-xs/new", screen)
    for seat in (1, 2):
        page.locator("select[name=seat]").nth(seat).select_option(label="The rulebook's AI")
    page.get_by_label("Solo level").select_option(label="Hard")
    inspect(page, "xs-form")
    page.get_by_role("button", name="Start the match").click()
    expect(heading(page)).to_have_text("Plan round 1")
    view = match_of(page)["view"]
    assert (view["options"]["solo_level"], view["automated"]) == ("hard", [1, 2])
