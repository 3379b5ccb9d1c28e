"""The rules of setting bases, explaining departures, and closing or reopening a month."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import TypeVar

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_note
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, register
from dealer_assist.floor.months.calendar import month_of, read_month
from dealer_assist.floor.months.figures import ALL, PER_MILLE
from dealer_assist.floor.months.state import Month, line_name

E = TypeVar("E", bound=ev.MonthEndEvent)
M = TypeVar("M", bound=ev.MonthEvent)

_MISSTATED = "these figures are not what the month's shifts and bases give"


class _MonthEndRules(EventRules[E]):
    exceptions = (ExceptionKind("month-end", "Month-end"),)

    def check_subject(self) -> None:
        self.check_controls(2, "the month's end")

    def apply(self) -> None:
        self.casino.save_month_end_entry(self.entry)


class _MonthRules(_MonthEndRules[M]):
    @cached_property
    def month(self) -> Month:
        is_plain = read_month(self.event.month) == self.event.month
        require(is_plain, Code.BAD_DATE, "a month is written as 2026-10")
        return Month(self.casino, self.event.month)

    @property
    def name(self) -> str:
        return self.formats.month(self.event.month)

    def check_open(self) -> None:
        require(not self.month.closed, Code.CONFLICT, f"{self.name} has been closed")


@register
class SettingBases(_MonthEndRules[ev.BasesSet]):
    authors = (ev.Role.MANAGER,)

    def check(self) -> None:
        event, ids = self.event, {game.id for game in self.casino.games()}
        games = {each.game for each in event.bases if each.game.removesuffix(":player") in ids}
        message = "each base is for a different game, whose rules have been adopted"
        require(len(games) == len(event.bases), Code.UNKNOWN_GAME, message)
        are_holds = all(abs(each.hold) <= PER_MILLE for each in event.bases)
        require(are_holds, Code.BAD_NUMBER, "a base is from -100% to 100%")
        is_threshold = 0 <= event.threshold <= PER_MILLE
        require(is_threshold, Code.BAD_NUMBER, "the threshold is from 0 to 100 points")

    def describe(self) -> Iterator[str]:
        yield f"bases for the hold, give or take {self.formats.points(self.event.threshold)} points"
        for base in self.event.bases:
            name = line_name(self.casino, f"game:{base.game}")
            yield f"{name} {self.formats.points(base.hold)}%"


@register
class Explaining(_MonthRules[ev.DeparturesExplained]):
    """A pit boss writes it, so that the manager never countersigns their own words."""

    authors = (ev.Role.PIT_BOSS,)

    def check(self) -> None:
        self.check_open()
        lines = self.event.lines
        require(lines, Code.BAD_REQUEST, "tick at least one departure that this explains")
        require(
            len(set(lines) & set(self.month.departures)) == len(lines), Code.CONFLICT, _MISSTATED
        )
        check_note(self.event.explanation, "the explanation")

    def describe(self) -> Iterator[str]:
        names = ", ".join(line_name(self.casino, line.of) for line in self.event.lines)
        yield from (f"the hold of {names} in {self.name}", self.event.explanation)


@register
class ClosingAMonth(_MonthRules[ev.MonthClosed]):
    authors = (ev.Role.MANAGER,)

    def check(self) -> None:
        self.check_open()
        # No time zone is more than 14 hours ahead of UTC.
        latest = datetime.fromisoformat(self.entry.time) + timedelta(hours=14)
        require(month_of(latest) > self.event.month, Code.BAD_DATE, f"{self.name} has not ended")
        if obstacles := self.month.obstacles():
            raise RefusalError(Code.CONFLICT, f"{self.name} cannot be closed yet: {obstacles[0]}")
        require(self.event == self.month.now, Code.CONFLICT, _MISSTATED)
        authors = [
            each.actor for each in self.month.history if each.index in self.event.countersigns
        ]
        message = (
            "you explained a departure as pit boss; another manager must close the month, "
            "or a pit boss must explain it again"
        )
        require(self.actor not in authors, Code.FORBIDDEN, message)

    def describe(self) -> Iterator[str]:
        yield f"{self.name} was closed"
        for total in (line.figures for line in self.event.lines if line.of == ALL):
            drop, win = self.formats.money(total.drop), self.formats.signed_money(total.win)
            yield f"drop {drop}, win {win}, variance {self.formats.signed_money(total.variance)}"


@register
class Reopening(_MonthRules[ev.MonthReopened]):
    authors = (ev.Role.MANAGER,)

    def check(self) -> None:
        require(self.month.closed, Code.CONFLICT, f"{self.name} is not closed")
        check_note(self.event.reason, "a reason")

    def describe(self) -> Iterator[str]:
        yield from (f"{self.name} was reopened", self.event.reason)
