"""`Scene`, the input of a game's board. It has been through the seat view, so a board cannot leak a secret."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias

from games.kit.rules.action import Action
from games.kit.rules.engine import Position
from games.kit.rules.orders import Order
from games.kit.rules.parts import Agenda, Ask, Fact, Result, S, Seat, Sight


@dataclass(frozen=True)
class Scene(Generic[S]):
    view: S
    agenda: Agenda
    own: Sight = ()
    """The seats that the viewer plays."""
    seat: Seat | None = None
    """The seat whose prompt the viewer is answering, if there is one."""
    recent: Sequence[Fact[S]] = ()
    """What happened lately, to mark on the board."""
    drafted: Sequence[Action] = ()
    """The actions that the viewer has drafted. `view`, `agenda` and `recent` already show their effect."""
    before_draft: S | None = None
    orders: Sequence[Order[S]] = ()
    """The standing orders of the seat that the viewer is playing."""
    optional: Ask[S, Any] | None = None
    """The game's optional ask, when that is the one which the viewer is answering."""
    in_motion: bool = False
    """Whether this is the board after a moment that is being played. `recent` then holds that moment's facts.

    `view` may lie between two facts of one event, and `agenda` is the one from before that event.
    """

    @property
    def result(self) -> Result | None:
        return Position(self.view, self.agenda).result

    @property
    def ask(self) -> Ask[S, Any] | None:
        """The decision in front of the viewer."""
        first = self.optional or self.agenda[0]
        return first if self.seat is not None and isinstance(first, Ask) else None


Draw: TypeAlias = Callable[[Any, Scene[Any], int], object]
"""Renders a game's board for a scene and so many seats. Templates belong to a layer above."""
