"""What the ledger's entries say. This is the stored format: add to it, never change it.

Money is in minor units. A field at its default is left out of the entry.
"""

from enum import StrEnum
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from dealer_assist.rules.families import StoredGame
from dealer_assist.rules.games import SeatOutcome


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Event(Record, frozen=True):
    TYPE: ClassVar[str]


class TableEvent(Event, frozen=True):
    table: int


class ShiftEvent(Event, frozen=True):
    shift: int


class Role(StrEnum):
    DEALER = "dealer"
    PIT_BOSS = "pit-boss"
    CAGE = "cage"
    REGULATOR = "regulator"
    ADMIN = "admin"

    @property
    def label(self) -> str:
        return self.replace("-", " ")


# The casino and its people


class CasinoFounded(Event, frozen=True):
    TYPE = "casino-founded"
    name: str
    currency: str
    currency_digits: int
    locale: str
    time_zone: str
    demo: bool


class ControlsChanged(Event, frozen=True):
    TYPE = "controls-changed"
    version: int


class ClockStep(Event, frozen=True):
    previous_time: str


class ClockSteppedBack(ClockStep, frozen=True):
    TYPE = "clock-stepped-back"


class ClockJumpedAhead(ClockStep, frozen=True):
    TYPE = "clock-jumped-ahead"


class OriginStarted(Event, frozen=True):
    TYPE = "origin-started"
    origin: str
    key: str
    """The verifier key of the checkpoints from here on."""
    reason: str = ""
    previous: str | None = None
    """The last checkpoint of the origin before that the ledger still extends."""
    lost: tuple[str, ...] = ()
    """After a gap, the checkpoints that the ledger does not extend."""


class FaultsAcknowledged(Event, frozen=True):
    TYPE = "faults-acknowledged"
    found_at: str
    """When a verification first found just these faults."""
    digest: str
    faults: int
    first: str
    """The first of them, in words."""
    reason: str


class RulesAdopted(Event, frozen=True):
    TYPE = "rules-adopted"
    digest: str
    rules: StoredGame


class StaffAdded(Event, frozen=True):
    TYPE = "staff-added"
    username: str
    name: str
    role: Role
    credential: str = ""
    """Here and in other events: the digest of the password's salted hash."""


class StaffAccessChanged(Event, frozen=True):
    TYPE = "staff-access-changed"
    username: str
    active: bool


class NameAmended(Event, frozen=True):
    TYPE = "name-amended"
    username: str
    was: str
    now: str
    reason: str


class PasswordChanged(Event, frozen=True):
    TYPE = "password-changed"
    username: str
    credential: str = ""


class CredentialsBound(Event, frozen=True):
    TYPE = "credentials-bound"
    username: str
    credential: str
    sign_ins: tuple[str, ...] = ()


class CredentialRefused(Event, frozen=True):
    TYPE = "credential-refused"
    username: str
    kind: Literal["password", "sign-in"]


class SignedIn(Event, frozen=True):
    TYPE = "signed-in"
    sign_in: str = ""
    """Here and in other events: the digest of the sign-in's random token."""


class SignedOut(Event, frozen=True):
    TYPE = "signed-out"
    sign_in: str = ""


class SignInFailed(Event, frozen=True):
    TYPE = "sign-in-failed"
    username: str
    locked_until: str | None = None
    source: str = ""
    that_day: int = 0
    """The person's failures so far in the gaming day, of which not all are recorded."""


class LockoutLifted(Event, frozen=True):
    TYPE = "lockout-lifted"
    username: str
    """Empty to lift only the lockouts of a source from every account."""


# Tables, shifts and seats

Bank = Literal["house", "player", "none"]


class TableSettings(Record, frozen=True):
    name: str
    rules: str
    bank: Bank
    seats: int
    min_bet: int
    max_bet: int
    """In Bragge both limits are the fixed stake."""
    fee: int


class TableConfigured(TableEvent, frozen=True):
    TYPE = "table-configured"
    settings: TableSettings
    was: TableSettings | None = None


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


