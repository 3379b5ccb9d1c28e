"""Where a month stands: its figures now, what has been explained, and what was signed."""

from functools import cached_property
from typing import Any

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.months.figures import ALL, MonthSums, departs
from dealer_assist.floor.state import CasinoState

USUAL_BASES = ev.BasesSet((), threshold=50)
"""Until a manager sets any. Closed months are verified by it, so it never changes."""


def latest_bases(entries: list[Entry[Any]]) -> Entry[ev.BasesSet] | None:
    return next((each for each in reversed(entries) if isinstance(each.data, ev.BasesSet)), None)


def standing_close(entries: list[Entry[Any]], month: str) -> Entry[ev.MonthClosed] | None:
    for entry in reversed(entries):
        if isinstance(entry.data, ev.MonthClosed | ev.MonthReopened) and entry.data.month == month:
            return entry if isinstance(entry.data, ev.MonthClosed) else None
    return None


class Month:
    def __init__(self, casino: CasinoState, month: str) -> None:
        self._casino, self.month = casino, month
        entries = casino.month_end_entries()
        self.closed = standing_close(entries, month)
        self.history: list[Entry[Any]] = [
            each
            for each in entries
            if isinstance(each.data, ev.MonthEvent) and each.data.month == month
        ]
        # A closed month keeps the bases under which it was signed.
        self.bases_set = latest_bases(
            [each for each in entries if not self.closed or each.index < self.closed.index]
        )
        self.bases = self.bases_set.data if self.bases_set else USUAL_BASES
        self._sums = MonthSums(casino, month, self.bases.bases)
        self.shifts = self._sums.shifts

    @cached_property
    def now(self) -> ev.MonthClosed:
        """What a close would sign now."""
        lines, threshold = self._sums.lines(), self.bases.threshold
        explanations = (self.explanation(line) for line in lines if departs(line, threshold))
        return ev.MonthClosed(
            self.month,
            tuple(shift.number for shift in self.shifts),
            lines,
            self._sums.year_to_date(),
            threshold,
            tuple(sorted({entry.index for entry in explanations if entry})),
        )

    @property
    def reported(self) -> ev.MonthClosed:
        """The signed figures, once there are any."""
        return self.closed.data if self.closed else self.now

    @property
    def departures(self) -> list[ev.MonthLine]:
        return [line for line in self.reported.lines if departs(line, self.reported.threshold)]

    @property
    def unexplained(self) -> list[ev.MonthLine]:
        return [line for line in self.departures if not self.explanation(line)]

    def explanation(self, line: ev.MonthLine) -> Entry[ev.DeparturesExplained] | None:
        """The latest for exactly these figures and this base."""
        found = (
            entry
            for entry in reversed(self.history)
            if isinstance(entry.data, ev.DeparturesExplained) and line in entry.data.lines
        )
        return next(found, None)

    def obstacles(self) -> list[str]:
        """What keeps the month from being closed, the calendar aside."""
        if not self.shifts:
            return ["no shift was opened in it"]
        waiting = [
            f"shift {each.number} is {each.stage}"
            for each in self.shifts
            if not each.sign_off or each.stage == "awaiting manager"
        ]
        unbased = [
            self.name_of(line.of)
            for line in self.now.lines
            if line.figures.drop and line.base is None and not line.of.startswith("day:")
        ]
        unexplained = [self.name_of(line.of) for line in self.unexplained]
        obstacles = (
            (waiting, "every shift must be signed off"),
            (unbased, "the manager must set a base for the games of"),
            (unexplained, "a pit boss must explain the hold of"),
        )
        return [f"{what}: {_some_of(names)}" for names, what in obstacles if names]

    def name_of(self, of: str) -> str:
        return line_name(self._casino, of)


def line_name(casino: CasinoState, of: str) -> str:
    by, _, key = of.partition(":")
    if by == "table":
        return casino.table(int(key)).settings.name
    if by == "game":
        game, _, bank = key.partition(":")
        titles = {each.id: each.title for each in casino.games()}
        return titles.get(game, game) + (", player bank" if bank else "")
    return "All tables" if by == ALL else casino.formats.day(key)


def _some_of(names: list[str], most: int = 6) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return "; ".join(names[:most]) + more
