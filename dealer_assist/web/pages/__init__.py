"""The pages, by subject. They hold no SQL and no rules."""
