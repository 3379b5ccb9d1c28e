"""Fills and credits: chips that move between the cage and a table."""
