"""`dealer-assist house-way`"""

from pathlib import Path

import click

from dealer_assist.cli.game_math_options import banked_game, game_option, require_numba, save_result
from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.odds.house_way_text import house_way_text


@click.command("house-way")
@game_option
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=1,
    show_default=True,
    help="Picks the hands that the table is derived from.",
)
@click.option("--save", is_flag=True, help="Also put the file in the data folder, for use.")
@data_option
def house_way(game_id: str, seed: int, save: bool, data: Path) -> None:
    """Derive a game's house way and print its file.

    The same rules and seed always give the same bytes.
    """
    game, rules = banked_game(game_id, data)
    require_numba()
    from dealer_assist.odds.derivation import derive_house_way

    with progress_bar("Deriving") as progress:
        weights = derive_house_way(rules, seed, progress)
    text = house_way_text(
        game, rules, weights, f"dealer-assist house-way --game {game.id} --seed {seed}"
    )
    click.echo(text, nl=False)
    if save:
        save_result(data / "house_ways" / f"{game.id}.toml", text)
