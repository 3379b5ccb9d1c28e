"""Pictures in, cards and their places out. Needs the `camera` extra."""
