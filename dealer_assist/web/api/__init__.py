"""The JSON API that the dealer's terminal calls."""
