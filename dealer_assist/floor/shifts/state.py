"""One table from an opener to its closer, with its slips, its drop and its sign-off."""

from collections import Counter
from itertools import combinations
from typing import Literal

from msgspec import Struct, field

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.tables.state import Tally

Stage = Literal[
    "open", "awaiting drop", "awaiting sign-off", "awaiting manager", "signature owed", "signed off"
]
"""A shift at "signature owed" has been signed off, but an absent signer has yet to sign."""

SlipStatus = Literal["complete", "unsigned", "void"]
SLIP_KINDS = ("fill", "credit")


class Signature(Struct, frozen=True):
    by: str
    time: str
    entry: int


class SignedCount(Signature, frozen=True):
    count: ev.Count


class SignOff(Signature, frozen=True):
    explanation: str
    threshold: int


class Review(Signature, frozen=True):
    """What a manager made of a variance and its explanation."""

    variance: int
    explanation: str
    countersigned: bool
    note: str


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
    vouched_for: bool = False
    """A pit boss has recorded that the chips moved, so the slip counts whoever has signed it."""

    @property
    def status(self) -> SlipStatus:
        if self.void:
            return "void"
        return "complete" if self.vouched_for or (self.cage and self.dealer) else "unsigned"

    @property
    def void_signers(self) -> list[ev.Role]:
        """Beside the pit boss: both if the slip counts, or else whoever has signed it."""
        signed = {ev.Role.CAGE: self.cage, ev.Role.DEALER: self.dealer}
        return [role for role, signature in signed.items() if signature or self.vouched_for]

    def sign(self, role: ev.Role, signature: Signature) -> None:
        """The first signature of each role stands."""
        if role is ev.Role.CAGE:
            self.cage = self.cage or signature
        else:
            self.dealer = self.dealer or signature


class Matter(Struct, frozen=True):
    """What is signed for."""

    subject: ev.Figure | Literal["round"]
    number: int | None = None
    act: Literal["void", "amendment"] | None = None

    def __str__(self) -> str:
        name = f"{self.subject} {self.number}" if self.number else f"the {self.subject}"
        return f"the {self.act} of {name}" if self.act else name

    @property
    def slip(self) -> int | None:
        return self.number if self.subject in SLIP_KINDS else None


class Absence(Struct):
    """A signature that an entry was recorded without."""

    recorded: Signature
    matter: Matter
    role: ev.Role
    reason: str
    signed: Signature | None = None
    note: str = ""
    """From whoever signed late, who may not agree."""

    @property
    def signer(self) -> str:
        return "a second clerk" if self.matter.subject == "drop" else f"the {self.role.label}"


