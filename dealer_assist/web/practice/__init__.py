"""Practice for a new dealer. Nothing here keeps anything, in the ledger or beside it."""
