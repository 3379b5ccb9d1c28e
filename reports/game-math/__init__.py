"""Published house edges, each tied to the digest of its rules."""
