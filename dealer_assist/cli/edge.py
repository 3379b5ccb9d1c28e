"""`dealer-assist edge`"""

from pathlib import Path
from typing import get_args

import click

from dealer_assist.cli.game_math_options import (
    banked_game,
    by_the_card,
    game_option,
    require_numba,
    save_result,
)
from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.odds.published import Banker, Figure, Player, figure_path


@click.command()
@game_option
@click.option(
    "--player",
    type=click.Choice(get_args(Player)),
    default="house-way",
    show_default=True,
    help="How the player sets. `best` is the best reply to the bank, knowing one's own cards.",
)
@click.option(
    "--banker",
    type=click.Choice(get_args(Banker)),
    default="house-way",
    show_default=True,
    help="How the bank sets. `house-way` is the table of weights, and `card` the points card.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--save", is_flag=True, help="Keep the figure in the data folder, for reports.")
@data_option
def edge(
    game_id: str, player: Player, banker: Banker, as_json: bool, save: bool, data: Path
) -> None:
    """Compute a game's exact house edge.

    Counts the player's wins, pushes and losses over every ordered pair of disjoint hands.
    Six cards take seconds, and seven take minutes.
    """
    game, rules = banked_game(game_id, data)
    if "card" in (player, banker):
        game, _ = by_the_card(game, data)
    require_numba()
    from dealer_assist.odds.exact import exact_figure

    with progress_bar("Counting") as progress:
        figure = exact_figure(game, rules, player, banker, progress)
    click.echo(figure.to_json() if as_json else _table(game.title, figure))
    if save:
        save_result(figure_path(figure, data), figure.to_json() + "\n")


def _table(title: str, figure: Figure) -> str:
    counts = {"Win": figure.win, "Push": figure.push, "Lose": figure.lose, "Total": figure.total}
    lines = [
        f"{title}: {figure.player} player v {figure.banker} bank, {figure.method}",
        f"Rules {figure.digest}",
        "",
        *(f"{name:<6}{count:>23,}{count / figure.total:>13.6%}" for name, count in counts.items()),
        "",
        f"{'Edge of the bank':<29}{figure.edge:>13.6%}",
        f"{'Standard deviation of a bet':<29}{figure.standard_deviation:>12.6f}",
    ]
    return "\n".join(lines)
