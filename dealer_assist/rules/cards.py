"""Cards as small integers, and as the text that people read and type."""

import re
from collections.abc import Iterable
from itertools import chain

from dealer_assist.errors import Code, RefusalError, quoted

Card = int
"""0 to 51 in order of rank, then suit (clubs, diamonds, hearts, spades); 52 is a joker."""
Hand = tuple[Card, ...]
Setting = tuple[Hand, ...]
"""One person's cards, split into hands as they lie on the table, any discards last."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = range(52)
JOKER = 52
ACE = 14

CARD_TEXT = (*(rank + suit for rank in RANKS for suit in SUITS), "Jk")
_WRITTEN = {text: card for card, text in enumerate(CARD_TEXT)}
_SUIT_SIGNS = "♣♦♥♠"
_SIGNS_TO_LETTERS = str.maketrans(_SUIT_SIGNS, SUITS)
_SEPARATORS = re.compile(r"[\s,-]+")
# Phones put U+FE0F after a suit sign to draw it as an emoji.
_TYPED_CARD = re.compile(r"joker|jk|(10|[2-9tjqka])([cdhs]|[♣♦♥♠])\ufe0f?", re.I | re.ASCII)


def rank_of(card: Card) -> int:
    """2 to 14, the ace high."""
    return card // 4 + 2


def suit_of(card: Card) -> int:
    return card % 4


def rank_from_letter(letter: str) -> int:
    return RANKS.index(letter) + 2


def parse_cards(text: str) -> Hand:
    """Read one run of cards, however it is spaced or capitalised."""
    return tuple(card for word in _SEPARATORS.split(text) for card in _parse_word(word))


def _parse_word(word: str) -> list[Card]:
    if word in _WRITTEN:
        return [_WRITTEN[word]]
    cards, position = [], 0
    while position < len(word):
        found = _TYPED_CARD.match(word, position)
        if found is None:
            raise RefusalError(
                Code.UNKNOWN_CARD,
                f"{quoted(word[position:])} is not a card; write a rank and a suit, as in As or Td",
            )
        if found[1] is None:
            cards.append(JOKER)
        else:
            rank = found[1].upper().replace("10", "T")
            cards.append(_WRITTEN[rank + found[2].lower().translate(_SIGNS_TO_LETTERS)])
        position = found.end()
    return cards


def parse_setting(text: str) -> Setting:
    return tuple(map(parse_cards, text.split("/")))


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(CARD_TEXT[card] for card in cards)


def setting_text(setting: Setting) -> str:
    return " / ".join(map(cards_text, setting))


def card_face(card: Card) -> str:
    """A card as it is printed: `10♥`, `Joker`."""
    if card == JOKER:
        return "Joker"
    return rank_face(rank_of(card)) + _SUIT_SIGNS[suit_of(card)]


def setting_faces(text: str) -> list[list[str]]:
    """Each hand of a written setting, as its cards are printed."""
    return [[card_face(card) for card in hand] for hand in parse_setting(text) if hand]


def rank_face(rank: int) -> str:
    return "10" if rank == 10 else RANKS[rank - 2]


def all_cards(setting: Setting) -> Hand:
    return tuple(chain(*setting))


def split_into(sizes: Iterable[int], cards: Hand) -> Setting:
    hands, start = [], 0
    for size in sizes:
        hands.append(cards[start : start + size])
        start += size
    return tuple(hands)
