"""Why a hand won or lost, in the words that a dealer would say to the table."""

from functools import cache
from typing import Literal

from msgspec import Struct

from dealer_assist.rules import brag, bragge
from dealer_assist.rules.banked import Showdown
from dealer_assist.rules.cards import Setting, rank_face
from dealer_assist.rules.games import BankedGame, BraggeGame
from dealer_assist.rules.pots import Division
from dealer_assist.rules.setting import foul_place, in_playing_order, strengths_of

_RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)


class Comparison(Struct, frozen=True):
    place: str
    result: Literal["win", "lose", "tie"]
    reason: str


def _word(rank: int) -> str:
    return _RANK_WORDS[rank - 2]


def _plural(rank: int) -> str:
    return "sixes" if rank == 6 else _word(rank) + "s"


def _spelled(ranks: tuple[int, ...]) -> str:
    return "-".join(map(rank_face, ranks))


@cache
def brag_name(strength: brag.Strength) -> str:
    ranks = brag.ranks_of(strength)
    if len(ranks) == 1:
        return _word(ranks[0])
    return {
        brag.Kind.PRIAL: f"prial of {_plural(ranks[0])}",
        brag.Kind.RUNNING_FLUSH: f"running flush {_spelled(ranks)}",
        brag.Kind.RUN: f"run {_spelled(ranks)}",
        brag.Kind.FLUSH: f"{_word(ranks[0])}-high flush",
        brag.Kind.PAIR: f"pair of {_plural(ranks[0])}",
        brag.Kind.HIGH_CARD: f"{_word(ranks[0])} high",
    }[brag.kind_of(strength)]


def bragge_name(strength: bragge.Strength) -> str:
    ranks = strength.reading
    return {
        bragge.Kind.STRAIGHT_FLUSH: f"straight flush {_spelled(ranks)}",
        bragge.Kind.THREE_OF_A_KIND: f"three {_plural(ranks[0])}",
        bragge.Kind.STRAIGHT: f"straight {_spelled(ranks)}",
        bragge.Kind.FLUSH: f"{_word(ranks[0])}-high flush",
        bragge.Kind.PAIR: f"pair of {_plural(ranks[0])}",
        bragge.Kind.THIRTY_ONE: "thirty-one",
        bragge.Kind.HIGH_CARD: f"{_word(ranks[0])} high",
    }[strength.kind]


def _brag_names(first: brag.Strength, second: brag.Strength) -> tuple[str, str]:
    """Two hands by name, with their ranks where the names alone would not tell them apart."""
    names = brag_name(first), brag_name(second)
    if names[0] != names[1]:
        return names
    return f"{names[0]} {_spelled(brag.ranks_of(first))}", _spelled(brag.ranks_of(second))


def foul_reason(game: BankedGame, setting: Setting) -> str | None:
    place = foul_place(game, setting)
    if place is None:
        return None
    ranked = strengths_of(game, in_playing_order(game, setting))
    after, before = _brag_names(ranked[place], ranked[place - 1])
    return (
        f"the {game.places[place].lower()} hand ({after}) outranks "
        f"the {game.places[place - 1].lower()} hand ({before})"
    )


def against_bank(game: BankedGame, showdown: Showdown, bank: Setting) -> tuple[Comparison, ...]:
    if showdown.outcome == "foul":
        return ()
    mine = strengths_of(game, showdown.played)
    theirs = strengths_of(game, in_playing_order(game, bank))
    comparisons = []
    for place, own, other in zip(game.places, mine, theirs, strict=True):
        own_name, other_name = _brag_names(own, other)
        if own > other:
            comparisons.append(Comparison(place, "win", f"{own_name} beats {other_name}"))
        elif own < other:
            comparisons.append(Comparison(place, "lose", f"{own_name} loses to {other_name}"))
        else:
            comparisons.append(Comparison(place, "tie", f"tie: bank wins ({brag_name(own)})"))
    return tuple(comparisons)


def against_table(game: BraggeGame, division: Division, seat: int) -> tuple[Comparison, ...]:
    """Each of a seat's hands against the best that any other seat holds in that place."""
    comparisons = []
    for index, place in enumerate(game.places):
        held = {
            holder: bragge.strength_of(game, setting[index])
            for holder, setting in division.played.items()
        }
        own = held.pop(seat)
        if not held:
            comparisons.append(Comparison(place, "win", f"{bragge_name(own)}, unopposed"))
            continue
        rival = max(held, key=held.__getitem__)
        if own == held[rival]:
            reason = f"{bragge_name(own)} draws with seat {rival}"
            comparisons.append(Comparison(place, "tie", reason))
        elif own > held[rival]:
            comparisons.append(Comparison(place, "win", _decided(own, "beats", held[rival])))
        else:
            comparisons.append(Comparison(place, "lose", _decided(own, "loses to", held[rival])))
    return tuple(comparisons)


def _decided(own: bragge.Strength, verb: str, other: bragge.Strength) -> str:
    name = bragge_name(own)
    if name != bragge_name(other):
        return f"{name} {verb} {bragge_name(other)}"
    if own.ranks == other.ranks and own.naturals != other.naturals:
        return f"{name} {verb} {name} with {'more' if own > other else 'fewer'} jokers"
    if own.ranks == other.ranks and own.suits != other.suits:
        return f"{name} {verb} {name} on suit"
    return f"{name} {_spelled(own.reading)} {verb} {_spelled(other.reading)}"
