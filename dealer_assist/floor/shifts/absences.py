"""Going on without a signer. The entry says why, and the signature is owed until it is given."""

from collections.abc import Iterator, Sequence
from typing import Any

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_note
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, ShiftEventRules, register
from dealer_assist.floor.shifts.state import Absence, Matter, Shift, Signature
from dealer_assist.floor.state import CasinoState

ABSENT = ExceptionKind("signer-absent", "Signer absent", lambda entry: entry.data.absent)


def unsigned(**signers: object) -> list[ev.Role]:
    """The roles, of those named, for which nobody has signed."""
    return [ev.Role(role) for role, signer in signers.items() if not signer]


def check_signers(rules: EventRules[Any], missing: Sequence[ev.Role]) -> None:
    """`rules` are those of an event that has the field `absent`."""
    if rules.event.absent:
        rules.check_controls(2, "an absent signer")
        message = "nobody's signature is missing, so give no reason for an absence"
        require(missing, Code.CONFLICT, message)
        check_note(rules.event.absent, "the reason for the absence")
    elif missing:
        who = " and ".join(f"the {role.label}" for role in missing)
        message = f"{who} must sign; if a signer is absent, say why and go on"
        raise RefusalError(Code.SIGNATURE_NEEDED, message)


def missing_counter(rules: EventRules[Any]) -> list[ev.Role]:
    """Of an entry that has passed `check_counter`."""
    return [ev.Role.CAGE] if rules.event.absent else []


def check_counter(rules: EventRules[Any], shift: Shift, cash: ev.Count) -> None:
    """`rules` are those of an event that has the fields `absent` and `counted_with`."""
    event, takes_two = rules.event, rules.casino.is_on("two_clerks_count_the_drop")
    is_barred = rules.actor in shift.slip_clerks
    second = shift.agreeing_clerk(rules.actor, cash) if takes_two else None
    if not event.absent:
        check_not_slip_clerk(shift, rules.actor)
    require(event.counted_with == second, Code.CONFLICT, "the second clerk is misstated")
    is_alone = takes_two and second is None
    message = "a second clerk must count the same; if no other is on duty, say why and go on"
    require(event.absent or not is_alone, Code.SIGNATURE_NEEDED, message)
    check_signers(rules, [ev.Role.CAGE] if is_barred or is_alone else [])


def check_not_slip_clerk(shift: Shift, username: str) -> None:
    require(
        username not in shift.slip_clerks,
        Code.FORBIDDEN,
        f"someone else must count this drop, since {username} signed a slip in its shift; "
        "if no other clerk is on duty, say why and go on",
    )


def check_slip_clerk(casino: CasinoState, shift: Shift, username: str) -> None:
    """Only the count that stands bars its clerks, and one of any two clerks can always sign."""
    counters = {shift.drop and shift.drop.by}
    if username == shift.second_counter:
        clerks = {p.username for p in casino.people() if p.active and p.role is ev.Role.CAGE}
        if clerks - counters - {username}:
            counters.add(username)
    message = f"another clerk must sign, since {username} counted this shift's drop"
    require(username not in counters, Code.FORBIDDEN, message)


def owe(rules: EventRules[Any], shift: Shift, matter: Matter, missing: Sequence[ev.Role]) -> None:
    recorded = Signature(*rules.signed)
    shift.absences += [Absence(recorded, matter, role, rules.event.absent) for role in missing]


def signers_in_words(rules: EventRules[Any]) -> Iterator[str]:
    """`rules` are those of an event that has the fields `cage` and `dealer`."""
    if signers := [each for each in (rules.event.cage, rules.event.dealer) if each]:
        yield "signed with " + " and ".join(rules.casino.person(each).name for each in signers)


def counters_in_words(rules: EventRules[Any]) -> Iterator[str]:
    if second := rules.event.counted_with:
        yield f"counted with {rules.casino.person(second).name}"


def absences_in_words(rules: EventRules[Any], shift: int) -> Iterator[str]:
    if rules.event.absent:
        # A receipt holds no shift, so it cannot tell whether the signature is still owed.
        found = rules.casino.find_shift(shift)
        for absence in found.absences_in(rules.entry.index) if found else ():
            late = absence.signed and rules.casino.person(absence.signed.by).name
            outcome = f"signed later by {late}" if late else "signature still owed"
            yield f"without {absence.signer} ({outcome})"
        yield rules.event.absent


@register
class SigningLate(ShiftEventRules[ev.SignedLate]):
    authors = (ev.Role.CAGE, ev.Role.DEALER)
    exceptions = (ExceptionKind("signed-late", "Signed late"),)

    def check_subject(self) -> None:
        """A signature stays owed after the sign-off."""

    def check(self) -> None:
        absence = self._absence()
        if absence.matter.subject == "drop":
            message = f"another clerk must sign, since {self.actor} made this count"
            require(self.actor != absence.recorded.by, Code.FORBIDDEN, message)
        else:
            check_slip_clerk(self.casino, self.shift, self.actor)
        if self.event.note:
            check_note(self.event.note, "the note")

    def apply(self) -> None:
        absence = self._absence()
        matter = absence.matter
        absence.signed, absence.note = Signature(*self.signed), self.event.note
        if matter.slip and absence.role is ev.Role.CAGE:
            self.shift.add_slip_clerk(self.actor)
        if matter.slip and matter.act != "void":
            self.shift.slip(matter.slip).sign(absence.role, absence.signed)

    def describe(self) -> Iterator[str]:
        matter = self.shift.absences_in(self.event.signs)[0].matter
        yield from (f"{matter} in shift {self.event.shift}", self.event.note)

    def _absence(self) -> Absence:
        role = self.casino.person(self.actor).role
        for absence in self.shift.absences_in(self.event.signs):
            if absence.role is role and not absence.signed:
                return absence
        raise RefusalError(Code.CONFLICT, f"the {role.label} owes no signature here")
