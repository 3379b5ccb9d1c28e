"""Shifts, their counts and slips, and the amendments of these."""

from typing import Literal

from dealer_assist.floor.events.base import Record, ShiftEvent, TableEvent


class Stack(Record, frozen=True):
    value: int
    count: int


class Count(Record, frozen=True):
    """Chips or cash, by denomination."""

    stacks: tuple[Stack, ...] = ()
    loose: int = 0
    """Coins, and whatever else has no denomination of its own."""

    @property
    def total(self) -> int:
        return sum(stack.value * stack.count for stack in self.stacks) + self.loose


class ShiftOpened(TableEvent, frozen=True):
    TYPE = "shift-opened"
    shift: int
    gaming_day: str
    opener: Count
    dealer: str
    """Who signed the count with the pit boss. Empty if the dealer was absent."""
    last_closer: int | None = None
    note: str = ""
    absent: str = ""
    """Here and in other events: why a signature is missing. It is then owed."""
    zone_rules: str = ""
    """The release of IANA's time-zone rules by which the gaming day was worked out."""
    continues: int | None = None
    """In a rollover, the shift whose closer is this opener."""


class ShiftClosed(TableEvent, frozen=True):
    TYPE = "shift-closed"
    shift: int
    closer: Count
    dealer: str
    absent: str = ""
    rolls_over: bool = False
    """The table plays on: the next entry opens its next shift with the same count."""


SlipKind = Literal["fill", "credit"]


class SlipOrdered(ShiftEvent, frozen=True):
    TYPE = "slip-ordered"
    slip: int
    kind: SlipKind
    chips: Count


class SlipSigned(ShiftEvent, frozen=True):
    TYPE = "slip-signed"
    slip: int
    absent: str = ""
    """From a pit boss, who vouches that the chips moved."""


class SlipVoided(ShiftEvent, frozen=True):
    TYPE = "slip-voided"
    slip: int
    reason: str
    cage: str | None = None
    dealer: str | None = None
    """Each role that signed the slip signs its void."""
    absent: str = ""


class DropCountEntered(ShiftEvent, frozen=True):
    """One clerk's blind count. It is not the drop until another clerk's agrees with it."""

    TYPE = "drop-count-entered"
    cash: Count
    differs: bool = False
    """Another clerk's count is waiting, and is not the same."""
    reason: str = ""
    """For a recount."""


class DropCounted(ShiftEvent, frozen=True):
    TYPE = "drop-counted"
    cash: Count
    was: int | None = None
    """In a recount, the total that it replaces."""
    reason: str = ""
    absent: str = ""
    counted_with: str | None = None
    """Here and in an amendment of the drop: the other clerk, whose blind count agrees."""


class ShiftSignedOff(ShiftEvent, frozen=True):
    TYPE = "shift-signed-off"
    counted_win: int
    expected_win: int
    threshold: int
    explanation: str = ""
    to_countersign: bool = False
    """A manager must countersign the variance and its explanation."""


class VarianceReviewed(ShiftEvent, frozen=True):
    TYPE = "variance-reviewed"
    variance: int
    explanation: str
    countersigned: bool
    """False sends the explanation back, and withdraws any countersignature."""
    note: str = ""


Figure = Literal["opener", "closer", "drop", "fill", "credit"]


class CountAmended(ShiftEvent, frozen=True):
    TYPE = "count-amended"
    figure: Figure
    was: Count
    now: Count
    """A slip that is void, or was never written, counts as nothing."""
    reason: str
    slip: int | None = None
    compared_with: int | None = None
    """The last closer's total for an opener, and the next opener's for a closer."""
    cage: str | None = None
    dealer: str | None = None
    absent: str = ""
    other_shift: int | None = None
    """The shift on the other side of a rollover, which shares the count and is amended too."""
    counted_with: str | None = None


class ExplanationAmended(ShiftEvent, frozen=True):
    TYPE = "explanation-amended"
    was: str
    now: str
    reason: str


class GamingDayAmended(ShiftEvent, frozen=True):
    TYPE = "gaming-day-amended"
    was: str
    now: str
    reason: str


class SignedLate(ShiftEvent, frozen=True):
    TYPE = "signed-late"
    signs: int
    """The index of the entry that was recorded without this signature."""
    note: str = ""
