"""All that a table must remember between entries."""

from collections import Counter

from msgspec import Struct, field

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.formats import Formats
from dealer_assist.rules.cards import CARD_TEXT, Card, parse_cards
from dealer_assist.rules.games import Game
from dealer_assist.rules.shoe import BURNED, Sightings


class Shoe(Struct):
    dealt: int = 0
    seen: list[tuple[Card, int, int]] = []
    """Card, round and holder of every card shown since the shuffle."""
    condemned: bool = False

    @property
    def burned(self) -> list[str]:
        """The exposed cards that were burned."""
        return [CARD_TEXT[card] for card, _, holder in self.seen if holder == BURNED]

    def show_burn(self, card: str | None) -> None:
        self._show(0, BURNED, card or "")

    def amend_burn(self, was: str, now: str) -> None:
        self.seen.remove((CARD_TEXT.index(was), 0, BURNED))
        self.show_burn(now)

    def show_settlement(self, round_: int, settlement: ev.Settlement) -> None:
        """Its cards replace any that the round had shown."""
        self.seen = [each for each in self.seen if each[1] != round_]
        for result in settlement.seats:
            self._show(round_, result.seat, result.cards)

    def show_void(self, game: Game, voided: ev.RoundVoided) -> None:
        for held in voided.cards:
            self._show(voided.round, held.holder, held.cards)
        # A void keeps mistyped cards too. An impossible one must not block a later, honest one.
        counts = Counter(card for card, _, _ in self.seen)
        self.seen = [
            (card, round_, holder)
            for card, round_, holder in self.seen
            if round_ != voided.round or counts[card] <= game.copies_of(card)
        ]

    def has_shown(self, round_: int) -> bool:
        return any(seen_in == round_ for _, seen_in, _ in self.seen)

    def sightings(self, without_round: int | None = None) -> Sightings:
        places: dict[Card, list[tuple[int, int]]] = {}
        for card, round_, holder in self.seen:
            if holder == BURNED or round_ != without_round:
                places.setdefault(card, []).append((round_, holder))
        return places

    def _show(self, round_: int, holder: int, cards: str) -> None:
        self.seen += [(card, round_, holder) for card in parse_cards(cards.replace("/", " "))]


class BankTurns(Struct):
    holder: int | None = None
    rounds_running: int = 0
    offered_to: int | None = None
    player: str = ""
    """The holder's reference, if any, so that moving seats does not restart the count."""


class Tally(Struct):
    """What the ledger says happened in one shift. Signed amounts are the tray's gain.

    The figures of play follow corrections. The expected win follows only the chips that moved.
    """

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
    """The chips that corrections moved, beyond what they changed in this shift's play."""
    corrected_later: int = 0
    """Offsets what corrections in later shifts changed in this shift's play."""
    adjustments: int = 0
    unclaimed: int = 0
    shared: int = 0
    not_collected: int = 0
    not_paid: int = 0
    paid_at_cage: int = 0
    """For this shift's rounds, after its close. It comes off the counted win too."""

    @property
    def expected_win(self) -> int:
        irregular = self.late_mispays + self.corrections + self.adjustments + self.unclaimed
        return self.play + self.fees + irregular + self.corrected_later - self.paid_at_cage

    def count(self, settlement: ev.Settlement, rollover: ev.Rollover | None, sign: int = 1) -> int:
        """Add a settlement's figures, or take them out. Returns the change in the expected win."""
        before, nets = self.expected_win, [result.net for result in settlement.seats]
        self.bet += sign * sum(result.bet for result in settlement.seats)
        self.paid += sign * sum(net for net in nets if net > 0)
        self.taken -= sign * sum(net for net in nets if net < 0)
        if settlement.bank and settlement.banker_seat is None:
            self.play -= sign * sum(nets)
        if rollover:
            self.shared += sign * sum(share.amount for share in rollover.shares)
            self.unclaimed += sign * rollover.unclaimed
        return self.expected_win - before


class Resettlement(Struct, frozen=True):
    round: int
    carry_in: dict[str, int]


class TableState(Struct):
    id: int
    settings: ev.TableSettings
    last_closer: ev.Count | None = None
    camera: ev.Camera | None = None
    displays: dict[str, int] = {}
    """The code of each paired display, with the index of the entry that paired it."""
    shift: int | None = None
    tally: Tally = field(default_factory=Tally)
    """Of the open shift, or else the last."""
    dealer: str | None = None
    players: dict[int, str] = {}
    """Occupied seats, each with its player reference or an empty string."""
    player_limits: dict[int, ev.Limits] = {}
    """By seat, for the players who have limits of their own."""
    open_round: ev.BetsLocked | None = None
    """With its bets as they stand after any amendment."""
    all_set: bool = False
    """The dealer has said that every player in the open round has set."""
    last_bets: ev.BetsLocked | None = None
    shoe: Shoe = field(default_factory=Shoe)
    turns: BankTurns = field(default_factory=BankTurns)
    carry: dict[str, int] = {}
    carry_round: int | None = None
    """The round that left the carry as it is now."""
    claimants: list[int] = []
    """The seats of the last settled round that are still there."""
    to_settle_again: Resettlement | None = None
    """Only between the entries of one correction, while a changed carry is followed."""
    rolling_over: tuple[int, str] | None = None
    """Only between a rollover's two entries: the shift that closed, and the dealer who signed."""
    last_change: int = 0
    """The index of the last entry that outdated requests."""

    @property
    def carry_total(self) -> int:
        return sum(self.carry.values())

    def limits(self, seat: int | None = None) -> ev.Limits:
        """The table's, unless the player in that seat has their own."""
        usual = ev.Limits(self.settings.min_bet, self.settings.max_bet)
        return self.player_limits.get(seat or 0, usual)

    def in_redeal(self, game: Game) -> bool:
        return game.is_redeal(self.carry)

    def cards_left(self, game: Game) -> int:
        return max(0, game.shoe_size - self.shoe.dealt)

    def cards_spare(self, game: Game) -> int:
        """What the shoe will hold once the open round, if any, has been dealt."""
        needed = game.cards_needed(len(self.open_round.bets)) if self.open_round else 0
        return self.cards_left(game) - needed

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
        self.player_limits.pop(seat, None)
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


def limits_in_words(formats: Formats, limits: ev.Limits) -> str:
    least, most = formats.money(limits.min_bet), formats.money(limits.max_bet)
    return least if least == most else f"{least} to {most}"
