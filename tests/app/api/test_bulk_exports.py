"""`GET /exports`, and the table of decisions that is made from it."""

import gzip
import json

import duckdb
import pandas as pd
import pytest
from click.testing import CliRunner
from freezegun import freeze_time

from app.cli import main
from events.cold.errors import ColdAway
from events.files import export
from projections.lists import listings
from tests.support.api import finish
from tests.support.cold import is_cold, move_all


@pytest.fixture
def played(ana, ben, work, service, monkeypatch):
    """The ids of four finished public matches, oldest first, among others that are not to be had."""
    monkeypatch.setattr(listings, "PAGE", 1)

    def tally(caller, time, visibility="public"):
        with freeze_time(time):
            return finish(caller.create("tally", ["me", "me"], options={"moves": 2}, visibility=visibility), [caller])

    first, *tied = (tally(*each)["id"] for each in [(ana, "2026-03-01"), *[(ben, "2026-03-02T23:59")] * 2])
    for visibility in ("private", "unlisted"):
        tally(ana, "2026-03-02", visibility)
    ana.create("tally", ["me", "me"], visibility="public")
    ana.at_table(ana.create("tally", ["me", "open"], visibility="public"), "cancel").ok()
    last = finish(ana.create("assay", ["me", "bot:normal"], visibility="public"), [ana], work)
    service.projector.project_changes()
    return [first, *sorted(tied), last["id"]]


def ids_in(answer):
    assert answer.status == 200, answer.body
    return [export.read(each).stream for each in export.split(answer.body.splitlines(keepends=True))]


def test_it_is_filtered_and_resumed(played, stranger, ana):
    wanted = {
        "": played,
        "game=assay": played[3:],
        "player=ben": played[1:3],
        f"player={ana.id}&game=tally": played[:1],
        "since=2026-03-02&until=2026-03-02": played[1:3],
        "until=2026-03-02T23:59Z": played[:1],
        "since=2026-03-03T01:00+02:00&limit=1": played[1:2],
        f"after={played[1]}": played[2:],
        "until=2020-01-01": [],
    }
    assert {query: ids_in(stranger.get(f"/exports?{query}")) for query in wanted} == wanted
    assert ids_in(ana.get("/exports?player=Ana")) == [played[0], played[3]]


@pytest.mark.parametrize(
    ("query", "status", "said"),
    [
        ("game=chess", 422, "No game called 'chess'"),
        ("player=Nobody", 404, "Nobody here"),
        ("since=1/3/2026", 422, "since: Must be a date"),
        ("until=9999-12-31", 422, "until: Must be a date"),
        ("games=tally", 422, "games: There is no such filter"),
        ("after=nothing", 422, "not the id of a finished public match"),
    ],
)
def test_a_bad_filter_is_named(query, status, said, stranger):
    assert said in stranger.get(f"/exports?{query}").refused(status)


def test_cold_matches_are_the_same_bytes_and_stay_cold(played, stranger, service):
    each_alone = b"".join(stranger.export({"id": each}) for each in played)
    move_all(service)
    packed = stranger.send("GET", "/exports", headers={"Accept-Encoding": "gzip"})
    assert stranger.get("/exports").body == gzip.decompress(packed.body) == each_alone
    assert all(is_cold(service, {"id": each}) for each in played)


def decide(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_a_damaged_match_is_noted_and_the_others_come(played, stranger, service, tmp_path):
    move_all(service)
    (service.cold_store.folder / service.log.cold.pointer(played[1]).name).write_bytes(b"spoilt")
    (file := tmp_path / "all.jsonl").write_bytes(stranger.get("/exports").body)
    ran = decide("decisions", file, "-o", tmp_path / "table.csv")
    assert (ran.exit_code, f"left match {played[1]} out" in ran.stderr) == (1, True)
    assert set(pd.read_csv(tmp_path / "table.csv")["match"]) == set(played) - {played[1]}


def test_a_store_that_goes_away_never_passes_for_the_end(played, stranger, service, monkeypatch):
    lines = service.log.lines

    def failing(stream, **rest):
        if stream == played[2]:
            raise ColdAway("gone")
        return lines(stream, **rest)

    monkeypatch.setattr(service.log, "lines", failing)
    with pytest.raises(ColdAway):
        stranger.get("/exports")
    stranger.get(f"/exports?after={played[1]}").refused(503)


def test_verify_checks_each_of_them(played, stranger, tmp_path):
    (file := tmp_path / "all.jsonl").write_bytes(data := stranger.get("/exports").body)
    assert "hold in all 4 matches" in decide("verify", file).stdout
    file.write_bytes(data.replace(b'"price":0', b'"price":1', 1))
    ran = decide("verify", file)
    assert (ran.exit_code, "Export 4 of 4: Event" in ran.stdout) == (1, True)


@pytest.mark.parametrize("name", ["table.csv", "table.jsonl", "table.csv.gz", "table.jsonl.gz"])
def test_pandas_and_duckdb_open_the_decisions(name, played, stranger, ana, tmp_path):
    (file := tmp_path / "all.jsonl").write_bytes(stranger.get("/exports").body)
    assert "16 decisions of 4 matches" in decide("decisions", file, file, "-o", tmp_path / name).stdout
    table = pd.read_csv(tmp_path / name) if "csv" in name else pd.read_json(tmp_path / name, lines=True)
    result = ana.see({"id": played[3]})["result"]
    own = table[(table.game == "assay") & (table.player == ana.id)]
    assert (list(own.won), set(own.score), set(own.made_by)) == ([0 in result["winners"]] * 5, {0}, {"player"})
    for view, action in zip(map(json.loads, own["view"]), map(json.loads, own.action), strict=True):
        assert (action["card"] in view["hands"][0], set(view["hands"][1]), view["bids"]) == (True, {None}, [None] * 2)
    query = f"SELECT count(*), sum((action::JSON->>'price')::INT) FROM '{tmp_path / name}' WHERE player = '{ana.id}'"
    assert duckdb.sql(query).fetchall() == [(7, 0)]


def test_undone_moves_are_no_decisions_and_nothing_is_overwritten_in_vain(ana, tmp_path):
    match = ana.create("tally", ["me", "me"], options={"moves": 2})
    ana.move(match, {"type": "mark", "cell": 9}).ok()
    ana.undo(match, match["seq"]).ok()
    (file := tmp_path / "one.jsonl").write_bytes(ana.export(finish(match, [ana])))
    decide("decisions", tmp_path, "-o", table := tmp_path / "table.csv")
    assert list(pd.read_csv(table).action) == ['{"type":"mark","cell":0}'] * 2
    (junk := tmp_path / "junk").write_text("hello")
    assert "No move was found" in decide("decisions", junk, "-o", table).stderr
    assert "one of the files to read" in decide("decisions", file, "-o", file).stderr
    assert len(pd.read_csv(table)) == 2
