"""All that a table must remember between entries."""

from msgspec import Struct, field

from dealer_assist.floor.model import events as ev
from dealer_assist.rules.cards import Card
from dealer_assist.rules.games import BankedGame, BraggeGame, Game
from dealer_assist.rules.pots import is_redeal
from dealer_assist.rules.shoe import Sightings, holder_name, shoe_size

BURNED = -1
"""The holder of a burned card."""


class Shoe(Struct):
    dealt: int = 0
    seen: list[tuple[Card, int, int]] = []
    """Card, round and holder of every card shown since the shuffle."""
    condemned: bool = False


class BankTurns(Struct):
    holder: int | None = None
    rounds_running: int = 0
    offered_to: int | None = None


class TableState(Struct):
    id: int
    settings: ev.TableSettings
    shift: int | None = None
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
        return isinstance(game, BraggeGame) and is_redeal(game, self.carry)

    def cards_left(self, game: Game) -> int:
        return max(0, shoe_size(game) - self.shoe.dealt)

    def sightings(self, without_round: int | None = None) -> Sightings:
        places: dict[Card, list[str]] = {}
        for card, round_, holder in self.shoe.seen:
            if holder == BURNED:
                places.setdefault(card, []).append("the burn")
            elif round_ != without_round:
                places.setdefault(card, []).append(f"{holder_name(holder)} in round {round_}")
        return places

    def shoe_dealt(self, round_: int) -> bool:
        """Whether that round came out of the shoe since its last shuffle."""
        return any(seen_in == round_ for _, seen_in, _ in self.shoe.seen)

    def may_bank(self, game: BankedGame, seat: int) -> bool:
        return seat != self.turns.holder or self.turns.rounds_running < game.bank_rounds_running

    def bank_turn(self, game: BankedGame) -> int | None:
        """The seat whose turn it is, or None when the players are free to choose."""
        start = self.turns.offered_to
        if start is None:
            return None
        clockwise = sorted(self.players, key=lambda seat: (seat < start, seat))
        return next((seat for seat in clockwise if self.may_bank(game, seat)), None)
