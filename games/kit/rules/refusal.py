"""The errors that are raised on purpose: against a player's move, and against a game's own code."""


class Refusal(Exception):
    """An action, an option or a component set that the rules forbid, explained in a player's words."""


class Mistake(AssertionError):
    """A fault in a game's own code, explained to its author."""
