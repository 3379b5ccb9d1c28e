"""A made-up casino, dealt through the real use cases."""
