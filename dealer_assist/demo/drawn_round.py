"""The cards that a demo's drawn table shows. They follow from the round, so nothing is kept."""

from collections.abc import Sequence
from random import Random

from dealer_assist.demo.players import Player
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.tables.state import TableState
from dealer_assist.floor.tables.versions import latest_round
from dealer_assist.rules.cards import CARD_TEXT, Card, all_cards


def cards_on_the_table(repo: Repository, table: TableState) -> dict[int, Sequence[Card | None]]:
    """Face down until every player has set. Between rounds a full table, to mark a camera on."""
    game, locked = repo.game(table.settings.rules), table.open_round
    seats = [bet.seat for bet in locked.bets] if locked else range(1, table.settings.seats + 1)
    if locked and not table.all_set:
        return dict.fromkeys(game.holders(seats), (None,) * game.cards)

    latest = latest_round(repo, table)
    chance = Random(latest.key if latest and locked else "")
    shoe = [card for card in range(len(CARD_TEXT)) for _ in range(game.copies_of(card))]
    chance.shuffle(shoe)
    if locked:
        for card, _, _ in table.shoe.seen:
            shoe.remove(card)
    hands = zip(*[iter(shoe)] * game.cards, strict=False)
    # A seat keeps its cards when the bets are amended, unless the shoe is too short for every seat.
    playing, everyone = game.holders(seats), game.holders(range(1, table.settings.seats + 1))
    holders = everyone if len(shoe) >= len(everyone) * game.cards else playing
    dealt = {
        holder: all_cards(Player(chance, table.settings).set_cards(game, hand, may_foul=False))
        for holder, hand in zip(holders, hands, strict=False)
    }
    return {holder: cards for holder, cards in dealt.items() if holder in playing}
