"""The month's end: its figures against a base, their explanations, and its close."""
