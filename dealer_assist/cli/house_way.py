"""`dealer-assist house-way`"""

from pathlib import Path

import click

from dealer_assist.cli.game_math_options import banked_game, game_option, require_numba, save_result
from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.data_folder import HOUSE_WAYS_FOLDER, POINTS_CARDS_FOLDER
from dealer_assist.odds.house_way_text import card_text, house_way_text


@click.command("house-way")
@game_option
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=1,
    show_default=True,
    help="Picks the hands that the table is derived from.",
)
@click.option("--card", is_flag=True, help="Derive the points card, which a person can follow.")
@click.option("--save", is_flag=True, help="Also put the file in the data folder, for use.")
@data_option
def house_way(game_id: str, seed: int, card: bool, save: bool, data: Path) -> None:
    """Derive a game's house way and print its file.

    The same rules and seed always give the same bytes.
    """
    game, rules = banked_game(game_id, data)
    require_numba()
    from dealer_assist.odds.card_derivation import derive_card
    from dealer_assist.odds.derivation import derive_house_way

    command = f"dealer-assist house-way --game {game.id} --seed {seed}"
    with progress_bar("Deriving") as progress:
        if card:
            text = card_text(game, rules, derive_card(rules, seed, progress), f"{command} --card")
        else:
            text = house_way_text(game, rules, derive_house_way(rules, seed, progress), command)
    click.echo(text, nl=False)
    if save:
        folder = POINTS_CARDS_FOLDER if card else HOUSE_WAYS_FOLDER
        save_result(data / folder / f"{game.id}.toml", text)
