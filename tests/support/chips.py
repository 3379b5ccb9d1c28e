"""Where every chip on a table is, counted without the floor's own arithmetic.

Only the ranking of hands is borrowed from the product.
"""

from collections import Counter
from dataclasses import dataclass, field

from dealer_assist.rules.cards import all_cards, split_into
from dealer_assist.rules.games import Game
from tests.support.showdowns import play_against


@dataclass
class Wager:
    """One round. `got` is what each seat has really had from it, fees aside."""

    game: Game
    bets: dict
    fee: int
    banker: int | None
    carry_in: Counter
    shift: "ShiftCount"
    hands: dict = field(default_factory=dict)
    surrendered: tuple = ()
    passed_on: Counter = field(default_factory=Counter)
    shared_out: tuple | None = None
    """The seats that shared its carry, and the share that each had."""
    follows_a_carry: bool = False
    got: Counter = field(default_factory=Counter)
    written_off: dict = field(default_factory=dict)

    def owed(self, hands, surrendered, bets):
        """What these cards give each seat, and what they leave to roll over."""
        live = {
            holder: split_into(self.game.layout, cards)
            for holder, cards in hands.items()
            if holder not in surrendered
        }
        if not self.game.has_bank:
            return self._pots(live)
        bank = live[0] if self.banker else self.game.setting_rules.house_setting(all_cards(live[0]))
        nets = {}
        for seat, bet in bets.items():
            outcome = play_against(self.game, live[seat], bank).outcome if seat in live else None
            nets[seat] = {"win": bet, "push": 0}.get(outcome, -bet)
        return self.with_banker(nets), Counter()

    def with_banker(self, nets):
        return nets | {self.banker: -sum(nets.values())} if self.banker else nets

    def _pots(self, live):
        played = {seat: self.game.in_playing_order(laid) for seat, laid in live.items()}
        winners = []
        for place in range(len(self.game.hands)):
            held = {seat: self.game.strength_of(it[place]) for seat, it in played.items()}
            best = [seat for seat in held if held[seat] == max(held.values())]
            winners.append(best[0] if len(best) == 1 else None)
        takers = {"pot": winners[0] if len(set(winners)) == 1 else None}
        if len(winners) == 2:
            takers |= {"best": winners[0], "second": winners[1]}
        nets, carry = {seat: -bet for seat, bet in self.bets.items()}, Counter()
        for name, taker in takers.items():
            pot = self.carry_in[name] + sum(self.bets.values()) // len(takers)
            if taker:
                nets[taker] += pot
            else:
                carry[name] = pot
        return nets, carry


@dataclass
class ShiftCount:
    won: int = 0
    """The tray's gain from play, as against fills, credits and chips sold."""
    written_off: int = 0
    true: Counter = field(default_factory=Counter)
    """What each count should have been, by its figure and its slip's number or None."""
    recorded: Counter = field(default_factory=Counter)
    owed: int = 0
    """Signatures."""

    @property
    def box(self):
        return self.true["drop", None]

    @property
    def miscounted(self):
        """By how much the recorded counts overstate the win."""
        errors = {key: self.recorded[key] - self.true[key] for key in {*self.true, *self.recorded}}
        return sum(
            -error if key[0] in ("opener", "fill") else error for key, error in errors.items()
        )


def _share_of(left, seats, chip):
    """A chip each, round and round, until there are too few."""
    share = 0
    while seats and left >= chip * len(seats):
        left, share = left - chip * len(seats), share + chip
    return share


