"""What spans matches and tournaments: seasons, members, their records, and nudges."""
