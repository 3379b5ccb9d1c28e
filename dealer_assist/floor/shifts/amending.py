"""The rules of amending a signed count, an explanation or a gaming day, at any later stage."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property

from msgspec.structs import replace

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.amendments import AMENDED, amendment_in_words, check_amendment
from dealer_assist.floor.checks import check_count, check_note
from dealer_assist.floor.event_rules import ShiftEventRules, register
from dealer_assist.floor.shifts import absences
from dealer_assist.floor.shifts.state import (
    SLIP_KINDS,
    Matter,
    Shift,
    Signature,
    SignedCount,
    SignOff,
    Slip,
    SlipVoid,
)
from dealer_assist.floor.state import CasinoState

_CAGE, _DEALER, _PIT_BOSS = ev.Role.CAGE, ev.Role.DEALER, ev.Role.PIT_BOSS
SIGNERS: dict[ev.Figure, tuple[ev.Role, ...]] = {
    "opener": (_PIT_BOSS, _DEALER),
    "closer": (_PIT_BOSS, _DEALER),
    "drop": (_CAGE,),
    "fill": (_PIT_BOSS, _CAGE, _DEALER),
    "credit": (_PIT_BOSS, _CAGE, _DEALER),
}
"""Who signs each count, and so its amendment. The first of them writes the entry."""


def next_shift(casino: CasinoState, shift: Shift) -> Shift | None:
    """At the same table."""
    later = map(casino.shift, range(shift.number + 1, casino.counters.last_shift + 1))
    return next((each for each in later if each.table_id == shift.table_id), None)


def compared_with(casino: CasinoState, shift: Shift, figure: ev.Figure) -> int | None:
    """The total of the other count of the same tray, if there is one."""
    if shift.shares_with(figure):
        return None
    if figure == "closer" and (following := next_shift(casino, shift)):
        return following.opened.count.total
    return shift.last_closer if figure == "opener" else None


@register
class AmendingACount(ShiftEventRules[ev.CountAmended]):
    authors = (_PIT_BOSS, _CAGE)
    exceptions = AMENDED

    def may_write(self, role: str) -> bool:
        return role == SIGNERS[self.event.figure][0]

    def check_subject(self) -> None:
        self.check_controls(2, "an amendment")

    def check(self) -> None:
        shift, event = self.shift, self.event
        if event.figure in SLIP_KINDS:
            self._check_slip()
        else:
            require(event.slip is None, Code.CONFLICT, f"the {event.figure} is not a slip")
        check_count(self.formats, event.now, f"the {event.figure}")
        check_amendment(event, shift.count_of(event.figure, event.slip))
        is_stated = event.compared_with == compared_with(self.casino, shift, event.figure)
        require(is_stated, Code.CONFLICT, "the count that it is compared with is misstated")
        is_stated = event.other_shift == shift.shares_with(event.figure)
        require(is_stated, Code.CONFLICT, "the shift that shares the count is misstated")
        self._check_signers()

    def _check_slip(self) -> None:
        shift, event = self.shift, self.event
        if event.slip == self.casino.counters.last_slip + 1:
            message = f"shift {shift.number} is open, so order the {event.figure} as usual"
            require(shift.closed, Code.CONFLICT, message)
        else:
            slip = shift.slip(event.slip or 0)
            require(slip.kind == event.figure, Code.CONFLICT, f"the slip is a {slip.kind}")
            message = f"slip {slip.number} does not count yet; void it and order another"
            require(slip.status != "unsigned", Code.CONFLICT, message)
        require(event.was.total or event.now.total, Code.CONFLICT, "the amendment changes nothing")

    def _check_signers(self) -> None:
        shift, event = self.shift, self.event
        for role, signer in self._signed_with.items():
            if signer is not None:
                message = f"the {role.label} does not sign beside the author of this amendment"
                require(role in SIGNERS[event.figure][1:], Code.WRONG_ROLE, message)
                self.casino.person_in_role(signer, role)
        if event.cage:
            absences.check_slip_clerk(self.casino, shift, event.cage)
        if event.dealer and event.slip and not shift.closed:
            self.casino.check_signing_dealer(shift.table_id, event.dealer)
        if event.figure == "drop":
            absences.check_counter(self, shift, event.now)
        else:
            require(event.counted_with is None, Code.CONFLICT, "only a drop has a second counter")
            absences.check_signers(self, self._missing())

    @cached_property
    def _signed_with(self) -> dict[ev.Role, str | None]:
        return {_CAGE: self.event.cage, _DEALER: self.event.dealer}

    def _missing(self) -> list[ev.Role]:
        if self.event.figure == "drop":
            return absences.missing_counter(self)
        return [role for role in SIGNERS[self.event.figure][1:] if not self._signed_with[role]]

    def apply(self) -> None:
        shift, event = self.shift, self.event
        shift.start_version(self.entry.index)
        absences.owe(self, shift, Matter(event.figure, event.slip, "amendment"), self._missing())
        shift.amended.append(Matter(event.figure, event.slip))
        match event.figure:
            case "opener" | "closer" if event.other_shift:
                self._amend_both_shifts(self.casino.shift(event.other_shift))
            case "opener":
                shift.opened = replace(shift.opened, count=event.now)
            case "closer" if shift.closed:
                shift.closed = replace(shift.closed, count=event.now)
                self._pass_the_closer_on()
            case "drop":
                shift.record_drop(SignedCount(*self.signed, event.now), event.counted_with)
            case "fill" | "credit":
                self._amend_slip(event.figure)

    def _amend_both_shifts(self, other: Shift) -> None:
        now, is_opener = self.event.now, self.event.figure == "opener"
        other.start_version(self.entry.index)
        other.amended.append(Matter("closer" if is_opener else "opener"))
        other.shared_amendments.append(self.entry.index)
        before, after = (other, self.shift) if is_opener else (self.shift, other)
        before.closed = before.closed and replace(before.closed, count=now)
        after.opened, after.last_closer = replace(after.opened, count=now), now.total
        self.casino.save_shift(other)

    def _pass_the_closer_on(self) -> None:
        if following := next_shift(self.casino, self.shift):
            following.last_closer = self.event.now.total
            self.casino.save_shift(following)
        else:
            table = self.casino.table(self.shift.table_id)
            table.last_closer = self.event.now
            self.casino.save_table(table)

    def _amend_slip(self, kind: ev.SlipKind) -> None:
        shift, event, signature = self.shift, self.event, Signature(*self.signed)
        if (number := event.slip or 0) > self.casino.counters.last_slip:
            self.casino.advance(last_slip=number)
            shift.slips.append(Slip(number, kind, event.now, signature))
        slip = shift.slip(number)
        shift.add_slip_clerk(event.cage)
        if not event.now.total:
            slip.void = SlipVoid(*self.signed, event.reason, event.cage, event.dealer)
            return
        slip.chips, slip.void, slip.vouched_for = event.now, None, True
        for role, signer in self._signed_with.items():
            if signer:
                slip.sign(role, replace(signature, by=signer))

    def describe(self) -> Iterator[str]:
        event, money = self.event, self.formats.money
        name = f"{Matter(event.figure, event.slip)} in shift {event.shift}"
        if event.other_shift:
            before, after = sorted((event.shift, event.other_shift))
            name = f"the rollover's count, closer of shift {before} and opener of shift {after}"
        yield from amendment_in_words(event, name, lambda count: money(count.total))
        if event.was.total == event.now.total:
            yield "only the denominations differ"
        if event.compared_with is not None and event.compared_with != event.now.total:
            other = "last closer" if event.figure == "opener" else "next opener"
            yield f"it differs from the {other}, {money(event.compared_with)}"
        yield from absences.signers_in_words(self)
        yield from absences.counters_in_words(self)
        yield from absences.absences_in_words(self, event.shift)


@register
class AmendingAnExplanation(ShiftEventRules[ev.ExplanationAmended]):
    authors = (_PIT_BOSS,)
    exceptions = AMENDED

    def check_subject(self) -> None:
        self.check_controls(2, "an amendment")

    def check(self) -> None:
        signed = self._sign_off()
        check_amendment(self.event, signed.explanation)
        if self.event.now or abs(self.shift.variance or 0) > signed.threshold:
            check_note(self.event.now, "the explanation")

    def apply(self) -> None:
        """Whoever changes the words signs for them."""
        threshold = self._sign_off().threshold
        self.shift.start_version(self.entry.index)
        self.shift.sign_off = SignOff(*self.signed, self.event.now, threshold)

    def describe(self) -> Iterator[str]:
        name = f"the explanation of shift {self.event.shift}"
        return amendment_in_words(self.event, name, lambda text: f"“{text}”" if text else "none")

    def _sign_off(self) -> SignOff:
        if self.shift.sign_off is None:
            message = f"shift {self.shift.number} is {self.shift.stage}; explain it at the sign-off"
            raise RefusalError(Code.CONFLICT, message)
        return self.shift.sign_off


@register
class AmendingAGamingDay(ShiftEventRules[ev.GamingDayAmended]):
    """No figure of the shift changes, so its sign-off stands."""

    authors = (_PIT_BOSS,)
    exceptions = AMENDED

    def check_subject(self) -> None:
        self.check_controls(2, "an amendment")

    def check(self) -> None:
        day, written = date.fromisoformat(self.event.now), date.fromisoformat(self.entry.time[:10])
        require(day.isoformat() == self.event.now, Code.BAD_DATE, "a day is written as 2026-10-24")
        # No time zone is more than a day ahead of UTC.
        require((day - written).days <= 1, Code.BAD_DATE, f"{day} has not yet come")
        check_amendment(self.event, self.shift.gaming_day)

    def apply(self) -> None:
        self.shift.earlier_days.append(self.shift.gaming_day)
        self.shift.gaming_day = self.event.now

    def describe(self) -> Iterator[str]:
        name = f"the gaming day of shift {self.event.shift}"
        return amendment_in_words(self.event, name, self.formats.day)