class TableChips:
    """Chips only ever move between the tray, the felt and the seats. The carry is on the felt."""

    def __init__(self):
        self.tray = self.felt = 0
        self.seats, self.carry = Counter(), Counter()
        self.shifts, self.rounds = {}, {}
        self.shift = self.open = self.carry_from = None
        self.claimants = set()

    def open_shift(self, number, opener, miscount=0):
        self.shift = self.shifts[number] = ShiftCount()
        self.shift.recorded["opener", None] = opener
        self.tray = self.shift.true["opener", None] = opener - miscount

    def close_shift(self, closer):
        self.shift.recorded["closer", None], self.shift.true["closer", None] = closer, self.tray
        self.shift = None
        if not self.carry.total():
            self.claimants, self.carry_from = set(), None

    def sell(self, cash):
        self.tray -= cash
        self.shift.true["drop", None] += cash

    def carry_slip(self, kind, number, moved, written):
        """The slip says `written`, and what has really moved for it now comes to `moved`."""
        self.tray += (moved - self.shift.true[kind, number]) * (1 if kind == "fill" else -1)
        self.shift.true[kind, number], self.shift.recorded[kind, number] = moved, written

    def lock(self, game, settings, amounts, banker):
        is_redeal = game.id == "bragge-5" and self.carry.total()
        if not game.has_bank:
            stakes = 0 if is_redeal else 3 if game.id == "bragge-8" else 1
            amounts = dict.fromkeys(amounts, stakes * settings.min_bet)
        fee = 0 if is_redeal else settings.fee
        self.open = Wager(game, amounts, fee, banker, +self.carry, self.shift)
        self.open.follows_a_carry = bool(self.carry.total())
        for seat, bet in amounts.items():
            self._from_felt(seat, -bet - fee)

    def void(self):
        wager, self.open = self.open, None
        for seat, bet in wager.bets.items():
            self._from_felt(seat, bet + wager.fee)

    def settle(self, number, hands, surrendered, paid_by_hand, left_by_hand):
        """Returns what each seat was due."""
        wager, self.open = self.open, None
        self.rounds[number] = wager
        wager.hands, wager.surrendered = hands, surrendered
        due, carry = wager.owed(hands, surrendered, wager.bets)
        wager.got = Counter(wager.with_banker(paid_by_hand) if paid_by_hand else due)
        for seat, net in wager.got.items():
            self._from_felt(seat, wager.bets.get(seat, 0) + net)
        self.carry = wager.passed_on = +Counter(left_by_hand or carry)
        self.carry_from, self.claimants = number, set(wager.bets)
        self._square_the_felt()
        return due

    def correct(self, number, hands, surrendered, bets, write_off, chip):
        """Returns, for each round settled again, the chips that moved and those written off."""
        wager, later = self.rounds[number], None
        wager.hands, wager.surrendered, wager.bets = hands, surrendered, bets
        due, carry = wager.owed(hands, surrendered, bets)
        if +carry == wager.passed_on:
            pass
        elif self.carry_from == number:
            assert self.open is None, "a carry changed while it was being played for"
            self.carry = wager.passed_on = +carry
        elif later := self._next_to_play_for_the_carry(number):
            self.rounds[later].carry_in = wager.passed_on = +carry
        else:
            seats, had = wager.shared_out or (bets, 0)
            for seat in seats:
                due[seat] += _share_of(carry.total(), seats, chip) - had
        short = {seat: net - wager.got[seat] for seat, net in due.items() if net != wager.got[seat]}
        moved = {seat: net for seat, net in short.items() if seat not in write_off}
        unpaid = {seat: net for seat, net in short.items() if seat in write_off}
        self.shift.written_off += sum(unpaid.values()) - sum(wager.written_off.values())
        wager.written_off = unpaid
        self.adjust(number, moved)
        if not later:
            return [(moved, unpaid)]
        again = self.rounds[later]
        rest = self.correct(later, again.hands, again.surrendered, again.bets, write_off, chip)
        return [(moved, unpaid), *rest]

    def _next_to_play_for_the_carry(self, number):
        wager, later = (
            self.rounds[number],
            min((n for n in self.rounds if n > number), default=None),
        )
        if later is None or wager.shared_out:
            return None
        rolls_on = wager.game.id == "bragge-8" and self.rounds[later].shift is wager.shift
        return later if rolls_on or self.rounds[later].follows_a_carry else None

    def adjust(self, number, moves):
        wager = self.rounds[number]
        is_among_players = wager.banker or not wager.game.has_bank
        if not (is_among_players and moves.keys() - {*wager.bets, wager.banker}):
            wager.got.update(moves)
        self._pay(moves)

    def _pay(self, moves):
        for seat, amount in moves.items():
            self._from_felt(seat, amount)
        self._square_the_felt()

    def share(self, chip):
        """Returns one seat's share."""
        share = _share_of(self.carry.total(), self.claimants, chip)
        self.rounds[self.carry_from].shared_out = (set(self.claimants), share)
        self.carry, self.carry_from = Counter(), None
        self._pay(dict.fromkeys(self.claimants, share))
        return share

    @property
    def at_stake(self):
        """What the open round has put on the felt."""
        return sum(bet + self.open.fee for bet in self.open.bets.values()) if self.open else 0

    def _from_felt(self, seat, amount):
        self.felt -= amount
        self.seats[seat] += amount

    def _square_the_felt(self):
        """The tray takes what is left over on the felt, or makes up what is missing."""
        spare = self.felt - self.carry.total() - self.at_stake
        self.felt -= spare
        self.tray += spare
        self.shift.won += spare
