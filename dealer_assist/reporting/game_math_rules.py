"""One version of a game's rules in words, for its game-math sheet."""

from dealer_assist.rules.games import BankedGame, BraggeGame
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


def banked_rules(game: BankedGame) -> list[str]:
    layout = " / ".join(map(str, game.hands)) + " and one discard" * game.discards
    outcome = (
        "The player wins with both comparisons, pushes with one and loses with none."
        if len(game.hands) == 2
        else "The player wins with two or three comparisons, and otherwise loses."
    )
    foul = "loses" if game.player_foul == "loses" else "is reset to the house way and played"
    return [
        f"One deck of 52 cards is shuffled for every round. Up to {game.max_players} players bet, "
        f"and each plays against the bank alone. Everyone gets {game.cards} cards and sets them as "
        f"{layout}. Hands are compared place by place. {outcome} Every tie goes to the bank. A win "
        "pays even money.",
        "Three-card hands rank as prial, running flush, run, flush, pair and high card. The top "
        f"prial is {'-'.join([game.top_prial.replace('T', '10')] * 3)}, then aces down. The top "
        "run is A-2-3, then A-K-Q down to 4-3-2. Two cards are a pair or a high card. Aces are "
        "high and suits never rank. No hand may outrank the one before it, and of two three-card "
        f"hands the better is the high hand. A player's foul {foul}; the bank must set again.",
        "The house or a seated player banks. A player may hold the bank for at most "
        f"{game.bank_rounds_running} rounds running, and the house then earns only a flat fee.",
    ]


def house_way_rule(game: BankedGame) -> str:
    merit = "a + b" if len(game.hands) == 2 else "ab + ac + bc − 2abc"
    return (
        f"Each number is the chance, in {WEIGHT_SCALE:,}, that a hand beats or ties a good "
        "player's hand in the same place. Of all legal settings, the house way is the one with the "
        f"highest {merit}, where the letters are the chances of its hands as fractions. Of two "
        "that score alike, it is the one with the better high hand, then the better next hand. A "
        'hand is named by its ranks, with T for ten; "s" marks three cards of one suit. Read '
        "across, best first."
    )


def bragge_rules(game: BraggeGame) -> list[str]:
    play = (
        "Each player puts up one stake and gets five cards, of which the best three play. The best "
        "hand takes the pot. After a draw the same seats are dealt again with no new stake."
        if len(game.hands) == 1
        else "Each player puts up three stakes (best, second and pot) and sets eight cards as two "
        "hands of three and two discards. The best first hand takes the best stake, and the best "
        "second hand the second. A player who wins both takes the pot, which otherwise rolls over, "
        "as does a drawn stake."
    )
    return [
        f"Two to {game.max_players} players play each other from a shoe of {game.decks} × 54 "
        f"cards, with two jokers in each deck, dealt over many rounds between shuffles. {play}",
        "Hands rank as straight flush, three of a kind, straight, flush, pair, thirty-one and high "
        f"card. A-2-3 is the {game.ace_two_three} straight. Thirty-one counts an ace as 11 and a "
        "court card as 10. A joker is whichever card makes the best hand. Within a kind, ranks "
        "decide, then fewer jokers, then suits card by card: spades, hearts, diamonds, clubs. "
        "Flushes compare by the highest card, fewer jokers, the suit, then the other cards.",
    ]
