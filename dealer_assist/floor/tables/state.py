"""All that a table must remember between entries."""

from msgspec import Struct, field

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.rules.cards import Card, parse_cards
from dealer_assist.rules.games import Game
from dealer_assist.rules.shoe import BURNED, Sightings


class Shoe(Struct):
    dealt: int = 0
    seen: list[tuple[Card, int, int]] = []
    """Card, round and holder of every card shown since the shuffle."""
    condemned: bool = False

    def show(self, round_: int, holder: int, cards: str) -> None:
        self.seen += [(card, round_, holder) for card in parse_cards(cards.replace("/", " "))]


class BankTurns(Struct):
    holder: int | None = None
    rounds_running: int = 0
    offered_to: int | None = None
    player: str = ""
    """The holder's reference, if any, so that moving seats does not restart the count."""


class Tally(Struct):
    """What the ledger says happened in one shift. Signed amounts are the tray's gain."""

    rounds: int = 0
    hands: int = 0
    voids: int = 0
    bet: int = 0
    paid: int = 0
    taken: int = 0
    play: int = 0
    """The house's own wins less its losses. Nothing where players play each other."""
    fees: int = 0
    late_mispays: int = 0
    corrections: int = 0
    adjustments: int = 0
    unclaimed: int = 0
    shared: int = 0
    not_collected: int = 0
    not_paid: int = 0

    @property
    def expected_win(self) -> int:
        irregular = self.late_mispays + self.corrections + self.adjustments + self.unclaimed
        return self.play + self.fees + irregular


class TableState(Struct):
    id: int
    settings: ev.TableSettings
    last_closer: ev.Count | None = None
    shift: int | None = None
    tally: Tally = field(default_factory=Tally)
    """Of the open shift, or else the last."""
    dealer: str | None = None
    players: dict[int, str] = {}
    """Occupied seats, each with its player reference or an empty string."""
    open_round: ev.BetsLocked | None = None
    last_bets: ev.BetsLocked | None = None
    shoe: Shoe = field(default_factory=Shoe)
    turns: BankTurns = field(default_factory=BankTurns)
    carry: dict[str, int] = {}
    carry_round: int | None = None
    """The round that left the carry as it is now."""
    claimants: list[int] = []
    """The seats of the last settled round that are still there."""

    @property
    def carry_total(self) -> int:
        return sum(self.carry.values())

    def in_redeal(self, game: Game) -> bool:
        return game.is_redeal(self.carry)

    def cards_left(self, game: Game) -> int:
        return max(0, game.shoe_size - self.shoe.dealt)

    def cards_spare(self, game: Game) -> int:
        """What the shoe will hold once the open round, if any, has been dealt."""
        needed = game.cards_needed(len(self.open_round.bets)) if self.open_round else 0
        return self.cards_left(game) - needed

    def sightings(self, without_round: int | None = None) -> Sightings:
        places: dict[Card, list[tuple[int, int]]] = {}
        for card, round_, holder in self.shoe.seen:
            if holder == BURNED or round_ != without_round:
                places.setdefault(card, []).append((round_, holder))
        return places

    def sightings_beside(self, round_: int) -> Sightings:
        """What else the shoe of an ended round has shown, unless it has since been shuffled."""
        return self.sightings(without_round=round_) if self.shoe_dealt(round_) else {}

    def shoe_dealt(self, round_: int) -> bool:
        """Whether that round came out of the shoe since its last shuffle."""
        return any(seen_in == round_ for _, seen_in, _ in self.shoe.seen)

    def rounds_banked(self, seat: int) -> int:
        """How many rounds running the player in this seat has held the bank."""
        player = self.players.get(seat, "").upper()
        holds = seat == self.turns.holder or (player and player == self.turns.player)
        return self.turns.rounds_running if holds else 0

    def may_bank(self, game: Game, seat: int) -> bool:
        return self.rounds_banked(seat) < game.bank_turn_limit

    def bank_turn(self, game: Game) -> int | None:
        """The seat whose turn it is, or None when the players are free to choose."""
        start = self.turns.offered_to
        if start is None:
            return None
        clockwise = sorted(self.players, key=lambda seat: (seat < start, seat))
        return next((seat for seat in clockwise if self.may_bank(game, seat)), None)

    def vacate(self, seat: int) -> None:
        self.players.pop(seat, None)
        self.claimants = [claimant for claimant in self.claimants if claimant != seat]
        if self.turns.offered_to == seat:
            self.turns.offered_to = seat + 1

    def round_in_play(self, number: int) -> ev.BetsLocked:
        if self.open_round is None or self.open_round.round != number:
            raise RefusalError(Code.ROUND_OVER, f"round {number} is not open at this table")
        return self.open_round

    def check_open(self) -> None:
        require(self.shift, Code.TABLE_CLOSED, f"{self.settings.name} is closed")

    def check_between_rounds(self) -> None:
        if self.open_round:
            message = f"round {self.open_round.round} is still open; settle or void it first"
            raise RefusalError(Code.ROUND_OPEN, message)

    def check_seat(self, seat: int) -> None:
        message = f"there is no seat {seat}; the table has {self.settings.seats}"
        require(1 <= seat <= self.settings.seats, Code.BAD_SEATS, message)

    def check_deck_is_sound(self) -> None:
        message = "the cards were faulty: change the deck"
        require(not self.shoe.condemned, Code.DECK_CHANGE_NEEDED, message)
