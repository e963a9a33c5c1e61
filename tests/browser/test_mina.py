import json
import time

from playwright.sync_api import expect

from games.mina.loans import price
from tests.support.api import eventually
from tests.support.pages import (
    centre,
    close_panel,
    confirm,
    draft,
    heading,
    match_of,
    open_panel,
    press,
    screens,
    send,
    settled,
    start,
)

ROCK = "<b>Rock</b>"
SMALL_SET = f"""
version = 1
extraction = 1
load = 3
risk_cards = [{{ name = "<i>Calm</i>", note = "<script>Nothing happens.</script>" }}]
asteroids = {{ "{ROCK}" = {{ risk = 4, opportunity = 6, resources = 9 }} }}
threats = {{ "'Doom'" = {{ opportunity = 3, cost = 30 }} }}
advances.Tent = {{ tree = "technology", line = "Camp", cost = 1, gives = {{ staying = 1 }} }}
advances.Drill = {{ tree = "technology", line = "Camp", cost = 9, gives = {{ extraction = 1 }} }}
"""
RICH_SET = """
version = 1
extraction = 10
load = 10
risk_cards = [{ name = "Calm" }]
advances.Tent = { tree = "technology", line = "Camp", cost = 12, gives = { detection = 1 } }
""" + "".join(f"asteroids.Rock{number} = {{ risk = 12, opportunity = 6, resources = 30 }}\n" for number in range(20))


def advance(page, name):
    return page.locator(f'[data-advance="{name}"]')


def play_defaults(page, *kinds):
    """For as long as the visitor is asked for these kinds of decision."""
    while (prompts := (match := match_of(page))["prompts"]) and prompts[0]["kind"] in kinds:
        send(page, "/moves", {"prompt": prompts[0]["id"], "action": prompts[0]["default"]})
    expect(page.locator("#table")).to_have_attribute("data-seq", str(match["seq"]))


def choose_order(page, label):
    open_panel(page, "orders")
    if page.locator("#order-list").get_attribute("open") is None:
        press(page, page.locator("#order-list summary"))
    page.get_by_label("Another order").select_option(label=label)
    press(page, page.locator("#give-order"))


def equip(page, kind):
    for _ in ("build", "launch"):
        draft(page, page.locator(f"#buy-{kind}"))


def offer(page, fee, share):
    for name, amount in (("Fee, RP", fee), ("Prestige", share)):
        page.locator("[data-own-module]").get_by_role("combobox", name=name).select_option(str(amount))
        expect(page.locator("#confirm")).to_be_enabled()
    return page.get_by_role("button", name="Offer your")


def action_of(answer):
    return json.loads(answer["receipt"]["signed"])["action"]


@screens("desktop")
def test_a_match_is_played_through_the_board_and_finished_by_standing_orders(visit, inspect, screen):
    page = visit("/", screen)
    start(page, "mina", ["me", "bot:normal", "bot:normal", "bot:easy"], seed="board")
    settled(page)
    inspect(page, "mina-start")

    draft(page, advance(page, "Closed-loop life support"))
    expect(page.locator("#explanation")).to_contain_text("Recycling water and air")
    draft(page, page.locator(".module.reserve.lit").first)
    page.reload()
    expect(page.locator("#total")).to_have_text("1 of 3 RP left")
    expect(page.locator("#buy-processing")).to_be_disabled()
    press(page, page.get_by_role("button", name="Remove: Fund Closed-loop"))
    expect(page.locator("#total")).to_contain_text("2 of 3 RP left, 1 of it grant")
    draft(page, page.locator(".module.hand.lit"))
    expect(page.locator("#draft")).to_contain_text("Normal bot gains 1 prestige for the pad.")
    confirm(page)
    for kind in ("cabin", "prospecting"):
        settled(page)
        equip(page, kind)
        confirm(page)

    while (prompt := settled(page)["prompts"][0])["kind"] == "investing":
        send(page, "/moves", {"prompt": prompt["id"], "action": {"type": "finish"}})
    page.locator("[data-asteroid].lit").first.press("Enter")
    mission = page.locator(".mission:visible").first
    press(page, mission)
    for words in ("▲ risk", "opportunity", "Cost"):
        expect(page.locator("#explanation")).to_contain_text(words)
    for words in ("% fail", "prestige"):
        expect(mission).to_contain_text(words)
    page.reload()
    expect(page.locator("#preview")).to_contain_text("chance of failure")
    assert action_of(confirm(page))["kind"] == "prospecting"

    settled(page)
    expect(page.locator("#report")).to_contain_text("Latest flights")
    open_panel(page, "orders")
    press(page, page.get_by_role("button", name="Budget only"))
    expect(page.get_by_role("button", name="Budget only")).to_have_attribute("aria-pressed", "true")
    choose_order(page, "Save up until I have 15 RP")
    expect(page.locator("#orders")).to_contain_text("You have saved 15 RP.")
    expect(page.locator("#log")).to_contain_text("By your standing order")
    close_panel(page)
    settled(page)
    draft(page, page.locator(".advance.lit").first)
    inspect(page, "mina-basket")
    open_panel(page, "orders")
    press(page, page.get_by_role("button", name="Ask me everything"))
    expect(page.get_by_role("button", name="Ask me everything")).to_have_attribute("aria-pressed", "true")
    close_panel(page)
    confirm(page)
    settled(page)
    press(page, page.locator("[data-asteroid].lit").last)
    press(page, page.locator(".mission:visible").last)
    inspect(page, "mina-mission")
    assert action_of(confirm(page))["kind"] == "capture"

    send(page, "/seats/0/orders", {"preset": "budget_only"})
    send(page, "/seats/0/orders", {"order": {"type": "save_up", "rp": 99}, "until": "match"})
    address = page.url
    page.goto("/games/mina/rules")  # or the page would redraw after each of some hundreds of moves
    inspect(page, "mina-rules")
    eventually(lambda: page.request.get(address.replace("/matches", "/api/v1/matches")).json()["result"], 120)
    page.goto(address)
    expect(page.locator("#act")).to_contain_text("reached 100 prestige")
    inspect(page, "mina-end")


