"""What every game can be asked. Each family in `families/` answers for itself."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct

from dealer_assist.canonical import digest_of
from dealer_assist.rules.cards import DECK, JOKER, Card, Hand, Setting
from dealer_assist.rules.setting import SettingRules

MAX_SEATS = 8
BANK = 0
"""The bank's key wherever hands are keyed by seat. A holder is a seat or the bank."""

Carry = Mapping[str, int]
"""The money rolled over from earlier rounds, by the stake's name. A missing stake holds 0."""
SeatOutcome = Literal["win", "push", "lose", "foul", "surrender", "draw"]


class Terms(NamedTuple):
    """The bets, banker, stake and carry, which are fixed before the cards are dealt."""

    bets: Mapping[int, int]
    banker_seat: int | None
    stake: int
    carry: Carry
    bank_as_set: bool = False
    """The house's cards were set by hand in an outage, and play as they lay."""


class Hands(NamedTuple):
    settings: Mapping[int, Setting]
    """The cards of each seat and of `BANK`. Only a seat that surrendered may be missing."""
    surrendered: Collection[int]


class SeatShowdown(NamedTuple):
    outcome: SeatOutcome
    net: int
    played: Setting
    """The hands as they were compared, then any cards that did not play."""


class Pot(NamedTuple):
    name: str
    amount: int
    winner: int | None
    """None when the money rolls over."""
    reason: str


class Showdown(NamedTuple):
    seats: dict[int, SeatShowdown]
    bank: Setting | None = None
    pots: tuple[Pot, ...] = ()

    @property
    def carry(self) -> dict[str, int]:
        return {pot.name: pot.amount if pot.winner is None else 0 for pot in self.pots}


class Comparison(Struct, frozen=True):
    place: str
    result: Literal["win", "lose", "tie"]
    reason: str


class Game(
    Struct,
    frozen=True,
    dict=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    tag_field="family",
):
    """One version of one game's rules.

    The fields are stored in the ledger and hashed into the digest. A field at its default is left
    out of both, so a new option changes no earlier digest. Derived facts are properties.
    """

    id: Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,40}\Z")]
    title: Annotated[str, Meta(min_length=1, max_length=40)]
    hands: tuple[int, ...]
    discards: Annotated[int, Meta(ge=0, le=2)]
    max_players: Annotated[int, Meta(ge=1, le=MAX_SEATS)]

    # What each family answers.

    keeps_shoe: ClassVar[bool]
    """Whether the cards are dealt over many rounds between shuffles."""
    kinds: ClassVar[Sequence[IntEnum]]
    """The kinds of hand, the weakest first."""

    @property
    def setting_rules(self) -> SettingRules | None:
        """How cards are set against a bank. None in a game without one."""
        return None

    @property
    def bank_turn_limit(self) -> int:
        """The most rounds in a row for which one player may hold the bank."""
        return 0

    @property
    def stakes(self) -> tuple[str, ...]:
        """The fixed stakes that each seat puts up. Empty where players choose their bets."""
        return ()

    @property
    @abstractmethod
    def places(self) -> tuple[str, ...]:
        """What the table calls each ranked hand."""

    @abstractmethod
    def copies_of(self, card: Card) -> int:
        """How many of this card a full shoe holds."""

    @abstractmethod
    def in_playing_order(self, setting: Setting) -> Setting:
        """The hands in the order in which they are compared, then any cards that do not play."""

    @abstractmethod
    def hand_names(self, setting: Setting) -> tuple[str, ...]:
        """What each ranked hand is called, in playing order."""

    @abstractmethod
    def kind_of(self, hand: Hand) -> IntEnum:
        """The kind of a hand of three cards."""

    @abstractmethod
    def strength_of(self, hand: Hand) -> Any:
        """A value that is greater for a better hand."""

    def foul(self, setting: Setting) -> str | None:
        """Why a setting is foul, if it is."""
        return None

    @abstractmethod
    def play(self, terms: Terms, hands: Hands) -> Showdown:
        """Compare hands that have been checked. `rules.rounds.settle` checks them first."""

    @abstractmethod
    def reasons(self, showdown: Showdown, seat: int) -> tuple[Comparison, ...]:
        """Why each hand of a seat that did not surrender won or lost."""

    @abstractmethod
    def rules_in_words(self) -> list[str]:
        """The rules as paragraphs, for the game-math sheet."""

    # What follows from those answers.

    @cached_property
    def digest(self) -> str:
        return digest_of(self)

    @cached_property
    def layout(self) -> tuple[int, ...]:
        """The size of each group of cards on the table: the hands, then any discards."""
        return (*self.hands, self.discards) if self.discards else self.hands

    @cached_property
    def cards(self) -> int:
        return sum(self.layout)

    @cached_property
    def shoe_size(self) -> int:
        return sum(map(self.copies_of, (*DECK, JOKER)))

    @property
    def jokers(self) -> int:
        return self.copies_of(JOKER)

    @property
    def has_bank(self) -> bool:
        return self.setting_rules is not None

    @property
    def has_points_card(self) -> bool:
        """Whether the house way is a points card, and not a table of weights."""
        return bool(self.setting_rules and self.setting_rules.points_card)

    @property
    def version_title(self) -> str:
        """Tells a game from its card version, wherever both are listed."""
        return f"{self.title}, by the card" if self.has_points_card else self.title

    @property
    def has_fixed_stake(self) -> bool:
        return bool(self.stakes)

    @property
    def min_players(self) -> int:
        return 1 if self.has_bank else 2

    def holders(self, seats: Iterable[int]) -> list[int]:
        """Everyone who is dealt cards, in the order of the showdown."""
        return [BANK, *seats] if self.has_bank else [*seats]

    def cards_needed(self, seats: int) -> int:
        """How many cards a round takes from the shoe when this many seats bet."""
        return (seats + self.has_bank) * self.cards

    def is_redeal(self, carry: Carry) -> bool:
        """A game with a single stake deals again after a draw, with no new stake."""
        return len(self.stakes) == 1 and sum(carry.values()) > 0

    def buy_in(self, stake: int, carry: Carry) -> int:
        """What each seat puts up for a round, in a game with a fixed stake."""
        return 0 if self.is_redeal(carry) else stake * len(self.stakes)
