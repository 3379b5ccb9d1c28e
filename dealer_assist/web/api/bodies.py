"""What the terminal sends. Amounts are text, as the dealer typed them."""

from typing import Annotated

from msgspec import Meta, Struct

from dealer_assist.floor.checks import MAX_NOTE_CHARS
from dealer_assist.floor.events import VoidCause
from dealer_assist.floor.rounds.card_entry import CardEntry, Seat, Seats
from dealer_assist.floor.schema import MAX_NUMBER
from dealer_assist.floor.staff.passwords import MAX_PASSWORD_CHARS

Short = Annotated[str, Meta(max_length=100)]
Note = Annotated[str, Meta(max_length=MAX_NOTE_CHARS)]
Number = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Credentials(Body, frozen=True):
    username: Short
    password: Annotated[str, Meta(max_length=MAX_PASSWORD_CHARS)]


class Recording(Body, frozen=True, kw_only=True):
    """A request that writes to the ledger. Sent again with the same id, it is recorded once."""

    request_id: Short
    moment: Short
    """The table's `moment` when the dealer asked. A request from an earlier one is refused."""
    approver: Credentials | None = None
    """The password may be a PIN."""
    ask_pit: bool = False
    """Ask for any approval on the pit bosses' screens. Send it again until it is answered."""


class Bets(Recording, frozen=True):
    bets: dict[Seat, Short | None]
    """In Bragge the amounts are null, since the stake is the table's."""
    banker_seat: Seat | None = None
    cover: Short = ""


class BetsAmendment(Bets, frozen=True, kw_only=True):
    """All the open round's bets, as they should be."""

    round: Number
    reason: Note
    entry: CardEntry = CardEntry()
    """The cards on the terminal. Once any is known, a pit boss approves."""


class Draft(Body, frozen=True):
    round: Number
    round_key: Short
    revision: Number
    entry: CardEntry
    all_set: bool = False
    """The dealer has said that every player has set."""


class Late(Body, frozen=True):
    note: Note
    paid: dict[Seat, Short]
    """What each seat really got; negative where it lost."""
    carry: dict[Short, Short] | None = None
    """In Bragge, what really stayed on each stake. Without it, what the cards leave."""
    bank_as_set: bool = False
    """The house's cards are entered as they were really set. Otherwise they play the house way."""


class Settlement(Recording, frozen=True):
    round: Number
    entry: CardEntry
    late: Late | None = None


class Void(Recording, frozen=True):
    round: Number
    cause: VoidCause
    note: Note = ""
    entry: CardEntry | None = None


class Changes(Body, frozen=True):
    round: Number
    entry: CardEntry
    bets: dict[Seat, Short] = {}


class Correction(Recording, frozen=True):
    changes: Changes
    reason: Note
    write_off: Seats = ()
    write_off_players: tuple[Short, ...] = ()
    """Keys from the preview, for a seat that has changed hands."""


class Adjustment(Recording, frozen=True):
    round: Number
    reason: Note
    moved: dict[Seat, Short]
    """To each seat from the tray; negative the other way."""


class AtSeat(Recording, frozen=True):
    seat: Seat


class Arrival(AtSeat, frozen=True):
    player: Short = ""


class Burn(Recording, frozen=True):
    card: Short = ""
    """Only if it was exposed."""


class BurnAmendment(Burn, frozen=True, kw_only=True):
    was: Short
    reason: Note


class Relief(Recording, frozen=True):
    incoming: Credentials


class Withdrawal(Body, frozen=True):
    id: Short


class Signature(Body, frozen=True):
    id: Short
    seen: Short
    password: Annotated[str, Meta(max_length=MAX_PASSWORD_CHARS)] = ""
    """The signer's PIN or password. A call needs none."""


class Declining(Signature, frozen=True):
    reason: Note = ""
