"""`dealer-assist advise`"""

from collections import Counter
from pathlib import Path
from typing import TextIO

import click

from dealer_assist.cli.game_math_options import banked_game, by_the_card, game_option
from dealer_assist.cli.options import answer_each_line, data_option, lines_argument
from dealer_assist.errors import Code, RefusalError
from dealer_assist.rules.cards import CARD_TEXT, JOKER, Hand, all_cards, parse_setting, setting_text
from dealer_assist.rules.games import Game


@click.command()
@game_option
@click.option(
    "--strategy",
    type=click.Choice(["house-way", "card", "greedy"]),
    default="house-way",
    show_default=True,
    help="`card` follows the points card. `greedy` makes the best first hand, then the next.",
)
@data_option
@lines_argument
def advise(game_id: str, strategy: str, data: Path, file: TextIO) -> None:
    """Show how to set hands of a banked game.

    Reads one hand a line, in any order, from FILE or standard input and writes one setting for
    each. A refused hand gets a line that starts with `error:`, and the exit status is 1.
    """
    game, rules = banked_game(game_id, data)
    if strategy == "card":
        game, rules = by_the_card(game, data)
    setting_of = rules.greedy_setting if strategy == "greedy" else rules.house_setting
    answer_each_line(
        file,
        lambda line: setting_text(setting_of(_read_hand(game, line))),
        lambda code, message: f"error: {code}: {message}",
    )


def _read_hand(game: Game, line: str) -> Hand:
    cards = all_cards(parse_setting(line))
    if JOKER in cards:
        raise RefusalError(Code.UNKNOWN_CARD, f"Jk is a joker, and {game.title} has none")
    if len(cards) != game.cards:
        raise RefusalError(
            Code.WRONG_CARD_COUNT, f"{game.title} needs {game.cards} cards, not {len(cards)}"
        )
    card, times = Counter(cards).most_common(1)[0]
    if times > 1:
        raise RefusalError(
            Code.DUPLICATE_CARD, f"{CARD_TEXT[card]} is repeated; the deck holds one"
        )
    return cards
