"""The pages of seasons, members and moderation."""
