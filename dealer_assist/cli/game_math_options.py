"""What `advise`, `edge` and `house-way` share."""

from importlib.util import find_spec
from pathlib import Path

import click

from dealer_assist.catalog import card_version, find_game, load_games
from dealer_assist.errors import Code, RefusalError
from dealer_assist.folders import make_folder, write_durably
from dealer_assist.rules.families.banked import BankedGame
from dealer_assist.rules.games import Game
from dealer_assist.rules.setting import SettingRules

game_option = click.option(
    "--game", "game_id", required=True, metavar="ID", help="A banked game, such as swedish-brag."
)


def banked_game(game_id: str, data: Path) -> tuple[Game, SettingRules]:
    games = load_games(data)
    game = find_game(games, game_id)
    if game.setting_rules is None:
        banked = ", ".join(name for name, each in games.items() if each.has_bank)
        raise RefusalError(
            Code.UNKNOWN_GAME, f"{game.title} has no bank, house way or edge; choose from {banked}"
        )
    return game, game.setting_rules


def by_the_card(game: Game, data: Path) -> tuple[BankedGame, SettingRules]:
    if (version := card_version(game, data)) is None:
        remedy = f"dealer-assist house-way --game {game.id} --card --save"
        raise RefusalError(Code.BAD_RULES, f"{game.title} has no card; make one with: {remedy}")
    return version, version.setting_rules


def require_numba() -> None:
    if find_spec("numba") is None:
        raise RefusalError(
            Code.MISSING_EXTRA,
            "this command needs numba; in the project's folder, run: pip install '.[exact]'",
        )


def save_result(path: Path, text: str) -> None:
    """Replace the file in one step, so that a running server never reads half of it."""
    try:
        make_folder(path.parent)
        write_durably(path, text.encode())
    except OSError as error:
        raise RefusalError(Code.BAD_FILE, f"cannot save {path}: {error.strerror}") from None
    click.echo(f"Saved {path}", err=True)