class ShiftClosed(TableEvent, frozen=True):
    TYPE = "shift-closed"
    shift: int
    closer: Count
    dealer: str
    absent: str = ""


class TableTaken(TableEvent, frozen=True):
    TYPE = "table-taken"


class TableHandedOver(TableEvent, frozen=True):
    TYPE = "table-handed-over"
    to: str


class TableLeft(TableEvent, frozen=True):
    TYPE = "table-left"


class SeatTaken(TableEvent, frozen=True):
    TYPE = "seat-taken"
    seat: int
    player: str = ""


class SeatLeft(TableEvent, frozen=True):
    TYPE = "seat-left"
    seat: int


class BankDeclined(TableEvent, frozen=True):
    TYPE = "bank-declined"
    seat: int


class ShoeShuffled(TableEvent, frozen=True):
    TYPE = "shoe-shuffled"


class DeckChanged(TableEvent, frozen=True):
    TYPE = "deck-changed"


class CardBurned(TableEvent, frozen=True):
    TYPE = "card-burned"
    card: str | None = None
    """Known only if it was exposed."""


class BurnAmended(TableEvent, frozen=True):
    TYPE = "burn-amended"
    was: str
    now: str
    """Empty if the card is not known after all."""
    reason: str


# Cameras

WHOLE = 10_000
"""Places and sizes in a picture are counted in parts of which its width or height has this many."""
CameraMode = Literal["overhead", "one-seat", "drawn"]


class Area(Record, frozen=True):
    """Where one group of a holder's cards lies."""

    holder: int
    """A seat, or 0 for the bank. A camera that sees one seat at a time has only holder 0."""
    hand: int
    """Its place in the game's layout, from 0."""
    corners: tuple[tuple[int, int], ...]


class Camera(Record, frozen=True):
    mode: CameraMode
    areas: tuple[Area, ...]
    index_size: int = 0
    """From a card's rank to its suit, in parts of the picture's width. 0 where it varies."""
    thumbnail: str = ""
    """The table as it was marked, by which a moved camera is noticed."""


class CameraSet(TableEvent, frozen=True):
    TYPE = "camera-set"
    camera: Camera | None = None


# Rounds


class RoundEvent(TableEvent, frozen=True):
    round: int


class Bet(Record, frozen=True):
    seat: int
    amount: int
    """All that the seat puts up: three stakes in eight-card Bragge, nothing in a re-deal."""
    fee: int = 0
    player: str = ""


class Banker(Record, frozen=True):
    seat: int
    cover: int
    player: str = ""


class Wagers(Record, frozen=True):
    bets: tuple[Bet, ...]
    banker: Banker | None = None


class BetsLocked(RoundEvent, frozen=True):
    TYPE = "bets-locked"
    shift: int
    rules: str
    bets: tuple[Bet, ...]
    banker: Banker | None = None

    @property
    def wagers(self) -> Wagers:
        return Wagers(self.bets, self.banker)


class PlayersSet(RoundEvent, frozen=True):
    TYPE = "players-set"


class SeatResult(Record, frozen=True):
    seat: int
    bet: int
    cards: str
    """As they were laid. Empty only for a surrendered hand that nobody saw."""
    outcome: SeatOutcome
    net: int


class Pots(Record, frozen=True):
    stake: int
    carry_in: dict[str, int]
    carry_out: dict[str, int]


class Settlement(Record, frozen=True):
    """A round's cards and results: with its rules, all that it takes to settle it again."""

    rules: str
    seats: tuple[SeatResult, ...]
    bank: str | None = None
    banker_seat: int | None = None
    pots: Pots | None = None


class HeldCards(Record, frozen=True):
    holder: int
    """A seat, or 0 for the bank."""
    cards: str


class BetsAmended(RoundEvent, frozen=True):
    TYPE = "bets-amended"
    was: Wagers
    now: Wagers
    reason: str
    cards: tuple[HeldCards, ...] = ()
    """All that had been entered by then."""

    def applied_to(self, locked: BetsLocked) -> BetsLocked:
        return replace(locked, bets=self.now.bets, banker=self.now.banker)


