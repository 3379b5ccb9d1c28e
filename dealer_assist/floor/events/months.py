"""The month's end: bases for the hold, explanations of departures, and the manager's close.

Holds, bases and thresholds are in tenths of a percent.
"""

from dealer_assist.floor.events.base import Event, Record


class GameBase(Record, frozen=True):
    game: str
    """A game's id, with `:player` after it where a player banks."""
    hold: int


class MonthFigures(Record, frozen=True):
    """Over the shifts whose drop has been counted."""

    shifts: int
    drop: int
    win: int
    variance: int


class MonthLine(Record, frozen=True):
    of: str
    """`table:3`, `game:swedish-brag`, `day:2026-10-24` or `all`."""
    figures: MonthFigures
    base: int | None = None
    year_before: MonthFigures | None = None


class MonthEndEvent(Event, frozen=True):
    pass


class BasesSet(MonthEndEvent, frozen=True):
    TYPE = "bases-set"
    bases: tuple[GameBase, ...]
    threshold: int


class MonthEvent(MonthEndEvent, frozen=True):
    month: str


class DeparturesExplained(MonthEvent, frozen=True):
    TYPE = "departures-explained"
    lines: tuple[MonthLine, ...]
    explanation: str


class MonthClosed(MonthEvent, frozen=True):
    TYPE = "month-closed"
    shifts: tuple[int, ...]
    lines: tuple[MonthLine, ...]
    year_to_date: tuple[MonthLine, ...]
    threshold: int
    countersigns: tuple[int, ...]
    """The indexes of the explanations."""


class MonthReopened(MonthEvent, frozen=True):
    TYPE = "month-reopened"
    reason: str
