"""Players in their seats, their turns at the bank, and their carry."""
