"""Finds whom a message mentions."""

import re
from collections.abc import Iterable

from referee.players import names

MOST_MENTIONS = 10


def mentioned(text: str, handles: Iterable[tuple[str, str]]) -> set[str]:
    """The ids of the first few players whom the text mentions. `handles` has what may follow an @, and whom it means.

    The longest handle wins, so "@Ana Lee" does not call Ana.
    """
    meaning: dict[str, set[str]] = {}
    for handle, player in handles:
        meaning.setdefault(names.spelling(handle), set()).add(player)
    choices = "|".join(map(re.escape, sorted(meaning, key=len, reverse=True)))
    found = dict.fromkeys(re.findall(rf"(?<!\w)@({choices})(?!\w)", names.spelling(text)))
    return {player for handle in list(found)[:MOST_MENTIONS] for player in meaning.get(handle, ())}
