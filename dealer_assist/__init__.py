"""Dealer terminal, ledger and audit for Brag and Bragge tables."""
