"""Settlement of one seat against the bank."""

from typing import Literal, NamedTuple

from dealer_assist.rules.cards import Setting, all_cards
from dealer_assist.rules.games import BankedGame
from dealer_assist.rules.setting import foul_place, house_setting, in_playing_order, strengths_of

Outcome = Literal["win", "push", "lose", "foul"]


class Showdown(NamedTuple):
    outcome: Outcome
    played: Setting
    """The hands as they were compared: the high hand first, and reset if a foul is reset."""

    def net(self, bet: int) -> int:
        return {"win": bet, "push": 0}.get(self.outcome, -bet)


def play_against(game: BankedGame, player: Setting, bank: Setting) -> Showdown:
    """Compare a player's setting with the bank's, which must be legal."""
    played = in_playing_order(game, player)
    if foul_place(game, played) is not None:
        if game.player_foul == "loses":
            return Showdown("foul", played)
        played = house_setting(game, all_cards(played))
    mine, theirs = strengths_of(game, played), strengths_of(game, in_playing_order(game, bank))
    # Only a stronger hand counts: every tie goes to the bank.
    won = sum(own > other for own, other in zip(mine, theirs, strict=True))
    not_won = len(mine) - won
    return Showdown("win" if won > not_won else "push" if won == not_won else "lose", played)
