"""A visitor's progress. It is kept in their cookie until they are a player, and then with the player."""

from flask import session

from app.http.context import caller, provided
from referee.learning.progress import Marks, Progress, ProgressStore

progress_store = provided(ProgressStore)


def visitors_progress() -> Progress:
    if (player := caller()) is None:
        return Progress(session.get("progress", {}))
    if "progress" in session:
        progress_store.advance(player, session.pop("progress"))
    return progress_store.read(player)


def advance(marks: Marks) -> Progress:
    """Keeps whatever is new among these marks, and returns the visitor's progress."""
    progress = visitors_progress()
    if news := progress.news_in(marks):
        progress = Progress({**progress.marks, **news})
        if player := caller():
            progress_store.advance(player, news)
        else:
            session["progress"], session.permanent = progress.marks, True
    return progress
