"""Cold storage: logs that have left Redis for an object store."""
