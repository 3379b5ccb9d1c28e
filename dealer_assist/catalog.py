"""The games on offer: the shipped files, and any that a casino has put in their place."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from msgspec import Struct, structs

from dealer_assist.errors import RefusalError, quoted
from dealer_assist.rules.games import BankedGame, Game, HouseWay
from dealer_assist.rules.setting import WEIGHT_SCALE, labels
from dealer_assist.toml_files import bad_file, read_toml


class _HouseWayFile(Struct, forbid_unknown_fields=True):
    hand: HouseWay


def load_games(data_folder: Path | None = None) -> dict[str, Game]:
    """Every game by id. A file in the data folder replaces the shipped file of the same name."""
    house_ways = _files("house_ways", data_folder)
    games: dict[str, Game] = {}
    for name, file in _files("games", data_folder).items():
        game = read_toml(file, Game)
        if game.id != name:
            raise bad_file(file, f"`id` must be {name!r}, like the file's name")
        if isinstance(game, BankedGame):
            if game.house_way:
                raise bad_file(file, f"`house_way` belongs in house_ways/{name}.toml")
            if name not in house_ways:
                raise bad_file(file, f"the game needs a house way in house_ways/{name}.toml")
            game = structs.replace(game, house_way=_read_house_way(house_ways[name], game))
        games[name] = game
    return games


def find_game(games: dict[str, Game], name: str) -> Game:
    if name not in games:
        raise RefusalError(
            "unknown-game", f"there is no game {quoted(name)}; choose from {', '.join(games)}"
        )
    return games[name]


def _files(kind: str, data_folder: Path | None) -> dict[str, Traversable]:
    found = list((files("dealer_assist.config") / kind).iterdir())
    if data_folder is not None:
        found += (data_folder / kind).glob("*.toml")
    named = {file.name.removesuffix(".toml"): file for file in found if file.name.endswith(".toml")}
    return dict(sorted(named.items()))


def _read_house_way(file: Traversable, game: BankedGame) -> HouseWay:
    house_way: HouseWay = read_toml(file, _HouseWayFile).hand
    if len(house_way) != len(game.hands):
        raise bad_file(file, f"`hand` must appear {len(game.hands)} times, once for each hand")
    for index, (size, weights) in enumerate(zip(game.hands, house_way, strict=True)):
        for label in sorted(weights.keys() ^ labels(game.top_prial, size).keys()):
            fault = f"is not a hand of {size} cards" if label in weights else "is missing"
            raise bad_file(file, f"`hand[{index}].{label}` {fault}")
        for label, weight in weights.items():
            if not 0 <= weight <= WEIGHT_SCALE:
                raise bad_file(file, f"`hand[{index}].{label}` must be from 0 to {WEIGHT_SCALE}")
    return house_way