def test_every_decision_is_made_on_the_board_until_the_match_is_won(visit):
    """Rich asteroids and harmless cards bring 100 prestige within a few turns."""
    page, missing, flown = visit(), ["cabin", "propulsion", "prospecting"], set()
    start(page, "mina", ["me", *["bot:easy"] * 3], seed="rich", components=RICH_SET)
    while (match := settled(page))["status"] != "finished":
        if match["prompts"][0]["kind"] == "launching":
            press(page, page.locator("[data-asteroid].lit").first)
            press(page, page.locator(".mission[data-kind]:visible").last)
            flown.add(action_of(confirm(page))["kind"])
        else:
            if missing:
                equip(page, missing.pop())
            confirm(page)
    assert flown == {"prospecting", "capture"}
    expect(heading(page)).to_have_text("You win")
    expect(page.locator("#act")).to_contain_text("You reached 100 prestige")


def test_a_ship_is_borrowed_at_the_price_shown_and_stays_on_while_earth_is_lost(visit, inspect):
    page = visit("/", "phone")
    start(page, "mina", ["me"] * 4, seed="loans", components=SMALL_SET, apocalypse=1)
    for name in ("Tent", "Drill"):
        draft(page, advance(page, name))
    draft(page, page.get_by_role("button", name="Pay 1").last)
    confirm(page)

    draft(page, advance(page, "Drill"))
    expect(page.locator("#draft")).to_contain_text("1 token free")
    press(page, page.get_by_role("button", name="Remove: Fund Drill"))
    expect(page.locator("#draft")).to_be_hidden()
    page.get_by_label("Add ESA's free RP").uncheck()
    draft(page, advance(page, "Drill"))
    expect(page.locator("#draft")).to_contain_text("Fund Drill: 1 RP.")
    press(page, page.get_by_role("button", name="Remove: Fund Drill"))
    expect(page.locator("#draft")).to_be_hidden()
    for kind, terms in (("cabin", (1, 0)), ("propulsion", (0, 1)), ("prospecting", None)):
        equip(page, kind)
        if terms:
            press(page, page.locator(f'.module.iss[aria-label*="{kind} module"]'))
            draft(page, page.get_by_role("button", name="Offer your"))
            offer(page, *terms)
            expect(page.locator("#draft")).to_contain_text(f"module for {price(*terms)} a mission")
        confirm(page)

    page.goto(page.url.partition("?")[0] + "?optional=3")
    expect(page.locator("#preview")).to_have_text("Set a price, then press Ask or Offer.")
    press(page, offer(page, 0, 0))
    expect(page.locator("#preview")).to_contain_text("Lend your prospecting module for nothing")
    confirm(page)
    play_defaults(page, "investing")

    press(page, page.locator("[data-asteroid]"))
    press(page, page.locator(".mission").first)
    expect(page.locator("#preview")).to_contain_text("Pay 2 RP, of which 1 in fees.")
    lending = next(prompt for prompt in match_of(page)["optional_prompts"] if prompt["seat"] == 1)
    send(page, "/moves", {"prompt": lending["id"], "action": {"type": "offer", "module": 5, "fee": 1, "share": 2}})
    expect(page.locator("#preview")).to_contain_text("not on offer at that price")
    expect(page.locator("#confirm")).to_be_disabled()
    press(page, page.locator("#module-5"))
    expect(page.locator("#preview")).to_contain_text("4 prestige, after 3 for lenders")
    inspect(page, "mina-loans")
    assert {"module": 5, "fee": 1, "share": 2} in action_of(confirm(page))["borrow"]

    expect(heading(page)).to_contain_text(f"Stay at {ROCK}, or return?")
    expect(page.locator("#report")).to_contain_text("<script>Nothing happens.</script>")
    press(page, page.locator("#stay"))
    confirm(page)
    draft(page, page.locator(".threat"))
    draft(page, page.get_by_role("group", name="Save Earth from 'Doom'").get_by_role("button").last)
    expect(page.locator(".threat")).to_contain_text("lacks 26")
    inspect(page, "mina-threat")
    confirm(page)
    play_defaults(page, "investing")
    press(page, page.locator("#return"))
    confirm(page)
    play_defaults(page, "investing", "launching")
    expect(heading(page)).to_have_text("Nobody wins")
    assert match_of(page)["result"]["scores"] == [3 + 4, 2, 4 + 1, 0]


