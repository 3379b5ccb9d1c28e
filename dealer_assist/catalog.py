"""The games on offer: the shipped files, and any that a casino has put in their place."""

from collections.abc import Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from msgspec import Struct, structs

from dealer_assist.data_folder import GAMES_FOLDER, HOUSE_WAYS_FOLDER, POINTS_CARDS_FOLDER
from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.rules.families import StoredGame
from dealer_assist.rules.families.banked import BankedGame
from dealer_assist.rules.games import Game
from dealer_assist.rules.points_card import PointsCard
from dealer_assist.rules.setting import HouseWay
from dealer_assist.saved_files import bad_file, files_in, is_litter, path_in
from dealer_assist.toml_files import read_toml


class _HouseWayFile(Struct, forbid_unknown_fields=True):
    hand: HouseWay


class _CardFile(Struct, forbid_unknown_fields=True):
    layout: tuple[int, ...]
    hand: PointsCard


def load_games(data_folder: Path | None = None) -> dict[str, StoredGame]:
    """Every game by id. A file in the data folder replaces the shipped file of the same name."""
    house_ways = _files(HOUSE_WAYS_FOLDER, data_folder)
    games: dict[str, StoredGame] = {}
    for name, file in _files(GAMES_FOLDER, data_folder).items():
        game = read_toml(file, StoredGame)
        if game.id != name:
            remedy = f"rename the file to {game.id}.toml, or change `id` for a game of your own"
            raise bad_file(file, f"`id` is {game.id!r}, unlike the file's name; {remedy}")
        if game.setting_rules:
            if game.setting_rules.house_way:
                raise bad_file(file, f"`house_way` belongs in house_ways/{name}.toml")
            if game.setting_rules.points_card:
                raise bad_file(file, f"`points_card` belongs in {POINTS_CARDS_FOLDER}/{name}.toml")
            if name not in house_ways:
                raise bad_file(file, f"the game needs a house way in house_ways/{name}.toml")
            game = structs.replace(game, house_way=read_toml(house_ways[name], _HouseWayFile).hand)
            if fault := game.setting_rules.house_way_fault():
                raise bad_file(house_ways[name], fault)
        games[name] = game
    banked = [name for name, game in games.items() if game.has_bank]
    for kind in (HOUSE_WAYS_FOLDER, POINTS_CARDS_FOLDER):
        found = _files(kind, data_folder)
        if unused := found.keys() - banked - _files(kind, None).keys():
            remedy = f"name it after one of {', '.join(banked)}"
            raise bad_file(found[min(unused)], f"no banked game has this name; {remedy}")
    return games


def card_version(game: Game, data_folder: Path | None = None) -> BankedGame | None:
    """The same rules with the game's points card as their house way. None if it has no card.

    `card_version(game).setting_rules.house_setting(cards)` sets a hand by the card.
    """
    if not isinstance(game, BankedGame):
        return None
    if game.points_card:
        return game
    if (file := _files(POINTS_CARDS_FOLDER, data_folder).get(game.id)) is None:
        return None
    card = read_toml(file, _CardFile)
    # A casino may have changed the game's hands, and a card is no guide to any but its own.
    if card.layout != game.layout:
        return None
    version = structs.replace(game, house_way=(), points_card=card.hand)
    if fault := version.setting_rules.house_way_fault():
        raise bad_file(file, fault)
    return version


def versions_on_file(data_folder: Path | None = None) -> dict[str, StoredGame]:
    """All the rules that a table may adopt, by digest: each game, and then its card version."""
    return {
        version.digest: version
        for game in load_games(data_folder).values()
        for version in (game, card_version(game, data_folder))
        if version
    }


def find_game(games: Mapping[str, Game], name: str) -> Game:
    if name not in games:
        raise RefusalError(
            Code.UNKNOWN_GAME, f"there is no game {quoted(name)}; choose from {', '.join(games)}"
        )
    return games[name]


def _files(kind: str, data_folder: Path | None) -> dict[str, Traversable]:
    shipped = (files("dealer_assist.config") / kind).iterdir()
    found = {
        file.name: file
        for file in shipped
        if file.name.endswith(".toml") and not is_litter(file.name)
    }
    if data_folder is not None:
        for name in found:
            if (stray := data_folder / name).exists():
                raise bad_file(stray, f"it is read only in {GAMES_FOLDER}/ or {HOUSE_WAYS_FOLDER}/")
        stems = [name.removesuffix(".toml") for name in found]
        found |= {file.name: file for file in files_in(path_in(data_folder, kind), ".toml", stems)}
    return dict(sorted((name.removesuffix(".toml"), file) for name, file in found.items()))
