"""Signing that exceptions have been reviewed."""

from dealer_assist.floor.events.base import Event


class ExceptionsReviewed(Event, frozen=True):
    TYPE = "exceptions-reviewed"
    entries: tuple[int, ...]
    """The indexes of the entries that the reviewer was shown, in rising order."""
    note: str = ""


class ReviewWithdrawn(Event, frozen=True):
    TYPE = "review-withdrawn"
    review: int
    """The index of the `exceptions-reviewed` entry."""
    reason: str
