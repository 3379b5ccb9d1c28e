"""A round's cards while the dealer is entering them, and what can be said of them so far."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from dealer_assist.errors import Code, RefusalError, quoted, refusals_about, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.settlement import hands_of, terms_at
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.cards import (
    CARD_TEXT,
    Card,
    Hand,
    Setting,
    all_cards,
    cards_text,
    parse_cards,
    parse_setting,
    setting_text,
    split_into,
)
from dealer_assist.rules.games import BANK, MAX_SEATS, Game, Hands
from dealer_assist.rules.shoe import card_faults, holder_name

Seat = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Holder = Annotated[int, Meta(ge=BANK, le=MAX_SEATS)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=MAX_SEATS)]


class CardEntry(Struct, frozen=True, forbid_unknown_fields=True):
    HASHED_AT_DEFAULT: ClassVar = ("cards", "surrendered", "confirmed_fouls")
    cards: dict[Holder, tuple[str | None, ...]] = {}
    """For each seat, and 0 for the bank, one card or None for each place in the layout."""
    surrendered: Seats = ()
    confirmed_fouls: Seats = ()


class Fault(Struct, frozen=True):
    holder: int
    position: int
    card: str
    message: str


class Inspection(Struct, frozen=True):
    faults: tuple[Fault, ...]
    fouls: dict[int, str]
    names: dict[int, tuple[str, ...]]
    house_setting: str | None
    nets: dict[int, int]
    """Against a bank, what each finished seat would get. Nothing of this is recorded."""


def _cards_in(game: Game, entry: CardEntry) -> dict[int, Hand]:
    """What has been entered for each holder, without the gaps."""
    return {
        holder: tuple(card for card in _read_slots(game, holder, texts) if card is not None)
        for holder, texts in sorted(entry.cards.items())
    }


def _complete(game: Game, entry: CardEntry) -> dict[int, Setting]:
    held = _cards_in(game, entry).items()
    return {
        each: split_into(game.layout, cards) for each, cards in held if len(cards) == game.cards
    }


def _read_slots(game: Game, holder: int, texts: tuple[str | None, ...]) -> list[Card | None]:
    slots: list[Card | None] = []
    with refusals_about(holder_name(holder)):
        too_many = f"{game.title} has {game.cards} cards, not {len(texts)}"
        require(len(texts) <= game.cards, Code.WRONG_CARD_COUNT, too_many)
        for text in texts:
            cards = parse_cards(text or "")
            if len(cards) > 1:
                raise RefusalError(Code.UNKNOWN_CARD, f"{quoted(text)} is more than one card")
            slots.append(cards[0] if cards else None)
    return slots


def check_holders(game: Game, seats: Iterable[int], entry: CardEntry) -> None:
    for holder in entry.cards.keys() - set(game.holders(seats)):
        raise RefusalError(Code.BAD_SEATS, f"{holder_name(holder)} has no bet in this round")


def check_held(game: Game, locked: ev.BetsLocked, hands: Iterable[ev.HeldCards]) -> None:
    dealt = game.holders(bet.seat for bet in locked.bets)
    for held in hands:
        name = holder_name(held.holder)
        require(held.holder in dealt, Code.BAD_SEATS, f"{name} has no bet in this round")
        count = len(all_cards(parse_setting(held.cards)))
        require(count <= game.cards, Code.WRONG_CARD_COUNT, f"{name} has {count} cards")


def fouls_in(game: Game, hands: Hands) -> dict[int, str]:
    """Why each seat that plays a foul setting is foul."""
    return {
        seat: reason
        for seat, setting in sorted(hands.settings.items())
        if seat != BANK and seat not in hands.surrendered and (reason := game.foul(setting))
    }


def check_fouls_are_confirmed(fouls: Mapping[int, str], entry: CardEntry) -> None:
    """A slip of the finger looks like a foul, so nobody loses by one without a second look."""
    for seat, reason in fouls.items():
        message = f"seat {seat} is foul: {reason}. Fix the cards or confirm the foul"
        require(seat in entry.confirmed_fouls, Code.FOUL_UNCONFIRMED, message)


def hands_in(game: Game, entry: CardEntry) -> Hands:
    """The entry as hands to settle. A hand is all there, or not there at all."""
    for holder, cards in _cards_in(game, entry).items():
        message = f"{holder_name(holder)} has {len(cards)} of {game.cards} cards"
        require(len(cards) in (0, game.cards), Code.WRONG_CARD_COUNT, message)
    return Hands(_complete(game, entry), entry.surrendered)


def entry_of(settlement: ev.Settlement) -> CardEntry:
    """A settled round's cards, as they would be entered again."""
    hands = hands_of(settlement)
    cards: dict[int, tuple[str | None, ...]] = {
        holder: tuple(CARD_TEXT[card] for card in all_cards(setting))
        for holder, setting in hands.settings.items()
    }
    return CardEntry(cards, tuple(sorted(hands.surrendered)))


def complete_hands(game: Game, entry: CardEntry) -> list[ev.HeldCards]:
    complete = _complete(game, entry)
    return [ev.HeldCards(holder, setting_text(setting)) for holder, setting in complete.items()]


def all_entered(game: Game, entry: CardEntry) -> tuple[ev.HeldCards, ...]:
    """Whatever was entered: a complete hand as it was laid, any other as a run of cards."""
    complete = _complete(game, entry)
    return tuple(
        ev.HeldCards(
            holder, setting_text(complete[holder]) if holder in complete else cards_text(cards)
        )
        for holder, cards in _cards_in(game, entry).items()
        if cards
    )


def inspect(table: TableState, game: Game, locked: ev.BetsLocked, entry: CardEntry) -> Inspection:
    check_holders(game, [bet.seat for bet in locked.bets], entry)
    entered = [
        (holder, position, card)
        for holder, texts in sorted(entry.cards.items())
        for position, card in enumerate(_read_slots(game, holder, texts))
        if card is not None
    ]
    faults = tuple(
        Fault(fault.holder, fault.position, CARD_TEXT[fault.card], fault.message)
        for fault in card_faults(game, entered, table.shoe.sightings())
    )
    faulty = {fault.holder for fault in faults}
    sound = {each: hands for each, hands in _complete(game, entry).items() if each not in faulty}
    advice = None
    if game.setting_rules and locked.banker is None and BANK in sound:
        sound[BANK] = game.setting_rules.house_setting(all_cards(sound[BANK]))
        advice = setting_text(sound[BANK])
    fouls = {
        holder: reason
        for holder, setting in sound.items()
        if holder not in entry.surrendered and (reason := game.foul(setting))
    }
    names = {holder: game.hand_names(setting) for holder, setting in sound.items()}
    nets = {}
    # Either copy of a doubled card may be the wrong one, so any fault holds every result back.
    if BANK in sound and BANK not in fouls and not faults:
        finished = (sound.keys() - fouls.keys()) | {
            *entry.surrendered,
            *(fouls.keys() & entry.confirmed_fouls),
        }
        terms = terms_at(table, locked)
        bets = {seat: bet for seat, bet in terms.bets.items() if seat in finished}
        showdown = game.play(terms._replace(bets=bets), Hands(sound, entry.surrendered))
        nets = {seat: result.net for seat, result in showdown.seats.items()}
    return Inspection(faults, fouls, names, advice, nets)
