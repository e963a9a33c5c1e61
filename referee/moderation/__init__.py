"""Reports, what moderators do about them, and the record of that. Nothing here reads a board."""
