"""Dealing and marking a drill. A deal follows from its seed, so the server remembers none."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Literal, NamedTuple

from msgspec import Struct

from dealer_assist.demo.players import Player
from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds import card_entry
from dealer_assist.floor.rounds.card_entry import CardEntry
from dealer_assist.floor.rounds.explanation import explain
from dealer_assist.floor.rounds.settlement import settlement_of, terms_at
from dealer_assist.floor.tables.state import TableState
from dealer_assist.reporting.points_card import scored
from dealer_assist.rules.cards import DECK, JOKER, Hand, Setting, all_cards, card_face, split_into
from dealer_assist.rules.families.banked import BankedGame
from dealer_assist.rules.games import BANK, Game, Hands
from dealer_assist.rules.shoe import holder_name

Drill = Literal["entering", "calling", "fouls", "bank"]

_SEATS = 4
"""With no more, the dealt cards fit on the felt beside the bank."""
_FOUL_RATES = {"entering": 0.1, "calling": 0.15, "fouls": 0.5}
_HARD_BANK_TRIES = 5


class Question(Struct, frozen=True):
    seat: int | None
    """None for a question about a stake."""
    text: str
    choices: list[str]
    right: str
    why: str


class Marks(Struct, frozen=True):
    asked: int
    errors: list[str]
    note: str


class Deal(NamedTuple):
    game: Game
    table: TableState
    """Made up, and never stored."""
    locked: ev.BetsLocked
    laid: dict[int, Setting]
    """The bank's cards are as they came from the deck, and each seat's as its player set them."""

    def settled(self, hands: Hands | None = None) -> ev.Settlement:
        terms, seen = terms_at(self.table, self.locked), self.table.shoe.sightings()
        return settlement_of(self.game, terms, hands or Hands(self.laid, ()), seen)


def can_foul(game: Game) -> bool:
    """Of two hands the better is always the high hand, so it takes three to foul."""
    return game.has_bank and len(game.hands) == 3


def deal(game: Game, drill: Drill, seed: int, chip: int) -> Deal:
    chance = Random(seed)
    seats = range(1, 1 + (0 if drill == "bank" else min(_SEATS, game.max_players)))
    bank: ev.Bank = "house" if game.has_bank else "none"
    settings = ev.TableSettings("Practice", game.digest, bank, len(seats), chip * 5, chip * 100, 0)
    shoe = [card for card in (*DECK, JOKER) for _ in range(game.copies_of(card))]
    chance.shuffle(shoe)
    laid, bets = {}, []
    if game.has_bank:
        cards = _hard_bank(game, shoe) if drill == "bank" else _draw(game, shoe)
        laid[BANK] = split_into(game.layout, cards)
    for seat in seats:
        player = Player(chance, settings)
        laid[seat] = player.set_cards(game, _draw(game, shoe), may_foul=False)
        is_foul = can_foul(game) and chance.random() < _FOUL_RATES[drill]
        # The legal hands of the foul drill are disturbed too, or untidiness would give a foul away.
        if is_foul or drill == "fouls":
            alike = [it for it in _swaps(game, laid[seat]) if bool(game.foul(it)) == is_foul]
            laid[seat] = chance.choice(alike or [laid[seat]])
        bets.append(ev.Bet(seat, game.buy_in(settings.min_bet, {}) or player.bet()))
    locked = ev.BetsLocked(table=0, round=0, shift=0, rules=game.digest, bets=tuple(bets))
    return Deal(game, TableState(0, settings), locked, laid)


def _draw(game: Game, shoe: list[int]) -> Hand:
    return tuple(shoe.pop() for _ in range(game.cards))


def _hard_bank(game: Game, shoe: list[int]) -> Hand:
    """Favours cards for which the best high hand is wrong, since only they need the card."""
    rules = _banked(game).setting_rules
    for _ in range(_HARD_BANK_TRIES):
        cards = _draw(game, shoe)
        if rules.house_setting(cards) != rules.greedy_setting(cards):
            break
    return cards


def _swaps(game: Game, setting: Setting) -> Iterator[Setting]:
    for one, other in combinations(range(game.cards), 2):
        cards = list(all_cards(setting))
        cards[one], cards[other] = cards[other], cards[one]
        yield split_into(game.layout, tuple(cards))


def _banked(game: Game) -> BankedGame:
    assert isinstance(game, BankedGame)
    return game


def questions(dealt: Deal, drill: Drill) -> list[Question]:
    if drill == "fouls":
        return [_foul_question(dealt, bet.seat) for bet in dealt.locked.bets]
    if drill == "calling":
        return list(_seat_calls(dealt) if dealt.game.has_bank else _stake_calls(dealt))
    return []


def _foul_question(dealt: Deal, seat: int) -> Question:
    foul = dealt.game.foul(dealt.laid[seat])
    why = foul or ", then ".join(dealt.game.hand_names(dealt.laid[seat]))
    text = f"Is seat {seat} legal or foul?"
    return Question(seat, text, ["LEGAL", "FOUL"], "FOUL" if foul else "LEGAL", why)


def _seat_calls(dealt: Deal) -> Iterator[Question]:
    choices = ["PAY", "TAKE", "FOUL" if can_foul(dealt.game) else "PUSH"]
    for told in explain(dealt.game, dealt.settled()).seats:
        foul = dealt.game.foul(dealt.laid[told.seat])
        why = foul or "; ".join(each.reason for each in told.comparisons)
        right = "FOUL" if foul else told.action
        yield Question(told.seat, f"Call seat {told.seat}", choices, right, why)


def _stake_calls(dealt: Deal) -> Iterator[Question]:
    told = explain(dealt.game, dealt.settled())
    choices = [*(f"Seat {each.seat}" for each in told.seats), "Nobody"]
    for place, pot in enumerate(told.pots):
        won = [each.comparisons[place:] for each in told.seats if each.seat == pot.winner]
        why = won[0][0].reason if won and won[0] else pot.reason
        stake = "the pot" if pot.name == "pot" else f"the {pot.name} stake"
        right = f"Seat {pot.winner}" if pot.winner else "Nobody"
        yield Question(None, f"Who takes {stake}?", choices, right, why)


def mark_entry(dealt: Deal, entry: CardEntry) -> Marks:
    """Refuses whatever a real table would. Each card that is not in its hand is an error."""
    game = dealt.game
    hands = card_entry.hands_in(game, entry)
    dealt.settled(hands)
    card_entry.check_fouls_are_confirmed(card_entry.fouls_in(game, hands), entry)
    errors = []
    for holder, laid in dealt.laid.items():
        entered = hands.settings.get(holder, ((),) * len(laid))
        if holder == BANK:
            laid, entered = (all_cards(laid),), (all_cards(entered),)
        for right, typed in zip(laid, entered, strict=True):
            missed, wrong = _without(right, typed), _without(typed, right)
            instead = f", not {_faces(wrong)}" if wrong else ""
            errors += [f"{holder_name(holder)} has {card_face(card)}{instead}" for card in missed]
    return Marks(len(dealt.laid) * game.cards, errors, "Every card is right")


def mark_bank(dealt: Deal, entry: CardEntry) -> Marks:
    """Any setting whose hands are as strong as the card's is right, whatever its suits."""
    game, cards = _banked(dealt.game), all_cards(dealt.laid[BANK])
    rules, own = game.setting_rules, card_entry.hands_in(game, entry).settings.get(BANK, ())
    missing = _without(cards, all_cards(own))
    require(not missing, Code.WRONG_CARD_COUNT, f"the bank also holds {_faces(missing)}")
    right = rules.house_setting(cards)
    note = f"The card plays {scored(game, right)}"
    if rules.strengths_of(own) == rules.strengths_of(right):
        return Marks(1, [], note)
    if foul := game.foul(own):
        return Marks(1, [f"{note}. Yours is foul: {foul}"], note)
    return Marks(1, [f"{note}, not {scored(game, game.in_playing_order(own))}"], note)


def _without(cards: Hand, others: Hand) -> Hand:
    return tuple((Counter(cards) - Counter(others)).elements())


def _faces(cards: Hand) -> str:
    return " ".join(map(card_face, cards))
