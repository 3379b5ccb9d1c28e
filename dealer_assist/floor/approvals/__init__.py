"""Requests that wait for signatures, which people give on their own screens."""
