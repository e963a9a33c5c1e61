"""Teaches a game: its lesson, its puzzles, and the warning before a blunder."""
