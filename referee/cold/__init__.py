"""Decides which logs go to cold storage, and when."""
