"""The house-edge audit: what the house won, why, and whether luck explains it."""
