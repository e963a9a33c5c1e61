"""What the answers about lessons and puzzles have in common."""

from typing import Any

from referee.learning.practice import Practice


def serialized(practice: Practice, is_right: bool | None) -> dict[str, Any]:
    seen = practice.seen
    return {
        "seat": practice.seat,
        "view": seen.state,
        "prompt": practice.prompt,
        "result": seen.result,
        "sentences": practice.sentences,
        "right": is_right,
    }
