"""A player's dispute about a round, and its decision."""

from typing import Literal

from dealer_assist.floor.events.base import Event, Record

DisputeOutcome = Literal["upheld", "rejected", "withdrawn"]


class Claim(Record, frozen=True):
    words: str
    amount: int
    seat: int | None = None


class Decision(Record, frozen=True):
    outcome: DisputeOutcome
    grounds: str
    awarded: int = 0
    corrections: tuple[int, ...] = ()
    """The indexes of the round's corrections, adjustments and cage payments that carry it out."""


class DisputeEvent(Event, frozen=True):
    dispute: int
    round: int


class DisputeOpened(DisputeEvent, frozen=True):
    TYPE = "dispute-opened"
    claim: Claim


class ClaimAmended(DisputeEvent, frozen=True):
    TYPE = "claim-amended"
    was: Claim
    now: Claim
    reason: str


class DisputeDecided(DisputeEvent, frozen=True):
    TYPE = "dispute-decided"
    decision: Decision


class DecisionAmended(DisputeEvent, frozen=True):
    TYPE = "decision-amended"
    was: Decision
    now: Decision | None
    """None opens the dispute again."""
    reason: str
