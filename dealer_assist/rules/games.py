"""What defines a game. One of these, hashed, is a rule version."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from dealer_assist.canonical import digest_of

MAX_SEATS = 8

HouseWay = tuple[dict[str, int], ...]
"""For each ranked hand of a setting, a weight for every strength, keyed by `brag.label`."""


class _Game(Struct, frozen=True, dict=True, forbid_unknown_fields=True, tag_field="family"):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,40}\Z")]
    title: Annotated[str, Meta(min_length=1, max_length=40)]
    hands: tuple[int, ...]
    discards: Annotated[int, Meta(ge=0, le=2)]
    max_players: Annotated[int, Meta(ge=1, le=MAX_SEATS)]

    @cached_property
    def layout(self) -> tuple[int, ...]:
        """The size of each group of cards on the table: the hands, then any discards."""
        return (*self.hands, self.discards) if self.discards else self.hands

    @cached_property
    def cards(self) -> int:
        return sum(self.layout)

    @cached_property
    def digest(self) -> str:
        return digest_of(self)


class BankedGame(_Game, frozen=True, tag="banked"):
    top_prial: Literal["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"]
    player_foul: Literal["loses", "reset"]
    bank_rounds_running: Annotated[int, Meta(ge=1, le=100)]
    house_way: HouseWay = ()

    def __post_init__(self) -> None:
        if self.hands not in ((3, 2, 1), (3, 3, 1), (3, 3)):
            raise ValueError("`hands` must be [3, 2, 1], [3, 3, 1] or [3, 3]")
        if self.cards > 7:
            raise ValueError("`discards` takes the deal past seven cards")
        if (self.max_players + 1) * self.cards > 52:
            raise ValueError("`max_players` and the banker need more than one deck")

    @property
    def min_players(self) -> int:
        return 1

    @property
    def decks(self) -> int:
        return 1

    @property
    def jokers(self) -> int:
        return 0

    @cached_property
    def places(self) -> tuple[str, ...]:
        """What the table calls each ranked hand."""
        return ("High", "Low") if len(self.hands) == 2 else ("High", "Middle", "Low")


class BraggeGame(_Game, frozen=True, tag="bragge"):
    decks: Annotated[int, Meta(ge=1, le=8)]
    ace_two_three: Literal["lowest", "highest"]

    def __post_init__(self) -> None:
        if (self.hands, self.discards) not in (((5,), 0), ((3, 3), 2)):
            raise ValueError("`hands` and `discards` must be [5] and 0, or [3, 3] and 2")
        if self.max_players < self.min_players:
            raise ValueError("`max_players` must be at least 2")

    @property
    def min_players(self) -> int:
        return 2

    @property
    def jokers(self) -> int:
        return 2 * self.decks

    @cached_property
    def places(self) -> tuple[str, ...]:
        return ("Best three",) if len(self.hands) == 1 else ("Best", "Second")

    @cached_property
    def stakes(self) -> tuple[str, ...]:
        """The stakes that each player puts up. The first ones are played for hand by hand."""
        return ("pot",) if len(self.hands) == 1 else ("best", "second", "pot")


Game = BankedGame | BraggeGame
