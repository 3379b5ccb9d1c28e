"""Questions that screens and reports ask of the read tables."""
