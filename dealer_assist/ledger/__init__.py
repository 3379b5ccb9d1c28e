"""The append-only log and its Merkle tree. Knows nothing of cards."""
