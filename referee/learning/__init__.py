"""Lessons, puzzles and the coach, and how far each player has got."""
