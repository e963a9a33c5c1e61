"""A roster's encoding in the preview, and names that read from the right."""

from playwright.sync_api import expect

from tests.support.api import Caller, eventually
from tests.support.pages import press, signed_in
from tests.support.tournaments import Hosted

NAME = "דוד כהן"
# The name must be alone in an element that isolates it, or be fenced off in its text.
DISTURBING = """(name) => {
    const found = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const isInline = (style) => style.display === "inline" && style.unicodeBidi !== "isolate";
    while (walker.nextNode()) {
        let box = walker.currentNode.parentElement;
        const bare = walker.currentNode.data.replace(/\\u2068.*?\\u2069/g, "");
        if (!bare.includes(name) || box.matches("script")) continue;
        while (isInline(getComputedStyle(box))) box = box.parentElement;
        if (box.textContent.trim() !== name) found.push(box.outerHTML.slice(0, 300));
    }
    return found;
}"""


def test_the_preview_names_the_encoding_and_takes_another(server, visit, inspect):
    event = Hosted(Caller(server.url).register("Roster keeper"), start=False)
    page = signed_in(visit, "Roster keeper")
    page.goto(f"{event.path}/manage")
    for name, encoding in [("Łukasz Dvořák", "cp1250"), ("José García", "mac-roman")]:
        data = f"Name;Rating\r\n{name};1800\r\n".encode(encoding)
        page.locator("#roster [type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": data})
        expect(page.locator("#roster-problems")).to_contain_text("choose another encoding")
        if encoding == "cp1250":
            expect(page.get_by_label("The file's encoding")).to_have_value(encoding)
            inspect(page, "roster-encoding")
        else:
            expect(page.locator("#roster tbody")).to_contain_text("Jos")
            page.get_by_label("The file's encoding").select_option(encoding)
        expect(page.locator("#roster tbody")).to_contain_text(name)
    with page.expect_navigation():  # Chromium can hang if it is closed as the page begins to reload
        press(page, page.get_by_role("button", name="Invite them"))
    assert event.get("invitations").ok()["items"][0]["name"] == "José García"


def test_a_name_that_reads_from_the_right_disturbs_no_text(server, visit):
    ana, david = Caller(server.url).register("Reader"), Caller(server.url).register(f"{NAME}\u200e")
    event = Hosted(ana, [ana, david], format="round_robin", cycles=2, rated=True)
    match = eventually(lambda: ana.get("/me/matches").ok()["items"])[0]
    david.at_table(match, "messages", text="Hello @Reader").ok()
    ana.at_table(match, "resign").ok()
    challenge, other = ana.create("tally", ["me", f"player:{NAME}"]), david.create("tally", ["me", "player:Reader"])
    eventually(lambda: len(event.see()["rounds"]) == 2)
    page, found = signed_in(visit, "Reader"), {}
    here = f"/matches/{match['id']}"
    paths = ["/", "/members", "/notifications", f"/players/{david.id}", here, f"{here}/review", f"{here}/audit"]
    paths += [f"/matches/{challenge['id']}", f"/matches/{other['id']}", "/games/tally/ratings"]
    for path in paths + [event.path + each for each in ("", "/rounds", "/log", "/manage", "/entrants/2")]:
        assert page.goto(path).ok, path
        found[path] = page.evaluate(DISTURBING, NAME)
    assert {path: each for path, each in found.items() if each} == {}
