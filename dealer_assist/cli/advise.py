"""`dealer-assist advise`"""

from collections import Counter
from pathlib import Path
from typing import TextIO

import click

from dealer_assist.cli.game_math_options import banked_game, game_option
from dealer_assist.cli.options import MAX_LINE_CHARS, data_option, lines_argument, numbered_lines
from dealer_assist.errors import RefusalError
from dealer_assist.rules.cards import CARD_TEXT, JOKER, Hand, all_cards, parse_setting, setting_text
from dealer_assist.rules.games import BankedGame
from dealer_assist.rules.setting import greedy_setting, house_setting

_STRATEGIES = {"house-way": house_setting, "greedy": greedy_setting}


@click.command()
@game_option
@click.option(
    "--strategy",
    type=click.Choice(list(_STRATEGIES)),
    default="house-way",
    show_default=True,
    help="`greedy` makes the best first hand, then the best second.",
)
@data_option
@lines_argument
def advise(game_id: str, strategy: str, data: Path, file: TextIO) -> None:
    """Show how to set hands of a banked game.

    Reads one hand a line, in any order, from FILE or standard input and writes one setting for
    each. A refused hand gets a line that starts with `error:`, and the exit status is 1.
    """
    game = banked_game(game_id, data)
    refused = False
    for number, line in numbered_lines(file):
        try:
            click.echo(setting_text(_STRATEGIES[strategy](game, _read_hand(game, line))))
        except RefusalError as refusal:
            refused = True
            click.echo(f"error: {refusal.code}: line {number}: {refusal}")
    if refused:
        raise SystemExit(1)


def _read_hand(game: BankedGame, line: str | None) -> Hand:
    if line is None:
        raise RefusalError("bad-line", f"longer than {MAX_LINE_CHARS:,} characters")
    cards = all_cards(parse_setting(line))
    if JOKER in cards:
        raise RefusalError("unknown-card", f"Jk is a joker, and {game.title} has none")
    if len(cards) != game.cards:
        raise RefusalError(
            "wrong-card-count", f"{game.title} needs {game.cards} cards, not {len(cards)}"
        )
    card, times = Counter(cards).most_common(1)[0]
    if times > 1:
        raise RefusalError("duplicate-card", f"{CARD_TEXT[card]} is repeated; the deck holds one")
    return cards
