"""One demo table's rounds, with players who come and go, voids and corrections."""

from collections.abc import Iterator
from datetime import timedelta

from dealer_assist.demo.outages import late_entry
from dealer_assist.demo.players import Player
from dealer_assist.demo.stage import Stage
from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.commands import CorrectRound, correct_round
from dealer_assist.floor.rounds import commands as rounds
from dealer_assist.floor.rounds.card_entry import CardEntry
from dealer_assist.floor.tables.state import TableState
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.cards import CARD_TEXT, Card, all_cards
from dealer_assist.rules.games import BANK, Game

Pauses = Iterator[float]
"""A table's script yields the seconds that pass before its next step."""

LONGEST_ROUND = timedelta(seconds=150)

_MISHAPS: tuple[tuple[ev.VoidCause, str], ...] = (
    ("misdeal", "one seat had a card too many"),
    ("exposed-card", "it flipped over on the felt"),
    ("shoe-fault", "the shuffler jammed"),
)


class Dealing:
    def __init__(self, stage: Stage, table: int, game: Game, dealer: str) -> None:
        self._stage, self._id, self._game = stage, table, game
        self._chance = stage.chance
        self._players: dict[int, Player] = {}
        self._shoe: list[Card] = []
        self.dealer = dealer
        self._record(ev.TableTaken(table))

    def relieve(self) -> None:
        relief = self._stage.idle_dealers.popleft()
        self._record(ev.TableHandedOver(self._id, relief))
        self._stage.idle_dealers.append(self.dealer)
        self.dealer = relief

    def leave(self) -> None:
        if self._game.keeps_shoe:
            self._record(ev.ShoeShuffled(self._id))
        self._record(ev.TableLeft(self._id))

    def play_round(self) -> Pauses:
        game, table = self._game, self._stage.table(self._id)
        if not table.in_redeal(game):
            self._come_and_go(table)
        self._shuffle_if_needed()
        locked = self._lock_bets(self._stage.table(self._id))
        yield self._chance.uniform(55, 95)
        cards = self._deal(locked)
        if self._stage.happens(one_in=150):
            cause, note = self._chance.choice(_MISHAPS)
            shown = None if cause == "misdeal" else CardEntry(cards)
            void = rounds.VoidRound(self._id, locked.round, cause, note, shown)
            self._stage.do(rounds.void_round, void, self.dealer)
        else:
            yield from self._settle(locked, cards)
        yield self._chance.uniform(15, 45)

    def _come_and_go(self, table: TableState) -> None:
        seats = range(1, table.settings.seats + 1)
        if len(self._players) > 3 and self._stage.happens(one_in=25):
            leaving = self._chance.choice(list(self._players))
            del self._players[leaving]
            self._record(ev.SeatLeft(self._id, leaving))
        wanted = max(len(self._players) + self._stage.happens(one_in=25), 0 if self._players else 4)
        empty = [seat for seat in seats if seat not in self._players]
        for seat in self._chance.sample(empty, min(wanted - len(self._players), len(empty))):
            self._players[seat] = Player(self._chance, table.settings)
            self._record(ev.SeatTaken(self._id, seat, self._players[seat].reference))

    def _shuffle_if_needed(self) -> None:
        game = self._game
        if not game.keeps_shoe or len(self._shoe) < game.cards_needed(len(self._players)):
            self._shoe = [
                card for card in range(len(CARD_TEXT)) for _ in range(game.copies_of(card))
            ]
            self._chance.shuffle(self._shoe)
            if game.keeps_shoe:
                self._record(ev.ShoeShuffled(self._id))

    def _lock_bets(self, table: TableState) -> ev.BetsLocked:
        game, banker = self._game, None
        bets: dict[int, int | None] = dict.fromkeys(self._players)
        if not game.has_fixed_stake:
            if table.settings.bank == "player":
                banker = table.bank_turn(game) or min(self._players)
            bets = {seat: player.bet() for seat, player in self._players.items() if seat != banker}
        cover = 0 if banker is None else table.settings.max_bet * game.max_players
        command = rounds.LockBets(self._id, bets, banker, cover)
        return self._stage.do(rounds.lock_bets, command, self.dealer).data

    def _deal(self, locked: ev.BetsLocked) -> dict[int, tuple[str | None, ...]]:
        cards: dict[int, tuple[str | None, ...]] = {}
        for holder in self._game.holders(bet.seat for bet in locked.bets):
            hand = tuple(self._shoe.pop() for _ in range(self._game.cards))
            seat = locked.banker.seat if holder == BANK and locked.banker else holder
            if seat != BANK:
                hand = all_cards(self._players[seat].set_cards(self._game, hand, holder != BANK))
            cards[holder] = tuple(CARD_TEXT[card] for card in hand)
        return cards

    def _settle(self, locked: ev.BetsLocked, cards: dict[int, tuple[str | None, ...]]) -> Pauses:
        entry = CardEntry(cards, confirmed_fouls=tuple(bet.seat for bet in locked.bets))
        late = late_entry(self._game, locked, entry)
        command = late or rounds.SettleRound(self._id, locked.round, entry)
        self._stage.do(rounds.settle_round, command, self.dealer)
        if not self._game.has_fixed_stake and self._stage.happens(one_in=300):
            yield 10
            bet = self._chance.choice(locked.bets)
            reason = "The bet was keyed a chip short"
            correction = CorrectRound(
                self._id, locked.round, command.entry, reason, {bet.seat: bet.amount + 500}
            )
            self._stage.do(correct_round, correction, self.dealer)

    def _record(self, action: ev.TableEvent) -> None:
        self._stage.do(record_event, action, self.dealer)
