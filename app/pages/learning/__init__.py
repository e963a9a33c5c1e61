"""The pages of lessons and puzzles."""
