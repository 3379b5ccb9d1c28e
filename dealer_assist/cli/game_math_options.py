"""What `advise`, `edge` and `house-way` share."""

from importlib.util import find_spec
from pathlib import Path

import click

from dealer_assist.catalog import find_game, load_games
from dealer_assist.errors import RefusalError
from dealer_assist.rules.games import BankedGame

game_option = click.option(
    "--game", "game_id", required=True, metavar="ID", help="A banked game, such as swedish-brag."
)


def banked_game(game_id: str, data: Path) -> BankedGame:
    games = load_games(data)
    game = find_game(games, game_id)
    if not isinstance(game, BankedGame):
        banked = ", ".join(name for name, each in games.items() if isinstance(each, BankedGame))
        raise RefusalError(
            "unknown-game", f"{game.title} has no bank, house way or edge; choose from {banked}"
        )
    return game


def require_numba() -> None:
    if find_spec("numba") is None:
        raise RefusalError(
            "missing-extra",
            "this command needs numba; in the project's folder, run: pip install '.[exact]'",
        )


def save_result(path: Path, text: str) -> None:
    """Replace the file in one step, so that a running server never reads half of it."""
    draft = path.with_suffix(".draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
    except OSError as error:
        raise RefusalError("bad-file", f"cannot save {path}: {error.strerror}") from None
    click.echo(f"Saved {path}", err=True)
