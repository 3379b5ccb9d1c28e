"""One table from an opener to its closer, with its slips, its drop and its sign-off."""

from typing import Literal

from msgspec import Struct, field

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.tables.state import Tally

Stage = Literal["open", "awaiting drop", "awaiting sign-off", "signed off"]


class Signature(Struct, frozen=True):
    by: str
    time: str
    entry: int


class SignedCount(Signature, frozen=True):
    count: ev.Count
    dealer: str | None = None


class SignOff(Signature, frozen=True):
    explanation: str
    threshold: int


class SlipVoid(Signature, frozen=True):
    reason: str
    cage: str | None
    dealer: str | None


class Slip(Struct):
    number: int
    kind: ev.SlipKind
    chips: ev.Count
    ordered: Signature
    cage: Signature | None = None
    dealer: Signature | None = None
    void: SlipVoid | None = None

    @property
    def status(self) -> Literal["void", "complete", "unsigned"]:
        return "void" if self.void else "complete" if self.cage and self.dealer else "unsigned"


class Shift(Struct):
    number: int
    table_id: int
    settings: ev.TableSettings
    gaming_day: str
    opened: SignedCount
    carry_in: int
    slips: list[Slip] = []
    closed: SignedCount | None = None
    drop: SignedCount | None = None
    sign_off: SignOff | None = None
    # Until the close these two run on in the table's state, which each round writes anyway.
    tally: Tally = field(default_factory=Tally)
    carry_out: int = 0

    @property
    def stage(self) -> Stage:
        if self.closed is None:
            return "open"
        if self.drop is None:
            return "awaiting drop"
        return "signed off" if self.sign_off else "awaiting sign-off"

    def slip(self, number: int) -> Slip:
        for slip in self.slips:
            if slip.number == number:
                return slip
        raise RefusalError(Code.NOT_FOUND, f"shift {self.number} has no slip {number}")

    def slip_total(self, kind: ev.SlipKind) -> int:
        return sum(s.chips.total for s in self.slips if s.kind == kind and s.status == "complete")

    def cage_signatories(self) -> set[str | None]:
        signers = {slip.cage.by for slip in self.slips if slip.cage}
        return {*signers, *(slip.void.cage for slip in self.slips if slip.void)}

    @property
    def counted_win(self) -> int | None:
        """None until the drop is counted: an uncounted box is not an empty one."""
        if self.closed is None or self.drop is None:
            return None
        came_out = self.closed.count.total + self.slip_total("credit") + self.drop.count.total
        return came_out - self.opened.count.total - self.slip_total("fill")

    @property
    def variance(self) -> int | None:
        return None if self.counted_win is None else self.counted_win - self.tally.expected_win

    @property
    def hold(self) -> float | None:
        return hold_of(self.counted_win, self.drop.count.total) if self.drop else None


def hold_of(win: int | None, drop: int) -> float | None:
    return win / drop if win is not None and drop else None
