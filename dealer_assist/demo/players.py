"""Made-up players: how much they bet and how well they set their cards."""

from itertools import combinations
from random import Random

from dealer_assist.demo import cast
from dealer_assist.demo.stage import Stage
from dealer_assist.floor.events import PlayerAmended, TableSettings
from dealer_assist.floor.players.queries import sittings
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.cards import Hand, Setting, split_into
from dealer_assist.rules.games import Game


class Player:
    def __init__(self, chance: Random, limits: TableSettings) -> None:
        self._chance, self._limits = chance, limits
        self.reference = f"M{chance.randrange(1000, 1060)}" if chance.random() < 0.5 else ""
        self._usual_bet = limits.min_bet * chance.choice((1, 1, 2, 2, 2, 4, 5, 10))
        self._careless_rate = chance.choice((0.0, 0.0, 0.02, 0.05, 0.2))

    def bet(self) -> int:
        [times] = self._chance.choices((1, 2, 4, 10), (850, 120, 27, 3))
        return min(self._usual_bet * times, self._limits.max_bet)

    def set_cards(self, game: Game, cards: Hand, may_foul: bool = True) -> Setting:
        if (rules := game.setting_rules) is None:
            return _best_hands_first(game, cards)
        if may_foul and self._chance.random() < 0.002:
            return split_into(game.layout, cards)
        careless = self._chance.random() < self._careless_rate
        return rules.greedy_setting(cards) if careless else rules.house_setting(cards)


def _best_hands_first(game: Game, cards: Hand) -> Setting:
    if len(game.hands) == 1:
        return (cards,)
    left, hands = list(cards), []
    for size in game.hands:
        hands.append(max(combinations(left, size), key=game.strength_of))
        for card in hands[-1]:
            left.remove(card)
    return (*hands, tuple(left))


def add_a_reference(stage: Stage) -> None:
    """A player who showed no card at the table does so afterwards."""
    with stage.casino.reading() as repo:
        unnamed = (
            (shift, each)
            for shift in range(repo.counters.last_shift, 0, -1)
            if repo.shift(shift).closed
            for each in sittings(repo, shift)
            if not each.player
        )
        found = next(unnamed, None)
    if found:
        shift, (seat, _, rounds, _) = found
        reason = "The player showed the card on leaving"
        amendment = PlayerAmended(shift, seat, tuple(rounds), "", "M1060", reason)
        stage.do(record_event, amendment, cast.BOSS.username)
