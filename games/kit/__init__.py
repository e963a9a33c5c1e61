"""What a game is written with. See docs/game-authors.md."""

from games.kit.advice import Advice, Mark
from games.kit.chance import Chance
from games.kit.coach import Coach, Features
from games.kit.engine import Position
from games.kit.game import Bot, Game, Nothing, random_bot
from games.kit.orders import WHOLE_MATCH, Order, Phase, Preset, Stop, Suggestion
from games.kit.parts import (
    Action,
    Agenda,
    Ask,
    DraftAsk,
    End,
    Fact,
    PublicFact,
    Result,
    Reveal,
    SealedAsk,
    Seat,
    Sight,
    Step,
    Table,
)
from games.kit.pick import Pick, why_refused
from games.kit.question import offered
from games.kit.refusal import Refusal
from games.kit.scene import Scene
from games.kit.state import clone
from games.kit.words import counted, joined

__all__ = [
    "WHOLE_MATCH",
    "Action",
    "Advice",
    "Agenda",
    "Ask",
    "Bot",
    "Chance",
    "Coach",
    "DraftAsk",
    "End",
    "Fact",
    "Features",
    "Game",
    "Mark",
    "Nothing",
    "Order",
    "Phase",
    "Pick",
    "Position",
    "Preset",
    "PublicFact",
    "Refusal",
    "Result",
    "Reveal",
    "Scene",
    "SealedAsk",
    "Seat",
    "Sight",
    "Step",
    "Stop",
    "Suggestion",
    "Table",
    "clone",
    "counted",
    "joined",
    "offered",
    "random_bot",
    "why_refused",
]
