"""Shipped game files, house ways and settings."""
