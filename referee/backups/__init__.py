"""Backups of the primary data, and the way back from one."""
