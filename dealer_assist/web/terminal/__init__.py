"""The dealer's terminal: its pages, and the JSON API that its scripts call."""
