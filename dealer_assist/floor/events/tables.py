"""Tables, their dealers, seats, shoes and cameras."""

from typing import Literal

from dealer_assist.floor.events.base import Record, TableEvent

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


class Limits(Record, frozen=True):
    min_bet: int
    max_bet: int


class LimitsChanged(TableEvent, frozen=True):
    TYPE = "limits-changed"
    was: Limits
    now: Limits
    seat: int | None = None
    """With a seat, the limits are its player's alone, until that player leaves."""
    player: str = ""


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
    landmarks: str = ""
    """Where the table's edges lay when it was marked, by which a moved camera is noticed."""


class CameraSet(TableEvent, frozen=True):
    TYPE = "camera-set"
    camera: Camera | None = None


class DisplayPaired(TableEvent, frozen=True):
    TYPE = "display-paired"
    code: str
    """The screen's own, which it shows until it is paired."""


class DisplayRevoked(TableEvent, frozen=True):
    TYPE = "display-revoked"
    code: str
