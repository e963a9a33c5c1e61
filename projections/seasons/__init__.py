"""A season, and the table that follows from its tournaments' logs."""
