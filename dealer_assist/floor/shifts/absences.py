"""Going on without a signer. The entry says why, and the signature is owed until it is given."""

from collections.abc import Iterator, Sequence
from typing import Any

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_note
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, ShiftEventRules, register
from dealer_assist.floor.shifts.state import Absence, Matter, Shift, Signature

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


def missing_counter(rules: EventRules[Any], shift: Shift) -> list[ev.Role]:
    """A clerk who signed one of a shift's slips cannot answer for its drop alone."""
    return [ev.Role.CAGE] if rules.actor in shift.slip_clerks else []


def check_counter(rules: EventRules[Any], shift: Shift) -> None:
    missing = missing_counter(rules, shift)
    require(
        rules.event.absent or not missing,
        Code.FORBIDDEN,
        f"someone else must count this drop, since {rules.actor} signed a slip in its shift; "
        "if no other clerk is on duty, say why and go on",
    )
    check_signers(rules, missing)


def check_slip_clerk(shift: Shift, username: str) -> None:
    """Only the count that stands bars its clerk, so one of any two clerks can always sign."""
    message = f"another clerk must sign, since {username} counted this shift's drop"
    require(not shift.drop or shift.drop.by != username, Code.FORBIDDEN, message)


def owe(rules: EventRules[Any], shift: Shift, matter: Matter, missing: Sequence[ev.Role]) -> None:
    recorded = Signature(*rules.signed)
    shift.absences += [Absence(recorded, matter, role, rules.event.absent) for role in missing]


def signers_in_words(rules: EventRules[Any]) -> Iterator[str]:
    """`rules` are those of an event that has the fields `cage` and `dealer`."""
    if signers := [each for each in (rules.event.cage, rules.event.dealer) if each]:
        yield "signed with " + " and ".join(rules.casino.person(each).name for each in signers)


def absences_in_words(rules: EventRules[Any], shift: int) -> Iterator[str]:
    if rules.event.absent:
        for absence in rules.casino.shift(shift).absences_in(rules.entry.index):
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
            check_slip_clerk(self.shift, self.actor)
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
