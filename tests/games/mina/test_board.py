"""What the board, the dock and the cues show."""

import pytest

from games.kit import Scene, clone
from games.kit.motion.cues import Appear, Burst, Caption, Contest, Flip, Fly, Move, Say, standing
from games.mina import legend
from games.mina.actions import Build, BuildPad, Finish, Fund, Orbit
from games.mina.advice import advice
from games.mina.investment import Investing
from games.mina.state import ESA, NASA, RUSSIA
from tests.support.games.mina import GAME, STOP, Space

RESCUE = "Save Earth from Doom"


@pytest.fixture
def draw(application):
    def draw(macro, scene):
        with application.test_request_context():
            return str(getattr(application.jinja_env.get_template("mina/board.html").module, macro)(GAME.board(scene)))

    return draw


def cues_of(space, play):
    """Returns the cues of the facts that `play` records."""
    state, earlier, found = clone(space.state), len(space.table.facts), []
    play(space)
    for fact in space.table.facts[earlier:]:
        before = clone(state)
        fact.apply(state)
        if motion := GAME.motions.by_kind.get(type(fact)):
            found += motion.cues(fact, before, state)
    return found


def only(kind, cues):
    return [cue for cue in cues if isinstance(cue, kind)]


def spent(seat, cues):
    return [cue.text for cue in only(Fly, cues) if cue.start == standing(seat)]


@pytest.mark.parametrize(("turns", "paid", "warns"), [(1, 8, True), (1, 9, False), (2, 8, False)])
def test_the_last_turn_to_pay_for_a_rescue_is_warned_of(draw, turns, paid, warns):
    space = Space().threat(opportunity=turns).having(rp=[20] * 4).invest(NASA, Fund(RESCUE, paid))
    warning = "Warning: with 1 RP unpaid, Doom will hit Earth this turn, and everyone loses."
    assert (warning in space.ask.preview(space.state, NASA, Finish())) == warns
    assert (space.ask.text(space.state, NASA) == "Last turn to stop Doom") == warns
    for seat in (NASA, None):
        assert (warning in draw("controls", Scene(space.state, space.agenda, (NASA,), seat))) == warns
    assert "Warning" not in advice(space.state, space.ask, NASA, Finish()).text


def test_each_rescue_is_named_ahead_of_the_shop(draw):
    space = Space().threat().threat("Gloom", opportunity=3).having(rp=[5] * 4)
    controls = draw("controls", Scene(space.state, (Investing(NASA),), (NASA,), NASA))
    assert controls.index("<b>Doom</b>") < controls.index("<b>Gloom</b>") < controls.index('class="shop"')


def test_a_payment_arrives_before_its_box_changes(draw):
    space = Space().threat().having(rp=[5] * 4)
    move, flip = cues_of(space, lambda space: space.invest(NASA, Fund(RESCUE, 2)))
    assert (move, type(flip), flip.delay > 0) == (Move("payment=0", start=standing(NASA)), Flip, True)
    assert "−2 RP" in draw("picture", Scene(space.state, (STOP,), recent=space.table.facts, in_motion=True))
    assert "−2 RP" not in draw("picture", Scene(space.state, (STOP,), recent=space.table.facts))


def test_every_purchase_leaves_its_payer_as_a_loss():
    basket = Build("processing"), Orbit("processing", RUSSIA), BuildPad()
    cues = cues_of(Space().having(rp=[9] * 4), lambda space: space.invest(NASA, *basket))
    assert spent(NASA, cues) == ["−3 RP", "−1 RP", "−5 RP"]


@pytest.mark.parametrize(("rp", "outcome", "chips"), [(5, "−2 RP", ["−2 RP"]), (0, "No RP to lose", [])])
def test_a_mishap_is_named_with_what_it_costs(rp, outcome, chips):
    space = Space().asteroid(risk=3).ships(ESA).having(rp=[rp] * 4).fly(ESA)
    cues = cues_of(space, lambda space: space.resolve("Solar storm"))
    drawn, fate = only(Contest, cues)[0].sides
    assert (drawn.cards, fate.cards, fate.outcome) == (("Safe ×2", "−2 RP"), ("Solar storm",), outcome)
    assert spent(ESA, cues) == chips


def test_a_forestalled_prospector_is_named_and_told_why():
    space = Space().asteroid().ships(ESA, RUSSIA).fly(RUSSIA).fly(ESA, kind="capture")
    last = only(Say, cues_of(space, Space.resolve))[-1]
    assert (last.text, last.tone) == ("Nothing for Russia: Rock was captured first", RUSSIA)


@pytest.mark.parametrize("is_last", [True, False])
def test_earth_is_saved_only_when_no_threat_is_left(is_last):
    space = Space().threat() if is_last else Space().threat().threat("Gloom")
    cues = cues_of(space.having(rp=[9] * 4).invest(NASA, Fund(RESCUE, 9)), Space.end_turn)
    words = " ".join(cue.text for cue in only(Say | Caption, cues))
    assert ("Earth is saved" in words, "Gloom is still coming" in words) == (is_last, not is_last)


def test_earth_burns_after_the_impact_and_the_threat_is_gone(draw):
    space = Space().threat(opportunity=1)
    cues = sorted(cues_of(space, Space.end_turn), key=lambda cue: cue.delay)
    picture = draw("picture", Scene(space.state, space.agenda))
    assert list(map(type, cues)) == [Move, Burst, Appear]
    assert ("data-impact" in picture, "data-rescue" in picture) == (True, False)


@pytest.mark.parametrize(("rivals_cabins", "remedy"), [(0, "Build a spare, or ask for a loan"), (4, "Ask for a loan")])
def test_a_grounded_seat_is_told_what_it_can_do(draw, rivals_cabins, remedy):
    space = Space().ships(ESA).having(rp=[3] * 4)
    for _ in range(rivals_cabins):
        space.module(NASA, "cabin")
    space.state.modules[space.state.idle_modules(ESA)[1]].ready = 4
    controls = draw("controls", Scene(space.state, (Investing(ESA),), (ESA,), ESA))
    assert f"Your cabin is out for 3 turns. {remedy}" in controls


def test_an_advance_that_is_paid_for_says_when_it_takes_effect():
    state, name = Space().state, "Deep space antennas"
    state.funding[name] = (2, 0, 0, 0)
    assert "Costs 3 RP" in legend.advance(state, name)
    state.funding[name] = (2, 1, 0, 0)
    assert "Paid for. It takes effect at the end of this turn" in legend.advance(state, name)
