"""One suite for every installed game, seat count and option."""

import pytest

from games.kit.catalogue import installed
from games.kit.conformance import check_lesson, check_match, option_variants
from games.kit.offline.playout import play_out
from games.kit.rules.parts import Ask
from games.kit.teaching.chapters import read_chapters
from games.kit.teaching.checks import asks_in


def cases():
    for game in installed().values():
        counts = list(game.seat_counts)
        for seats in counts:
            yield pytest.param(game, seats, {}, id=f"{game.id}-{seats}")
        for index, options in enumerate(list(option_variants(game))[1:]):
            yield pytest.param(game, counts[index % len(counts)], options, id=f"{game.id}-{options}")
        for seats in counts[:2] if game.fair_option_names else ():
            yield pytest.param(game, seats, game.fair_options(seats), id=f"{game.id}-{seats}-fair")


def mixed_bots(game, seats):
    names = [name for name in game.bots if name != "hard" and (seats > 2 or name != game.automaton)]
    return [names[(seats + seat) % len(names)] for seat in range(seats)]


@pytest.mark.parametrize(("game", "seats", "options"), list(cases()))
def test_the_game_conforms(game, seats, options):
    check_match(game, mixed_bots(game, seats), options, seed=f"{seats}{options}", every=seats)


@pytest.mark.parametrize("game", [game for game in installed().values() if game.automaton], ids=lambda game: game.id)
def test_solo_play_against_the_automaton_conforms(game):
    check_match(game, ["normal", game.automaton, game.automaton], {}, seed="solo")


@pytest.mark.parametrize("game", installed().values(), ids=list(installed()))
def test_the_game_teaches_itself(game):
    assert game.goal.count(". ") == 2
    assert (game.folder / "rules.md").read_text().startswith(f"# {game.name}")
    assert len({name[0] for name in game.seat_names}) == game.seat_counts[-1]


@pytest.mark.parametrize("game", installed().values(), ids=list(installed()))
def test_the_lesson_plays_with_its_wrong_moves_and_covers_every_kind_of_decision(game):
    check_lesson(game)
    chapters, package = read_chapters(game), type(game).__module__
    asks = {kind.wire_name() for kind in leaves(Ask) if f"{kind.__module__}.".startswith(f"{package}.")}
    assert {kind for each in chapters for kind in asks_in(game, each)} == asks
    assert {kind for each in chapters for kind in each.teaches} == asks
    assert any(step.takes_orders for each in chapters for step in each.steps) == bool(game.codec.order_kinds)
    assert all(any(step.mistakes for step in each.steps) for each in chapters)


def leaves(kind):
    return [leaf for each in kind.__subclasses__() for leaf in leaves(each)] or [kind]


@pytest.mark.parametrize("game", installed().values(), ids=list(installed()))
def test_random_play_ends(game):
    for seats in game.seat_counts:
        *_, last = play_out(game, game.open(seats, {}), ["random"] * seats, "random")
        assert len(last.position.result.ranks) == seats


@pytest.mark.parametrize(
    ("game", "recipe"),
    [pytest.param(game, name, id=f"{game.id}-{name}") for game in installed().values() for name in game.recipes],
)
def test_a_recipe_plays_a_whole_match_by_the_rules(game, recipe):
    seats = max(2, game.seat_counts[0])
    *_, last = play_out(game, game.open(seats, {}), [game.recipes[recipe]] * seats, "recipe")
    assert len(last.position.result.ranks) == seats
