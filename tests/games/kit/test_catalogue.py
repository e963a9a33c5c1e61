from importlib.metadata import EntryPoint, entry_points

from games.kit import catalogue


def test_a_plug_in_that_cannot_be_imported_is_named_and_left_out(monkeypatch, caplog):
    points = [EntryPoint("broken", "no_such_package:Game", "orelog.games"), *entry_points(group="orelog.games")]
    games = list(catalogue.installed())
    monkeypatch.setattr(catalogue, "entry_points", lambda group: points)
    assert list(catalogue.installed.__wrapped__()) == games
    assert "The game broken cannot be loaded" in caplog.text
