"""The games on offer: the shipped files, and any that a casino has put in their place."""

from collections.abc import Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from msgspec import Struct, structs

from dealer_assist.data_folder import GAMES_FOLDER, HOUSE_WAYS_FOLDER
from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.rules.families import StoredGame
from dealer_assist.rules.games import Game
from dealer_assist.rules.setting import HouseWay
from dealer_assist.toml_files import bad_file, read_toml


class _HouseWayFile(Struct, forbid_unknown_fields=True):
    hand: HouseWay


def load_games(data_folder: Path | None = None) -> dict[str, StoredGame]:
    """Every game by id. A file in the data folder replaces the shipped file of the same name."""
    house_ways = _files(HOUSE_WAYS_FOLDER, data_folder)
    games: dict[str, StoredGame] = {}
    for name, file in _files(GAMES_FOLDER, data_folder).items():
        game = read_toml(file, StoredGame)
        if game.id != name:
            raise bad_file(file, f"`id` must be {name!r}, like the file's name")
        if game.setting_rules:
            if game.setting_rules.house_way:
                raise bad_file(file, f"`house_way` belongs in house_ways/{name}.toml")
            if name not in house_ways:
                raise bad_file(file, f"the game needs a house way in house_ways/{name}.toml")
            game = structs.replace(game, house_way=read_toml(house_ways[name], _HouseWayFile).hand)
            if fault := game.setting_rules.house_way_fault():
                raise bad_file(house_ways[name], fault)
        games[name] = game
    return games


def find_game(games: Mapping[str, Game], name: str) -> Game:
    if name not in games:
        raise RefusalError(
            Code.UNKNOWN_GAME, f"there is no game {quoted(name)}; choose from {', '.join(games)}"
        )
    return games[name]


def _files(kind: str, data_folder: Path | None) -> dict[str, Traversable]:
    found = list((files("dealer_assist.config") / kind).iterdir())
    if data_folder is not None:
        found += (data_folder / kind).glob("*.toml")
    named = {file.name.removesuffix(".toml"): file for file in found if file.name.endswith(".toml")}
    return dict(sorted(named.items()))
