"""A batch of rounds of one rule version and one kind of bank, packed into arrays."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealer_assist.audit.edge import peeking
from dealer_assist.audit.edge.evidence import Floats
from dealer_assist.audit.edge.replay import Ints, Replay, results
from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.rules.cards import (
    ACE,
    CARD_TEXT,
    DECK,
    JOKER,
    all_cards,
    parse_setting,
    split_into,
)
from dealer_assist.rules.games import BANK, Game

Rows = NDArray[np.void]

# `seen` means that the hand can be settled again. `house_way` is its result for the player with
# both sides set the house way, per unit bet. `gain` is what the player's own setting adds to that.
# `peeking` is what each bet that the player saw the bank's cards returns.
_HAND = np.dtype(
    [("round", "u4"), ("seen", "?")]
    + [(name, "i1") for name in ("house_way", "gain", "fouls", "kind", "aces", "jokers")]
    + [("peeking", "f8", (peeking.BETS,))]
)
# Sums over a round's seats. Results are the bank's winnings. `mispaid` means that the results are
# not those of the cards, with the bank's set the house way.
_ROUND = np.dtype(
    [(name, "u4") for name in ("number", "table", "dealer")]
    + [("voided", "?"), ("mispaid", "?")]
    + [(name, "i1") for name in ("hands", "unseen", "house_way", "gain", "fouls")]
    + [(name, "i8") for name in ("bet", "unseen_bet", "result", "house_way_result")]
    + [("squared_bets", "f8"), ("peeking", "f8", (peeking.BETS,))]
)
_WORD = (len(CARD_TEXT) + 7) // 8
_HANDS_AT_A_TIME = 1024
_replays: dict[str, Replay] = {}
"""By the digest of their rules, since one takes longer to make than a few rounds to audit."""


class Subject(NamedTuple):
    """The table, seat, player or dealer that a test is about. With none, the whole game."""

    table: int | None = None
    seat: int | None = None
    player: str | None = None
    dealer: str | None = None


class Series(NamedTuple):
    """A subject's hands, summed within each round, since they share the bank's cards."""

    rounds: Ints
    """Positions in `Play.rounds`."""
    hands: Ints
    unseen: Ints
    house_way: Ints
    gain: Ints
    fouls: Ints
    peeking: Floats

    def only(self, chosen: NDArray[Any]) -> "Series":
        return Series(*(column[chosen] for column in self))


class Play:
    """Call `add` for each ended round in order, then `close`, before reading anything."""

    rounds: Rows
    hands: Rows

    def __init__(self, game: Game) -> None:
        self.game = game
        self.dealers: dict[str, int] = {}
        self._replay = replay_of(game)
        self._holders: dict[tuple[int, int], array[int]] = defaultdict(lambda: array("I"))
        self._players: dict[str, array[int]] = defaultdict(lambda: array("I"))
        self._round_bytes, self._hand_bytes, self._hand_count = bytearray(), bytearray(), 0
        self._new_rounds: list[tuple[int, int, int, bool, bool]] = []
        self._new_hands: list[tuple[int, int, int, int, bool, bool]] = []
        self._new_cards = bytearray()
        # For each round and each binary digit of a count, a word with one bit for each card.
        self._digits = np.arange(max(map(game.copies_of, (*DECK, JOKER))).bit_length())
        self._copy_bytes = bytearray()
        self._placeholder_cards = bytes(range(game.cards))

    def add(self, record: RoundRecord) -> None:
        locked, settlement = record.bets.data, record.settlement
        if settlement is None:
            assert record.voided is not None
            held = _voided_hands(self.game, record.voided.data)
            seats = [(bet.seat, bet.amount, 0, False) for bet in locked.bets]
        else:
            held = {each.seat: _cards(each.cards) for each in settlement.seats}
            held[BANK] = _cards(settlement.bank or "")
            seats = [(s.seat, s.bet, s.net, s.outcome == "surrender") for s in settlement.seats]
        first = self._hand_count
        if self._replay:
            seats.insert(0, (BANK, 0, 0, False))
            first += 1
        for row, bet in enumerate(locked.bets, first):
            if bet.player:
                self._players[bet.player.upper()].append(row)
        for seat, amount, net, surrendered in seats:
            cards = held.get(seat)
            self._new_cards += cards or self._placeholder_cards
            self._new_hands.append(
                (len(self._new_rounds), seat, amount, net, bool(cards), surrendered)
            )
            self._holders[locked.table, seat].append(self._hand_count)
            self._hand_count += 1
        dealer = self.dealers.setdefault(record.dealer, len(self.dealers))
        as_set = bool(settlement and settlement.bank_as_set)
        self._new_rounds.append((locked.round, locked.table, dealer, settlement is None, as_set))
        if len(self._new_hands) >= _HANDS_AT_A_TIME:
            self._pack()

    def close(self) -> None:
        if self._new_rounds:
            self._pack()
        self.rounds = np.frombuffer(self._round_bytes, _ROUND)
        self.hands = np.frombuffer(self._hand_bytes, _HAND)

    def copies(self, card: int, rounds: NDArray[Any]) -> Ints:
        """How many of this card showed in each of the chosen rounds."""
        words = np.frombuffer(self._copy_bytes, np.uint8).reshape(len(self.rounds), -1, _WORD)
        bits = words[:, :, card // 8][rounds] >> card % 8 & 1
        counts: Ints = bits @ (1 << self._digits).astype(np.int16)
        return counts

    def holders(self) -> Iterator[tuple[Subject, Rows]]:
        """Each table's bank and seats, in the order of their first hands."""
        for (table, seat), rows in self._holders.items():
            yield Subject(table, seat), self.hands[np.asarray(rows)]

    def together(self) -> Series:
        sums = (self.rounds[name] for name in Series._fields[1:])
        return Series(np.arange(len(self.rounds), dtype=np.uint32), *sums)

    def seats(self) -> Iterator[tuple[Subject, Series]]:
        return ((who, _by_round(hands)) for who, hands in self.holders() if who.seat != BANK)

    def players(self) -> Iterator[tuple[Subject, Series]]:
        for player, rows in self._players.items():
            yield Subject(player=player), _by_round(self.hands[np.asarray(rows)])

    def _pack(self) -> None:
        round_of, seat, bet, net, seen, surrendered = np.array(self._new_hands, np.int64).T
        cards = np.frombuffer(self._new_cards, np.uint8).reshape(len(seat), -1)
        hands, rounds = np.zeros(len(seat), _HAND), np.zeros(len(self._new_rounds), _ROUND)
        *columns, as_set = zip(*self._new_rounds, strict=True)
        rounds["number"], rounds["table"], rounds["dealer"], rounds["voided"] = columns
        hands["round"] = round_of + len(self._round_bytes) // _ROUND.itemsize
        hands["seen"] = seen
        hands["aces"] = (cards // 4 + 2 == ACE).sum(axis=1) * seen
        hands["jokers"] = (cards == JOKER).sum(axis=1)
        starts, plays = np.flatnonzero(np.diff(round_of, prepend=-1)), seat != BANK
        if self._replay:
            house_way, laid, hands["kind"], foul = self._replay.settings(cards)
            bank = house_way[:, starts[round_of]]
            own = np.where(surrendered, -1, results(laid, bank))
            hands["house_way"] = results(house_way, bank) * seen * plays
            hands["gain"] = (own - hands["house_way"]) * seen * plays
            is_wrong = np.where(plays, net != bet * own, (laid != house_way).any(axis=0))
            rounds["mispaid"] = np.logical_or.reduceat(is_wrong, starts) & ~rounds["voided"]
            # `Tallies` settles these again, with the bank as it was set by hand.
            rounds["mispaid"][list(as_set)] = False
            held = hands["seen"] & plays
            played = held & (surrendered == 0)
            hands["fouls"] = foul & played
            banks = peeking.banks(self._replay, cards, round_of, held, rounds["number"])
            odds = peeking.peeking_odds(self._replay, cards, house_way, laid, banks)
            given_up = np.clip(odds * seen[:, None], peeking.GIVEN_UP, 1) * plays[:, None]
            hands["peeking"] = np.where(played[:, None], odds, given_up)
        else:
            hands["kind"] = [_first_hands_kind(self.game, tuple(each)) for each in cards.tolist()]

        slots = (round_of[:, None] * len(CARD_TEXT) + cards)[hands["seen"]].ravel()
        copies = np.bincount(slots, minlength=len(rounds) * len(CARD_TEXT))
        bits = copies.reshape(len(rounds), 1, -1) >> self._digits[:, None] & 1
        self._copy_bytes += np.packbits(bits, axis=2, bitorder="little").tobytes()
        for name, values in {
            "hands": plays,
            "unseen": plays * (1 - seen),
            "house_way": hands["house_way"],
            "gain": hands["gain"],
            "fouls": hands["fouls"],
            "peeking": hands["peeking"],
            "bet": bet,
            "unseen_bet": bet * (1 - seen),
            "result": -net,
            "house_way_result": -bet * hands["house_way"],
            "squared_bets": bet.astype(float) ** 2,
        }.items():
            rounds[name] = np.add.reduceat(values, starts)
        self._round_bytes += rounds.tobytes()
        self._hand_bytes += hands.tobytes()
        self._new_rounds, self._new_hands, self._new_cards = [], [], bytearray()


def by_first_appearance(keys: Ints) -> list[tuple[int, Ints]]:
    """Each distinct key with its positions."""
    order = np.argsort(keys, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []
    return [(int(keys[group[0]]), group) for group in sorted(groups, key=lambda group: group[0])]


def _by_round(hands: Rows) -> Series:
    starts = np.flatnonzero(np.diff(hands["round"], prepend=-1))
    own = (hands[name] for name in ("house_way", "gain", "fouls"))
    columns = np.ones(len(hands), np.int8), ~hands["seen"], *own
    sums: list[Any] = [np.add.reduceat(each, starts, dtype=np.int8) for each in columns]
    sums.append(np.add.reduceat(hands["peeking"], starts))
    return Series(hands["round"][starts], *sums)


def replay_of(game: Game) -> Replay | None:
    if game.setting_rules and game.digest not in _replays:
        _replays[game.digest] = Replay(game.setting_rules)
    return _replays.get(game.digest)


def _cards(text: str) -> bytes:
    return bytes(all_cards(parse_setting(text)))


def _voided_hands(game: Game, voided: ev.RoundVoided) -> dict[int, bytes]:
    """A voided round's complete hands, including any that the dealer cleared before the void."""
    entered = ((each.holder, _cards(each.cards)) for each in (*voided.replaced, *voided.cards))
    held = {holder: cards for holder, cards in entered if len(cards) == game.cards}
    if BANK not in held:
        return {}
    sound = {
        holder: cards
        for holder, cards in held.items()
        if len({*cards, *held[BANK]} - {JOKER}) == game.cards * len({holder, BANK})
    }
    return sound if BANK in sound else {}


def _first_hands_kind(game: Game, cards: tuple[int, ...]) -> int:
    best = game.in_playing_order(split_into(game.layout, cards))[0]
    return game.kind_of(best)
