"""The rules of ordering, signing and voiding a fill or a credit."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_count, check_note
from dealer_assist.floor.event_rules import ExceptionKind, ShiftEventRules, register
from dealer_assist.floor.shifts.state import Signature, Slip, SlipVoid


@register
class Ordering(ShiftEventRules[ev.SlipOrdered]):
    authors = (ev.Role.PIT_BOSS,)

    def check(self) -> None:
        event = self.event
        require(not self.shift.closed, Code.CONFLICT, f"shift {event.shift} is closed")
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

    def check(self) -> None:
        slip, role = self.shift.slip(self.event.slip), self.casino.person(self.actor).role
        require(not slip.void, Code.CONFLICT, f"slip {slip.number} is void")
        signed = slip.cage if role is ev.Role.CAGE else slip.dealer
        message = f"the {role.label} has already signed slip {slip.number}"
        require(not signed, Code.CONFLICT, message)
        if role is ev.Role.DEALER:
            self.casino.check_signing_dealer(self.shift.table_id, self.actor)

    def apply(self) -> None:
        slip = self.shift.slip(self.event.slip)
        if self.casino.person(self.actor).role is ev.Role.CAGE:
            slip.cage = Signature(*self.signed)
        else:
            slip.dealer = Signature(*self.signed)


@register
class Voiding(ShiftEventRules[ev.SlipVoided]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = (ExceptionKind("slip-voided", "Slip voided"),)

    def check(self) -> None:
        shift, event, slip = self.shift, self.event, self.shift.slip(self.event.slip)
        require(not slip.void, Code.CONFLICT, f"slip {slip.number} is already void")
        # Afterwards a void could be used to make a variance disappear.
        message = f"shift {shift.number} is closed, so its slips stand"
        require(not shift.closed, Code.CONFLICT, message)
        check_note(event.reason, "a reason")
        for role, signed, signs in (
            ("cage", slip.cage, event.cage),
            ("dealer", slip.dealer, event.dealer),
        ):
            message = f"the {role} signed the slip, and so must sign its void"
            require(signs or not signed, Code.SIGNATURE_NEEDED, message)
        if event.cage is not None:
            self.casino.person_in_role(event.cage, ev.Role.CAGE)
        if event.dealer is not None:
            self.casino.check_signing_dealer(shift.table_id, event.dealer)

    def apply(self) -> None:
        event = self.event
        void = SlipVoid(*self.signed, event.reason, event.cage, event.dealer)
        self.shift.slip(event.slip).void = void

    def describe(self) -> Iterator[str]:
        yield from (f"slip {self.event.slip}", self.event.reason)
