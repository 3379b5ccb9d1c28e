"""Shifts, from the opener to the drop and the sign-off."""
