"""Settlement of one seat against the bank."""

from operator import gt
from typing import Literal

from msgspec import Struct

from dealer_assist.rules.cards import Setting, all_cards
from dealer_assist.rules.games import BankedGame
from dealer_assist.rules.setting import (
    Ranked,
    first_out_of_order,
    house_setting,
    in_playing_order,
    strengths_of,
)

Outcome = Literal["win", "push", "lose", "foul"]


class Showdown(Struct, frozen=True):
    outcome: Outcome
    played: Setting
    """The hands as they were compared: the high hand first, and reset if a foul is reset."""

    def net(self, bet: int) -> int:
        return bet if self.outcome == "win" else 0 if self.outcome == "push" else -bet


def play_against(game: BankedGame, player: Setting, bank: Setting) -> Showdown:
    """Compare a player's setting with the bank's, which must be legal."""
    return play_against_ranked(game, player, strengths_of(game, in_playing_order(game, bank)))


def play_against_ranked(game: BankedGame, player: Setting, bank: Ranked) -> Showdown:
    """The same, with the bank's hands ranked once for all the seats."""
    played = in_playing_order(game, player)
    mine = strengths_of(game, played)
    if first_out_of_order(mine):
        if game.player_foul == "loses":
            return Showdown("foul", played)
        played = house_setting(game, all_cards(played))
        mine = strengths_of(game, played)
    # Only a stronger hand counts: every tie goes to the bank.
    won = sum(map(gt, mine, bank))
    not_won = len(mine) - won
    return Showdown("win" if won > not_won else "push" if won == not_won else "lose", played)
