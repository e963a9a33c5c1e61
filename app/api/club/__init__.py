"""The routes of seasons, members and moderation."""
