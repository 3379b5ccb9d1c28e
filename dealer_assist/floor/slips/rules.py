"""The rules of ordering, signing and voiding a fill or a credit."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_count, check_note
from dealer_assist.floor.event_rules import ExceptionKind, ShiftEventRules, register
from dealer_assist.floor.shifts import absences
from dealer_assist.floor.shifts.state import Matter, Signature, Slip, SlipVoid


@register
class Ordering(ShiftEventRules[ev.SlipOrdered]):
    authors = (ev.Role.PIT_BOSS,)

    def check(self) -> None:
        event = self.event
        message = f"shift {event.shift} is closed; a slip that was missed is added from its page"
        require(not self.shift.closed, Code.CONFLICT, message)
        is_next = event.slip == self.casino.counters.last_slip + 1
        require(is_next, Code.CONFLICT, "slips are numbered without gaps")
        check_count(self.formats, event.chips, f"a {event.kind}", least=1)

    def apply(self) -> None:
        event = self.event
        self.casino.advance(last_slip=event.slip)
        self.shift.slips.append(Slip(event.slip, event.kind, event.chips, Signature(*self.signed)))


@register
class Signing(ShiftEventRules[ev.SlipSigned]):
    authors = (ev.Role.CAGE, ev.Role.DEALER)
    exceptions = (absences.ABSENT,)

    def may_write(self, role: str) -> bool:
        return role == ev.Role.PIT_BOSS if self.event.absent else role in self.authors

    def check(self) -> None:
        slip, role = self.shift.slip(self.event.slip), self.casino.person(self.actor).role
        require(not slip.void, Code.CONFLICT, f"slip {slip.number} is void")
        message = f"slip {slip.number} counts already; its page leads to any signature still owed"
        require(not slip.vouched_for, Code.CONFLICT, message)
        if self.event.absent:
            absences.check_signers(self, absences.unsigned(cage=slip.cage, dealer=slip.dealer))
            return
        signed = slip.cage if role is ev.Role.CAGE else slip.dealer
        message = f"the {role.label} has already signed slip {slip.number}"
        require(not signed, Code.CONFLICT, message)
        if role is ev.Role.DEALER:
            self.casino.check_signing_dealer(self.shift.table_id, self.actor)

    def apply(self) -> None:
        slip, role = self.shift.slip(self.event.slip), self.casino.person(self.actor).role
        if self.event.absent:
            slip.vouched_for = True
            missing = absences.unsigned(cage=slip.cage, dealer=slip.dealer)
            absences.owe(self, self.shift, Matter(slip.kind, slip.number), missing)
            return
        slip.sign(role, Signature(*self.signed))
        if role is ev.Role.CAGE:
            self.shift.add_slip_clerk(self.actor)

    def describe(self) -> Iterator[str]:
        yield f"the chips of slip {self.event.slip} moved"
        yield from absences.absences_in_words(self, self.event.shift)


@register
class Voiding(ShiftEventRules[ev.SlipVoided]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = (ExceptionKind("slip-voided", "Slip voided"),)

    def check(self) -> None:
        shift, event, slip = self.shift, self.event, self.shift.slip(self.event.slip)
        require(not slip.void, Code.CONFLICT, f"slip {slip.number} is already void")
        # Afterwards a void changes the variance, so it must keep the earlier version.
        message = f"shift {shift.number} is closed, so its slips stand unless they are amended"
        require(not shift.closed, Code.CONFLICT, message)
        check_note(event.reason, "a reason")
        absences.check_signers(self, self._missing(slip))
        if event.cage is not None:
            self.casino.person_in_role(event.cage, ev.Role.CAGE)
        if event.dealer is not None:
            self.casino.check_signing_dealer(shift.table_id, event.dealer)

    def _missing(self, slip: Slip) -> list[ev.Role]:
        missing = absences.unsigned(cage=self.event.cage, dealer=self.event.dealer)
        return [role for role in missing if role in slip.void_signers]

    def apply(self) -> None:
        shift, event, slip = self.shift, self.event, self.shift.slip(self.event.slip)
        slip.void = SlipVoid(*self.signed, event.reason, event.cage, event.dealer)
        absences.owe(self, shift, Matter(slip.kind, slip.number, "void"), self._missing(slip))
        shift.add_slip_clerk(event.cage)

    def describe(self) -> Iterator[str]:
        yield from (f"slip {self.event.slip}", self.event.reason)
        yield from absences.signers_in_words(self)
        yield from absences.absences_in_words(self, self.event.shift)
