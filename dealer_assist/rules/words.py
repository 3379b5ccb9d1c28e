"""Ranks and kinds of hand as a dealer says them."""

from enum import IntEnum

from dealer_assist.rules.cards import rank_face

_RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)


def rank_word(rank: int) -> str:
    return _RANK_WORDS[rank - 2]


def rank_plural(rank: int) -> str:
    return "sixes" if rank == 6 else rank_word(rank) + "s"


def spelled(ranks: tuple[int, ...]) -> str:
    return "-".join(map(rank_face, ranks))


def kind_name(kind: IntEnum) -> str:
    return kind.name.capitalize().replace("_one", "-one").replace("_", " ")
