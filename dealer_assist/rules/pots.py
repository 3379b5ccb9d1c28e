"""Settlement of a Bragge round: who takes each stake, and what rolls over."""

from collections.abc import Mapping
from typing import NamedTuple

from dealer_assist.rules import bragge
from dealer_assist.rules.cards import Setting
from dealer_assist.rules.games import BraggeGame

Carry = Mapping[str, int]
"""Rolled-over money by stake. A stake that is absent holds nothing."""


class Pot(NamedTuple):
    name: str
    amount: int
    winner: int | None
    """None when the money rolls over."""


class Division(NamedTuple):
    nets: dict[int, int]
    pots: tuple[Pot, ...]
    leaders: tuple[tuple[int, ...], ...]
    """For each ranked hand, the seats that hold the best one."""
    played: dict[int, Setting]

    @property
    def carry(self) -> dict[str, int]:
        return {pot.name: pot.amount if pot.winner is None else 0 for pot in self.pots}


def is_redeal(game: BraggeGame, carry: Carry) -> bool:
    return len(game.stakes) == 1 and carry.get("pot", 0) > 0


def buy_in(game: BraggeGame, stake: int, carry: Carry) -> int:
    """What each seat puts up for a round."""
    return 0 if is_redeal(game, carry) else stake * len(game.stakes)


def divide(
    game: BraggeGame, stake: int, carry: Carry, settings: Mapping[int, Setting | None]
) -> Division:
    """Settle a round. A seat with no setting has surrendered: it pays and cannot win."""
    played = {
        seat: bragge.in_playing_order(game, setting)
        for seat, setting in settings.items()
        if setting is not None
    }
    leaders = tuple(_leaders(game, played, place) for place in range(len(game.hands)))
    winners = [seats[0] if len(seats) == 1 else None for seats in leaders]
    if len(game.stakes) > len(winners):
        winners.append(winners[0] if winners[0] == winners[1] else None)

    put_up = buy_in(game, stake, carry)
    each_stake = put_up // len(game.stakes) * len(settings)
    pots = tuple(
        Pot(name, each_stake + carry.get(name, 0), winner)
        for name, winner in zip(game.stakes, winners, strict=True)
    )
    nets = dict.fromkeys(settings, -put_up)
    for pot in pots:
        if pot.winner is not None:
            nets[pot.winner] += pot.amount
    return Division(nets, pots, leaders, played)


def _leaders(game: BraggeGame, played: Mapping[int, Setting], place: int) -> tuple[int, ...]:
    held = {seat: bragge.strength_of(game, setting[place]) for seat, setting in played.items()}
    best = max(held.values())
    return tuple(seat for seat, strength in held.items() if strength == best)


def equal_share(total: int, players: int, chip: int) -> int:
    """What each player gets, in whole chips, when a game breaks up."""
    return total // (players * chip) * chip if players else 0
