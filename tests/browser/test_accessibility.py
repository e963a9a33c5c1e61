"""Inspects the lists, the account pages and the records of a tournament on both screens."""

from playwright.sync_api import expect

from tests.support.api import Caller, eventually
from tests.support.pages import press, screens
from tests.support.people import PASSWORD
from tests.support.server import orelog
from tests.support.tournaments import Hosted

PUBLIC = {
    "home": "/",
    "lobby": "/lobby",
    "tournaments": "/tournaments",
    "ratings": "/games/tally/ratings",
    "import": "/import",
    "forgotten": "/reset",
    "sign-up": "/sign-up",
    "sign-in": "/sign-in",
}


@screens("phone")
def test_the_lists_the_account_pages_a_tournaments_record_and_the_api_docs(server, visit, inspect, screen, tmp_path):
    olga = Caller(server.url).register(name := f"Reader on a {screen}")
    event = Hosted(olga, bots=["random"] * 2, rounds=1)
    page = visit("/api/v1/docs", screen)
    expect(page.get_by_text("Guests and accounts")).to_be_visible()
    inspect(page, "api-docs")

    def inspect_all(paths):
        for kind, path in paths.items():
            page.goto(path)
            inspect(page, kind)

    inspect_all(PUBLIC)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, page.get_by_role("button", name="Sign in"))
    expect(page.locator("#inbox")).to_contain_text("Your tournaments")
    inspect_all(
        {
            "settings": "/settings",
            "notices": "/settings/notices",
            "blocks": "/settings/blocks",
            "profile": f"/players/{olga.id}",
        }
    )

    eventually(lambda: event.see()["status"] == "finished")
    tabs = {"standings": "", "rounds": "/rounds", "log": "/log", "entrant": "/entrants/1"}
    inspect_all({f"tournament-{kind}": event.path + path for kind, path in tabs.items()})

    archive, report = tmp_path / "archive.zip", tmp_path / "report.html"
    archive.write_bytes(event.archive())
    assert orelog("verify", archive, "--report", report).returncode == 0
    page.goto(report.as_uri())
    expect(page.locator("#stage")).to_be_visible()
    inspect(page, "tournament-report")