def test_a_bot_is_asked_for_a_module_and_the_ship_flies_on_the_agreed_terms(visit, inspect):
    page = visit("/", "phone")
    start(page, "mina", ["me", *["bot:easy"] * 3], seed="terms", components=SMALL_SET)
    for kind in ("propulsion", "cabin"):
        settled(page)
        equip(page, kind)
        confirm(page)
    settled(page)
    press(page, page.locator("#lending summary"))
    row = page.locator("[data-terms=ask-prospecting]")
    draft(page, page.locator("#ask-prospecting"))
    row.get_by_role("combobox", name="Fee, RP").select_option("0")
    row.get_by_role("combobox", name="Prestige").select_option("1")
    expect(page.locator("#draft")).to_contain_text("for a prospecting module, for 1 prestige")
    inspect(page, "mina-ask")
    confirm(page)
    expect(page.locator("#log")).to_contain_text("to lend")
    settled(page)
    press(page, page.locator("[data-asteroid]"))
    press(page, page.locator(".mission").first)
    press(page, page.get_by_role("button", name="for 1 prestige"))
    inspect(page, "mina-borrow")
    assert [(each["fee"], each["share"]) for each in action_of(confirm(page))["borrow"]] == [(0, 1)]


def test_an_owner_is_shown_a_proposal_and_accepts_it_in_the_basket(visit, inspect):
    page = visit("/", "phone")
    start(page, "mina", ["me"] * 4, components=SMALL_SET)
    equip(page, "cabin")
    confirm(page)
    press(page, page.locator("#lending summary"))
    draft(page, page.locator("#ask-cabin"))
    for _ in range(3):
        confirm(page)
    expect(page.locator(".reply")).to_contain_text("asks for your cabin module for 1 RP")
    inspect(page, "mina-reply")
    draft(page, page.get_by_role("button", name="Accept"))
    confirm(page)
    assert [each["answer"] for each in match_of(page)["view"]["proposals"]] == ["accepted"]


def test_a_double_tap_on_a_module_builds_it_and_does_not_launch_it(visit):
    page = visit("/", "phone")
    start(page, "mina", ["me"] * 4)
    page.locator("#confirm:enabled").wait_for()
    spot = centre(page.locator(".module.reserve.lit").first)
    touch = page.context.new_cdp_session(page)
    now = time.time()
    for delay in (0, 0.2):  # the taps carry their own times, so a slow machine cannot part them
        for kind, points in (("touchStart", [{"x": spot[0], "y": spot[1]}]), ("touchEnd", [])):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + delay})
        expect(page.locator(".module.hand.lit")).to_have_count(1)
    confirm(page)
    expect(page.locator(".module.hand")).to_have_count(1)
    expect(page.locator(".module.iss")).to_have_count(0)


def test_an_order_to_save_up_waits_for_the_basket(visit):
    page = visit()
    start(page, "mina", ["me", *["bot:easy"] * 3], seed="saving")
    settled(page)
    draft(page, page.locator("#buy-cabin"))
    choose_order(page, "Save up until I have 8 RP")
    expect(page.locator("#orders")).to_contain_text("starts when you confirm your basket")
    confirm(page)
    expect(page.locator("#orders")).to_contain_text("You have saved 8 RP.")
    expect(page.locator(".module.hand.seat-0")).to_have_count(1)


def test_several_offers_made_out_of_turn_are_all_sent(visit):
    page = visit()
    start(page, "mina", ["me"] * 4, components=SMALL_SET)
    for kind in ("propulsion", "cabin"):
        equip(page, kind)
        confirm(page)
        for _ in range(3):
            confirm(page)
    page.goto(page.url.partition("?")[0] + "?optional=0")
    press(page, page.locator("#offer-0"))
    press(page, page.locator("#offer-5"))
    page.locator("#fee-0").select_option("4")
    press(page, page.locator("#confirm"))
    expect(page.locator(".module .price")).to_have_text(["4", "1"])


def test_skip_can_be_tapped_while_a_notice_waits_behind_the_playback(visit):
    page = visit("/", "phone", watching=True)
    start(page, "mina", ["me", *["bot:normal"] * 3], seed="skip")
    press(page, page.locator("#hint"))
    expect(page.locator("#notices .notice")).to_be_visible()
    # All in one script: between two, an update from the server could settle the table and take the class off again.
    tapped = page.evaluate("""() => {
        document.getElementById("table").classList.add("playing");
        const { x, y, width, height } = document.getElementById("skip").getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2).closest("button")?.id;
    }""")
    assert tapped == "skip"
