"""Disputes about rounds: the claim, the decision and their amendments."""
