"""A PettingZoo environment for each game. It needs the extra `pettingzoo`. See docs/reference/python.md."""

from collections.abc import Mapping
from typing import Any

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('This needs PettingZoo. In Orelog\'s folder, run: pip install ".[pettingzoo]"') from error

from orelog.pettingzoo.environment import Environment

__all__ = ["env"]


def env(
    game: str,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    components: str | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """Returns an AEC environment, with the arguments of `orelog.new_match`."""
    return wrappers.OrderEnforcingWrapper(Environment(game, seats, options, components, render_mode))
