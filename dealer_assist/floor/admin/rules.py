"""The rules of the founding entry, signing keys, clock steps, controls and faults."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec.structs import replace

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.admin.settings_rules import check_settings
from dealer_assist.floor.checks import check_name, check_note
from dealer_assist.floor.entries import SYSTEM, is_timestamp
from dealer_assist.floor.event_rules import CONTROLS, EventRules, ExceptionKind, register
from dealer_assist.floor.formats import Formats
from dealer_assist.rules.money import HIGHEST_CAP, MAX_MAJOR_UNITS

LONG_SILENCE = timedelta(days=7)
"""The ledger cannot tell a casino that was closed for longer from a clock that jumped ahead."""


def neutral_formats(founded: ev.CasinoFounded) -> Formats:
    """For replaying entries, which must work on a machine without the casino's locale or zone."""
    return Formats(replace(founded, locale="en_GB", time_zone="UTC"))


@register
class Founding(EventRules[ev.CasinoFounded]):
    authors = (SYSTEM,)

    def check(self) -> None:
        require(self.entry.index == 0, Code.CONFLICT, "the casino has already been founded")
        check_name(self.event.name, "the casino's name")
        is_a_cap = MAX_MAJOR_UNITS <= self.event.max_amount <= HIGHEST_CAP
        message = f"the cap on amounts is from {MAX_MAJOR_UNITS:,} to {HIGHEST_CAP:,}"
        require(is_a_cap, Code.BAD_SETTING, message)
        if self.event.settings:
            check_settings(neutral_formats(self.event), self.event.settings)

    def apply(self) -> None:
        if self.entry.index == 0:
            self.casino.formats = neutral_formats(self.event)
            self.casino.settings = self.event.settings


@register
class ControlsChange(EventRules[ev.ControlsChanged]):
    authors = (SYSTEM,)
    exceptions = (ExceptionKind("controls", "Controls"),)
    allowed_in_a_halt = True

    def check(self) -> None:
        version = self.event.version
        require(
            version > self.controls,
            Code.CONFLICT,
            f"version {self.controls} of the controls is in force, and they only move forward",
        )
        require(
            version <= CONTROLS,
            Code.CONFLICT,
            f"version {version} of the controls needs a later release of Dealer Assist",
        )

    def apply(self) -> None:
        # The verifier applies a refused entry too, and that must not loosen the controls.
        self.casino.advance(controls=max(self.event.version, self.controls))

    def describe(self) -> Iterator[str]:
        yield f"later entries are judged by version {self.event.version} of the controls"


@register
class ClockStep(EventRules[ev.ClockSteppedBack]):
    authors = (SYSTEM,)
    exceptions = (ExceptionKind("clock", "Clock"),)
    allowed_in_a_halt = True

    def check(self) -> None:
        stepped_back = self.event.previous_time > self.entry.time
        require(stepped_back, Code.BAD_TIME, "the clock has not stepped back")

    def describe(self) -> Iterator[str]:
        yield f"the clock stepped back from {self.event.previous_time}"


@register
class ClockJump(EventRules[ev.ClockJumpedAhead]):
    authors = (SYSTEM,)
    exceptions = ClockStep.exceptions
    allowed_in_a_halt = True

    def check(self) -> None:
        require(self.event.previous_time < self.entry.time, Code.BAD_TIME, "no time has passed")

    def describe(self) -> Iterator[str]:
        before, now = map(datetime.fromisoformat, (self.event.previous_time, self.entry.time))
        yield f"{(now - before).days} days after the last entry, at {self.event.previous_time}"
        yield "the casino was closed, or the clock jumped ahead"


@register
class NewOrigin(EventRules[ev.OriginStarted]):
    exceptions = (ExceptionKind("signing-key", "Signing key"),)
    authors = (ev.Role.ADMIN,)
    allowed_in_a_halt = True

    def may_write(self, role: str) -> bool:
        return role in self.authors or (role == SYSTEM and not any(self.casino.people()))

    def check(self) -> None:
        """The verifier checks the key and the checkpoints, against those that the auditor holds."""
        if self.controls >= 2 and self.actor != SYSTEM:
            check_note(self.event.reason, "a reason")

    def describe(self) -> Iterator[str]:
        yield "GAP: signed entries were lost" if self.event.lost else ""
        yield from (f"the ledger is signed from here as {self.event.origin}", self.event.reason)


@register
class HandingOverTheKey(EventRules[ev.KeyHandedOver]):
    exceptions = NewOrigin.exceptions
    authors = (ev.Role.ADMIN,)

    def check(self) -> None:
        """It is only the admin's word, so an auditor still trusts no key but their own copy."""
        self.check_controls(2, "recording a handover")
        check_note(self.event.key, "the key")
        check_name(self.event.given_to, "the name of whoever was given the key")

    def describe(self) -> Iterator[str]:
        yield f"the verifier key {self.event.key} was given to {self.event.given_to}"


@register
class Acknowledgement(EventRules[ev.FaultsAcknowledged]):
    exceptions = (ExceptionKind("faults-acknowledged", "Faults acknowledged"),)
    authors = (ev.Role.ADMIN,)
    allowed_in_a_halt = True

    def check(self) -> None:
        """A verdict is kept outside the ledger, so a replay cannot compare the entry with it."""
        self.check_controls(2, "acknowledging faults")
        require(is_timestamp(self.event.found_at), Code.BAD_TIME, "`found_at` is not a time")
        require(self.event.faults > 0, Code.CONFLICT, "there are no faults to acknowledge")
        check_note(self.event.first, "the first fault")
        check_note(self.event.reason, "a reason")

    def approval(self) -> str | None:
        return self.once_play_has_begun("going on despite the faults")

    def describe(self) -> Iterator[str]:
        event = self.event
        found = f"{event.faults:,} fault{'s' * (event.faults > 1)}"
        yield from (f"{found} found on {self.formats.moment(event.found_at)}", event.first)
        yield event.reason
