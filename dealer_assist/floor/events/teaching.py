"""Teaching the card reader the casino's own deck."""

from dealer_assist.floor.events.base import Event, Record


class ReaderScore(Record, frozen=True):
    """How a reader did on the pictures that were kept out of its teaching."""

    cards: int
    found: int
    sure: int
    wrong: int


class ReaderTaught(Event, frozen=True):
    TYPE = "reader-taught"
    model: str
    """The digest that this reader's read hands will carry."""
    before: ReaderScore
    after: ReaderScore


class TeachingUndone(Event, frozen=True):
    TYPE = "teaching-undone"
    model: str
