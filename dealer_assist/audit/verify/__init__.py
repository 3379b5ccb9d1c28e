"""Proving the record: of a live casino, of an exported bundle, or of one round's receipt."""
