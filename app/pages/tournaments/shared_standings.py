"""A tournament's standings or bracket, rendered once for each change and shared by all who read them."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

from flask import current_app
from markupsafe import Markup

from app.pages.tournaments.layout import template_values
from app.pages.tournaments.paging import Window, window_of
from projections.locks import KeyedLocks, Pauses
from projections.tournaments.bracket import Tie, stages
from referee.tournaments.queries.seen import SeenTournament

CACHED_RENDERINGS = 64
TIES_ON_A_PAGE = 16
PIECES_AT_ONCE = 200

rendering = KeyedLocks()


@dataclass(frozen=True)
class Rendering:
    html: str

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.html.encode(), 5)

    def for_entrant(self, number: int | None) -> Markup:
        """The markup with that entrant's row marked as the reader's own."""
        row = f' data-entrant="{number}"'
        return Markup(self.html.replace(row, f'{row} class="own"', 1))


def window_on(seen: SeenTournament) -> Window[Any]:
    """The rows of the standings to show or, in a knockout, the first stage's ties, or before the start the entrants."""
    tournament, name, own = seen.tournament, seen.narrator.name, seen.own and seen.own.number
    if not tournament.start:
        return window_of(tournament.active, lambda number: [name(number)], lambda number: number == own)
    if tournament.terms.format == "knockout" and tournament.rounds:
        draw = tournament.rounds[0].bracket
        pairs = [[each for each in draw[at : at + 2] if each] for at in range(0, len(draw), 2)]
        return window_of(
            range(len(pairs)), lambda at: map(name, pairs[at]), lambda at: own in pairs[at], TIES_ON_A_PAGE
        )
    return window_of(seen.standings, lambda row: [name(row.entrant)], lambda row: row.entrant == own)


def rendering_of(seen: SeenTournament, window: Window[Any]) -> Rendering:
    names = tuple(seen.narrator.entrants.items())
    subject = _Subject(seen.tournament.head.hash, names, window.query(window.page), seen, window)
    with rendering.of(subject):
        return _rendered(subject)


@dataclass(frozen=True)
class _Subject:
    """All that a rendering depends on, as the key to the cache. Names change outside the log."""

    head: str | None
    names: tuple[tuple[int, str], ...]
    query: str
    seen: SeenTournament = field(compare=False)
    window: Window[Any] = field(compare=False)


@lru_cache(CACHED_RENDERINGS)
def _rendered(subject: _Subject) -> Rendering:
    tournament, window = subject.seen.tournament, subject.window
    bracket = _part_of_bracket(stages(tournament), window.items) if tournament.terms.format == "knockout" else []
    template = current_app.jinja_env.get_template("tournaments/shared_standings.html")
    pieces, html = template.generate(**template_values(subject.seen), bracket=bracket, window=window), []
    pause = Pauses()
    while some := "".join(islice(pieces, PIECES_AT_ONCE)):
        html.append(some)
        pause()
    return Rendering("".join(html))


def _part_of_bracket(every: Sequence[Sequence[Tie]], first: Sequence[int]) -> list[tuple[int, list[Tie]]]:
    """Each stage's size, with those of its ties that these ties of the first stage lead to."""
    return [
        (len(stage), [stage[at] for at in sorted({each >> depth for each in first})])
        for depth, stage in enumerate(every)
    ]
