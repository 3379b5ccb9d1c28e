"""The rules of counting a shift's drop: each clerk's blind count, and the one recorded."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_count, check_note
from dealer_assist.floor.event_rules import ExceptionKind, ShiftEventRules, register
from dealer_assist.floor.shifts import absences
from dealer_assist.floor.shifts.state import Matter, Shift, SignedCount, is_same_count


def blind_count(shift: Shift, clerk: str, cash: ev.Count, reason: str) -> ev.DropCountEntered:
    differs = bool(shift.blind_counts_beside(clerk)) and not shift.agreeing_clerk(clerk, cash)
    return ev.DropCountEntered(shift.number, cash, differs, reason)


def confirms_the_record(shift: Shift, cash: ev.Count) -> bool:
    return shift.drop is not None and is_same_count(shift.drop.count, cash)


@register
class BlindCount(ShiftEventRules[ev.DropCountEntered]):
    authors = (ev.Role.CAGE,)
    exceptions = (
        ExceptionKind("drop-counts-differ", "Drop counts differ", lambda entry: entry.data.differs),
        ExceptionKind("recount-entered", "Recount entered", lambda entry: entry.data.reason),
    )

    def check_subject(self) -> None:
        """A recount may follow the sign-off."""

    def check(self) -> None:
        shift, cash = self.shift, self.event.cash
        message = "this casino has one clerk count the drop"
        require(self.casino.is_on("two_clerks_count_the_drop"), Code.CONFLICT, message)
        require(shift.closed, Code.CONFLICT, f"shift {shift.number} is still open")
        absences.check_not_slip_clerk(shift, self.actor)
        check_count(self.formats, cash, "the drop")
        if shift.drop or self.event.reason:
            check_note(self.event.reason, "a reason for the recount")
        require(
            self.event == blind_count(shift, self.actor, cash, self.event.reason)
            and (confirms_the_record(shift, cash) or not shift.agreeing_clerk(self.actor, cash)),
            Code.CONFLICT,
            "it misstates how this count compares with the other clerk's",
        )

    def apply(self) -> None:
        shift = self.shift
        shift.blind_counts[self.actor] = self.event.cash
        # A recount that nobody sets against the record leaves nothing to resolve.
        if confirms_the_record(shift, self.event.cash) and not self.event.differs:
            shift.blind_counts = {}

    def describe(self) -> Iterator[str]:
        yield f"a count of {self.formats.money(self.event.cash.total)}"
        if self.event.differs:
            yield "another clerk's count differs"
        yield self.event.reason


@register
class DropCount(ShiftEventRules[ev.DropCounted]):
    authors = (ev.Role.CAGE,)
    exceptions = (
        ExceptionKind("drop-recounted", "Drop recounted", lambda entry: entry.data.was is not None),
        absences.ABSENT,
    )

    def check(self) -> None:
        shift, event = self.shift, self.event
        require(shift.closed, Code.CONFLICT, f"shift {shift.number} is still open")
        absences.check_counter(self, shift, event.cash)
        check_count(self.formats, event.cash, "the drop")
        counted = shift.drop and shift.drop.count.total
        require(event.was == counted, Code.CONFLICT, "the earlier count is misstated")
        if shift.drop or event.reason:
            check_note(event.reason, "a reason for the recount")

    def apply(self) -> None:
        shift = self.shift
        shift.start_version(self.entry.index)
        absences.owe(self, shift, Matter("drop"), absences.missing_counter(self))
        shift.record_drop(SignedCount(*self.signed, self.event.cash), self.event.counted_with)

    def describe(self) -> Iterator[str]:
        event, money = self.event, self.formats.money
        was = "" if event.was is None else f", was {money(event.was)}"
        yield from (f"drop {money(event.cash.total)}{was}", event.reason)
        yield from absences.counters_in_words(self)
        yield from absences.absences_in_words(self, event.shift)
