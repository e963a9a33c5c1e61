"""The environment itself: agents, steps, observations and rewards."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from msgspec import Struct, structs, to_builtins
from pettingzoo import AECEnv

from games.kit import Action, Ask, Refusal, Result
from orelog.match import new_match, usual_seats
from orelog.pettingzoo.features import LARGEST, LENGTH, features
from orelog.pettingzoo.picks import DONE, ActionBuilder, Choice, words_of

MOST_DEAD_ENDS = 20
"""After so many in one decision its default is played, so that an agent which repeats itself cannot stall a match."""
RENDER_MODES = ["ansi", "human"]


class Environment(AECEnv):  # type: ignore[misc]
    """A match in which each step is one pick of an action."""

    _choice: Choice

    def __init__(
        self,
        game: str,
        seats: int | None,
        options: Mapping[str, Any] | None,
        components: str | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be one of: {', '.join(RENDER_MODES)}.")
        self._new_match = partial(new_match, game, seats, options, components)
        self.match = self._new_match(seed="words")
        self.words = words_of(self.match.game, self.match.state)
        self.render_mode = render_mode
        self.metadata = {"name": f"orelog_{game.replace('-', '_')}", "render_modes": RENDER_MODES}
        self.possible_agents = [f"seat_{seat}" for seat in range(seats or usual_seats(self.match.game))]
        self._rng = Random()
        self._picks = DONE + 1 + len(self.words)
        self.action_spaces = {agent: spaces.Discrete(self._picks) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, (LENGTH,), np.float32),
                action_mask=spaces.Box(0, 1, (self._picks,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Starts a match. The game's options were fixed with the spaces, so `options` is ignored."""
        if seed is not None:
            self._rng = Random(int(seed))
        self.match = self._new_match(seed=self._rng.getrandbits(128))
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.agent_selection = self.agents[0]
        self._told: list[str] = []
        self._begin_decision()

    def observe(self, agent: str) -> dict[str, Any]:
        """Is made from the seat's view, the agenda, which is public, and the seat's own picks."""
        seat, mask = self.possible_agents.index(agent), np.zeros(self._picks, np.int8)
        if seat not in self._seen:
            view = structs.asdict(self.match.view(seat)) | {"components": None}
            self._seen[seat] = features(to_builtins({"seat": str(seat), "view": view, "agenda": self.match.agenda}))
        vector = self._seen[seat]
        if seat == self.match.to_move:
            choice = self._choice
            mask[list(choice.meanings)] = 1
            listed = {pick: to_builtins(each) for pick, each in choice.meanings.items() if isinstance(each, Struct)}
            own = {"field": choice.field, "so_far": choice.so_far, "listed": listed, "dead_ends": self._dead_ends}
            vector = vector + features(own)
        return {"observation": vector.clip(-LARGEST, LARGEST), "action_mask": mask}

    def step(self, action: int | Action | None) -> None:
        """Takes one pick or, for a scripted opponent, a whole action."""
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if isinstance(action, Action):
            self._play(action)
            return
        if action is None or int(action) not in self._choice.meanings:
            raise ValueError(f"Pick {action} is masked. {agent} can pick: {list(self._choice.meanings)}.")
        try:
            self._choice = self._picking.send(int(action))
            self._inform()
        except StopIteration as finished:
            self._play(finished.value)
        except Refusal:
            self._dead_ends += 1
            if self._dead_ends < MOST_DEAD_ENDS:
                self._begin_action()
            else:
                self._play(self._ask.default(self._view, self._seat))

    def render(self) -> str | None:
        """What a spectator has been told since the last call."""
        text, self._told = "\n".join(self._told), []
        if self.render_mode == "human" and text:
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held."""

    def _play(self, action: Action) -> None:
        facts = self.match.play(action)
        if self.render_mode:
            self._told += filter(None, (fact.seen_by(()).text() for fact in facts))
        if self.render_mode == "human":
            self.render()
        self._begin_decision()

    def _begin_decision(self) -> None:
        self._seen: dict[int, Any] = {}
        if result := self.match.result:
            self._end(result)
            return
        ask, self._seat = self.match.agenda[0], self.match.waiting_for[0]
        assert isinstance(ask, Ask)
        self._ask, self._view, self._dead_ends = ask, self.match.view(self._seat), 0
        self.agent_selection = self.possible_agents[self._seat]
        self._begin_action()

    def _begin_action(self) -> None:
        self._picking = ActionBuilder(self._ask, self._view, self._seat, self.words).action()
        try:
            self._choice = next(self._picking)
            self._inform()
        except StopIteration as finished:  # a `choose` that picks nothing
            self._play(finished.value)

    def _inform(self) -> None:
        meanings = {pick: "done" if each is Ellipsis else each for pick, each in self._choice.meanings.items()}
        own = {"field": self._choice.field, "picks": meanings, "so_far": self._choice.so_far, "view": self._view}
        self.infos = {agent: own if agent == self.agent_selection else {} for agent in self.agents}

    def _end(self, result: Result) -> None:
        is_draw = not self.match.game.co_operative and len(result.winners) == len(self.agents) > 1
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = 0.0 if is_draw else 1.0 if seat in result.winners else -1.0
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)
        self.infos = {agent: {"result": result} for agent in self.agents}
