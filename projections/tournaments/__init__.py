"""A tournament as its events leave it, and its standings."""
