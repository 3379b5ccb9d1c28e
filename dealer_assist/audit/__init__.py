"""Checks on the record: verification by replay, and statistics."""
