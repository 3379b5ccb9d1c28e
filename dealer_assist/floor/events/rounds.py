"""Rounds, from their bets to their corrections."""

from typing import Literal

from msgspec.structs import replace

from dealer_assist.floor.events.base import Record, TableEvent
from dealer_assist.rules.games import SeatOutcome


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
    bank_as_set: bool = False
    """The house's cards were set by hand in an outage, and `bank` is how they really lay."""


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


class PaidAtCage(RoundEvent, frozen=True):
    TYPE = "paid-at-cage"
    shift: int
    """The round's, whose win bears it."""
    seat: int
    was: int
    now: int
    """All that the cage has paid the seat for the round. A mistake is put right by a new total."""
    reason: str
    written_off: int = 0
    """How much of the difference pays a debt that was written off."""
    written_off_in: int | None = None
    """The shift that wrote it off."""

    @property
    def moved(self) -> tuple[SeatAmount, ...]:
        return (SeatAmount(self.seat, self.now - self.was),)


Amendment = RoundCorrected | ChipsAdjusted | PaidAtCage
"""What may follow a settlement, to put it right."""


class CarryShared(TableEvent, frozen=True):
    TYPE = "carry-shared"
    seats: tuple[int, ...]
    chip: int
    share: int
    unclaimed: int