class Version(Struct, frozen=True):
    """A shift's reconciliation as it stood at one time."""

    opener: int
    fills: int
    credits: int
    closer: int
    drop: int
    counted_win: int
    variance: int
    sign_off: SignOff | None
    paid_at_cage: int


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
    last_closer: int | None = None
    """The total of the closer before this shift's opener, after any amendment."""
    noted_difference: int = 0
    """The opener less the last closer, as the note at the opening explained it."""
    amended: list[Matter] = []
    """The count or slip of each amendment, also of one made before there was a variance."""
    absences: list[Absence] = []
    earlier_versions: dict[int, Version] = {}
    """By the index of the entry that replaced each."""
    slip_clerks: list[str] = []
    """Who signed a slip, its void or its amendment for the cage."""
    earlier_days: list[str] = []
    """The gaming day that each amendment of it replaced."""
    continues: int | None = None
    continued_by: int | None = None
    """The shifts before and after this one, where a rollover's one count joins them."""
    shared_amendments: list[int] = []
    """The indexes of the entries in those two shifts that amended such a count."""
    blind_counts: dict[str, ev.Count] = {}
    """Each clerk's latest count of the drop, until two of them agree."""
    second_counter: str | None = None
    """Who counted the drop that stands, beside the clerk who signed it."""
    needs_manager: bool = False
    """It stays true, so that no amendment takes a large variance out of a manager's sight."""
    reviews: list[Review] = []

    @property
    def stage(self) -> Stage:
        if self.closed is None:
            return "open"
        if self.drop is None:
            return "awaiting drop"
        if self.sign_off is None:
            return "awaiting sign-off"
        if self.needs_manager and not (self.review and self.review.countersigned):
            return "awaiting manager"
        return "signature owed" if self.owed else "signed off"

    @property
    def review(self) -> Review | None:
        """The latest, if it is of the variance and the explanation that stand signed off."""
        for last in self.reviews[-1:] if self.sign_off else ():
            standing = self.variance, self.sign_off and self.sign_off.explanation
            if (last.variance, last.explanation) == standing:
                return last
        return None

    @property
    def standing_explanation(self) -> str:
        """The last that was signed for just this variance, which an amendment may have kept."""
        versions = (*self.earlier_versions.values(), self.version)
        same = (each for each in reversed(versions) if each and each.variance == self.variance)
        return next((each.sign_off.explanation for each in same if each.sign_off), "")

    def agreeing_clerk(self, clerk: str, cash: ev.Count) -> str | None:
        """Another clerk, who may count this drop and has counted just the same notes and coins."""
        others = self.blind_counts_beside(clerk).items()
        return next((other for other, count in others if is_same_count(count, cash)), None)

    def blind_counts_beside(self, clerk: str) -> dict[str, ev.Count]:
        barred = (clerk, *self.slip_clerks)
        return {other: count for other, count in self.blind_counts.items() if other not in barred}

    @property
    def notes_in_dispute(self) -> list[int]:
        """The denominations on which the blind counts differ, the highest first."""
        pairs = combinations(self.blind_counts.values(), 2)
        return sorted({value for pair in pairs for value in _differing_values(*pair)}, reverse=True)

    def record_drop(self, signed: SignedCount, counted_with: str | None) -> None:
        self.drop, self.second_counter, self.blind_counts = signed, counted_with, {}

    @property
    def owed(self) -> list[Absence]:
        return [absence for absence in self.absences if not absence.signed]

    def absences_in(self, entry: int) -> list[Absence]:
        return [absence for absence in self.absences if absence.recorded.entry == entry]

    @property
    def opener_difference(self) -> int:
        return 0 if self.last_closer is None else self.opened.count.total - self.last_closer

    @property
    def has_unnoted_difference(self) -> bool:
        """An amendment has parted the opener from the last closer."""
        return self.opener_difference not in (0, self.noted_difference)

    def slip(self, number: int) -> Slip:
        for slip in self.slips:
            if slip.number == number:
                return slip
        raise RefusalError(Code.NOT_FOUND, f"shift {self.number} has no slip {number}")

    def slip_total(self, kind: ev.SlipKind) -> int:
        return sum(s.chips.total for s in self.slips if s.kind == kind and s.status == "complete")

    def count_of(self, figure: ev.Figure, slip: int | None) -> ev.Count:
        """As it stands. A slip that is void, or that the shift does not have, is nothing."""
        if figure in SLIP_KINDS:
            standing = (each.chips for each in self.slips if each.number == slip and not each.void)
            return next(standing, ev.Count())
        if signed := {"opener": self.opened, "closer": self.closed, "drop": self.drop}[figure]:
            return signed.count
        raise RefusalError(Code.CONFLICT, f"shift {self.number} has no {figure} yet")

    def shares_with(self, figure: ev.Figure) -> int | None:
        """The other shift that this count belongs to, if it was a rollover's."""
        return {"opener": self.continues, "closer": self.continued_by}.get(figure)

    def add_slip_clerk(self, username: str | None) -> None:
        if username and username not in self.slip_clerks:
            self.slip_clerks.append(username)

    @property
    def counted_win(self) -> int | None:
        """None until the drop is counted: an uncounted box is not an empty one."""
        if self.closed is None or self.drop is None:
            return None
        came_out = self.closed.count.total + self.slip_total("credit") + self.drop.count.total
        went_in = self.opened.count.total + self.slip_total("fill")
        return came_out - went_in - self.tally.paid_at_cage

    @property
    def variance(self) -> int | None:
        return None if self.counted_win is None else self.counted_win - self.tally.expected_win

    @property
    def hold(self) -> float | None:
        return hold_of(self.counted_win, self.drop.count.total) if self.drop else None

    @property
    def version(self) -> Version | None:
        if self.closed is None or self.drop is None or (win := self.counted_win) is None:
            return None
        return Version(
            self.opened.count.total,
            self.slip_total("fill"),
            self.slip_total("credit"),
            self.closed.count.total,
            self.drop.count.total,
            win,
            win - self.tally.expected_win,
            self.sign_off,
            self.tally.paid_at_cage,
        )

    def start_version(self, entry: int) -> None:
        """Keep the reconciliation that an entry is about to change, with its sign-off."""
        if version := self.version:
            self.earlier_versions[entry] = version
        self.sign_off = None


def _differing_values(one: ev.Count, other: ev.Count) -> list[int]:
    gaps = Counter[int]()
    for sign, count in ((1, one), (-1, other)):
        for stack in count.stacks:
            gaps[stack.value] += sign * stack.count
    return [value for value, gap in gaps.items() if gap]


def is_same_count(one: ev.Count, other: ev.Count) -> bool:
    return one.loose == other.loose and not _differing_values(one, other)


def hold_of(win: int | None, drop: int) -> float | None:
    return win / drop if win is not None and drop else None
