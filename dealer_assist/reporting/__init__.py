"""Lays figures out as PDF. Computes none."""
