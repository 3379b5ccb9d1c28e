"""Exact enumeration and simulation of the banked games."""
