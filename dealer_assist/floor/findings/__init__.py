"""The house-edge audit's findings on the record, and their reviews."""
