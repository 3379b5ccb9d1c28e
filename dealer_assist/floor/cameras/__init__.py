"""A table's camera, what it read, and the pictures that are kept as evidence."""
