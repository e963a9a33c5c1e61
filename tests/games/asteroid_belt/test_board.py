import math

import pytest

from app.pages.table.parts import frame_of
from games.asteroid_belt.hazards import Died, Exploded
from games.kit import Scene
from tests.support.games.asteroid_belt import AZURE, GAME, HOT, RUBY, Belt, rock
from tests.support.games.table import Loaded, Sitting


def board_of(belt):
    return GAME.board(Scene(GAME.view(belt.state, []), belt.agenda))


@pytest.mark.parametrize(
    ("asteroid", "words"),
    [
        (rock("Ore", 2, "iron", HOT), "Ore: 2 layers. Hot this round and next: if open then, it may explode and kill."),
        (rock("Ore", 0, "uranium"), "Ore: open uranium. Hot in 4 rounds: open uranium explodes and kills."),
        (rock("Ore", 0, "ice"), "Ore: open ice. Hot in 4 rounds: open ice boils away."),
        (rock("Ore", 0, "iron"), "Ore: open iron. Heat does it no harm."),
    ],
)
def test_an_asteroid_says_what_the_sun_can_do_to_it(asteroid, words):
    assert board_of(Belt(asteroid)).explain("Ore") == words


def test_each_dead_settler_leaves_a_wreck_on_the_map_and_clear_of_the_asteroids():
    belt = Sitting(GAME.open(6, {}), Loaded())
    belt.run()
    Died(tuple(range(6))).apply(belt.state)
    board = board_of(belt)
    left, top, width, height = board.bounds
    places = {(x, y) for x, y, _ in board.wrecks()}
    assert len(places) == 6
    for x, y in places:
        assert left < x < left + width
        assert top < y < top + height
        assert all(math.hypot(site.x - x, site.y - y) > 90 for site in board.sites.values())


def test_the_board_can_be_drawn_between_a_blast_and_its_deaths(application):
    belt = Belt(rock("Ore", 1, "uranium"), storm=4).until(2)
    belt.put(RUBY, "Ore", iron=3, ice=3).put(AZURE, carbon=3, uranium=3)
    Exploded("Ore").apply(belt.state)
    with application.test_request_context():
        frame = frame_of(GAME, Scene(belt.view, belt.agenda, [RUBY], in_motion=True), 2)
    assert "seat-0 wreck" in frame.board


def test_nobody_is_a_wreck_before_play_has_begun():
    opening = GAME.open(2, {})
    assert list(GAME.board(Scene(GAME.view(opening.state, []), opening.agenda)).wrecks()) == []
