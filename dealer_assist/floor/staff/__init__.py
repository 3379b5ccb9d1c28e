"""The people who work here, their passwords and their sign-ins."""
