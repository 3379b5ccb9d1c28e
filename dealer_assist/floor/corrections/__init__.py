"""Putting a settled round right, always by a new entry."""
