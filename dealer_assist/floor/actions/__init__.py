"""The use cases. Each is one transaction, and a repeated request gets its first answer."""
