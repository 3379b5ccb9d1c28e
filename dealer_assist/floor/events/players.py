"""Putting right which player played."""

from dealer_assist.floor.events.base import ShiftEvent


class PlayerAmended(ShiftEvent, frozen=True):
    TYPE = "player-amended"
    seat: int
    rounds: tuple[int, ...]
    was: str
    now: str
    """Both are references in capitals, or empty for none."""
    reason: str
