"""Finding exceptions, and signing that they have been reviewed."""