class SeatAmount(Record, frozen=True):
    seat: int
    amount: int
    """To the seat; negative when it comes from the seat."""


class LateEntry(Record, frozen=True):
    note: str
    paid: tuple[SeatAmount, ...]
    carry: dict[str, int] | None = None
    """What really stayed on the table. Without it, what the cards leave."""


class Rollover(Record, frozen=True):
    """What became of a round's carry, where that is not simply what its cards leave."""

    passed_on: dict[str, int]
    """What really went on to the next round or to a share-out."""
    shares: tuple[SeatAmount, ...] = ()
    """With `unclaimed`, the rest of the carry. Negative where too much was shared out."""
    unclaimed: int = 0
    chip: int = 0


CardSource = Literal["read", "typed", "changed"]


class ReadHand(Record, frozen=True):
    """What a camera saw of one holder's cards. A holder without one was typed."""

    holder: int
    sure: tuple[str, ...]
    """For each place in the layout, the card that was read surely, or an empty string."""
    model: str
    picture: str
    kept_until: str = ""
    """The picture's last day. Empty if it could not be kept."""
    sources: tuple[CardSource, ...] = ()
    """In a settlement, one for each of the holder's cards, in their order there."""


class RoundSettled(RoundEvent, frozen=True):
    TYPE = "round-settled"
    settlement: Settlement
    replaced: tuple[HeldCards, ...] = ()
    """Hands that had been entered in full and were then changed."""
    late: LateEntry | None = None
    reads: tuple[ReadHand, ...] = ()

    @property
    def rollover(self) -> Rollover | None:
        carry = self.late and self.late.carry
        pots = self.settlement.pots
        return Rollover(carry) if carry and pots and carry != pots.carry_out else None


VoidCause = Literal["misdeal", "shoe-fault", "foreign-card", "deck-short", "exposed-card", "other"]


class RoundVoided(RoundEvent, frozen=True):
    TYPE = "round-voided"
    cause: VoidCause
    note: str = ""
    cards: tuple[HeldCards, ...] = ()
    replaced: tuple[HeldCards, ...] = ()
    absent: str = ""
    reads: tuple[ReadHand, ...] = ()


class RoundCorrected(RoundEvent, frozen=True):
    TYPE = "round-corrected"
    corrects: int
    """The index of the round's `round-settled` entry."""
    reason: str
    was: Settlement
    now: Settlement
    moved: tuple[SeatAmount, ...]
    written_off: tuple[SeatAmount, ...] = ()
    """All that now stands written off for the round. It replaces `was_written_off`."""
    was_written_off: tuple[SeatAmount, ...] = ()
    rollover: Rollover | None = None
    was_rollover: Rollover | None = None
    carried_to: int | None = None
    """The round that played for the changed carry. The next entry settles it again."""
    left_out: tuple[int, ...] = ()
    """The indexes of the round's chip adjustments that the differences do not count."""

    @property
    def follows_another(self) -> bool:
        """Whether it only settles a round again, with the carry that another correction left."""
        was, now = self.was.pots, self.now.pots
        return bool(was and now and was.carry_in != now.carry_in)


class ChipsAdjusted(RoundEvent, frozen=True):
    TYPE = "chips-adjusted"
    reason: str
    moved: tuple[SeatAmount, ...]


Amendment = RoundCorrected | ChipsAdjusted
"""What may follow a settlement, to put it right."""


class CarryShared(TableEvent, frozen=True):
    TYPE = "carry-shared"
    seats: tuple[int, ...]
    chip: int
    share: int
    unclaimed: int


# Chips and the cage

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


class DropCounted(ShiftEvent, frozen=True):
    TYPE = "drop-counted"
    cash: Count
    was: int | None = None
    """In a recount, the total that it replaces."""
    reason: str = ""
    absent: str = ""


class ShiftSignedOff(ShiftEvent, frozen=True):
    TYPE = "shift-signed-off"
    counted_win: int
    expected_win: int
    threshold: int
    explanation: str = ""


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
