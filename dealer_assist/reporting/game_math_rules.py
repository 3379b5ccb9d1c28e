"""How the game-math sheet words its strategies, its method and the house way."""

from dealer_assist.rules.games import Game
from dealer_assist.rules.setting import WEIGHT_SCALE

STRATEGIES = (
    "House way: the fixed table printed below, which the house always plays. Greedy: the best "
    "first hand, then the best second, then the best third; a baseline only. Best: the setting "
    "with the highest expected return against the house way, knowing only one's own cards."
)
METHOD = (
    "Each figure counts every ordered pair of disjoint hands, by inclusion-exclusion over the "
    "cards that two hands share, with no sampling. All are for one player against the bank, with "
    "no fouls or surrenders. Other players do not change the edge, but hands in a round share the "
    "bank's cards, so their results are not independent. The standard deviation is of one bet of 1."
)


def house_way_rule(game: Game) -> str:
    merit = "a + b" if len(game.hands) == 2 else "ab + ac + bc − 2abc"
    return (
        f"Each number is the chance, in {WEIGHT_SCALE:,}, that a hand beats or ties a good "
        "player's hand in the same place. Of all legal settings, the house way is the one with the "
        f"highest {merit}, where the letters are the chances of its hands as fractions. Of two "
        "that score alike, it is the one with the better high hand, then the better next hand. A "
        'hand is named by its ranks, with T for ten; "s" marks three cards of one suit. Read '
        "across, best first."
    )
