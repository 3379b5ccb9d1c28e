"""The ledger's own affairs: its founding, its signing keys, its clock and its controls."""
