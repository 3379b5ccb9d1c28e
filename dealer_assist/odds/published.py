"""House edges already computed: the shipped ones, and any that a casino has saved."""

import math
import shlex
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import product
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from dealer_assist.data_folder import GAME_MATH_FOLDER
from dealer_assist.rules.games import Game
from dealer_assist.saved_files import bad_file, files_in, is_litter, path_in, read_text

Player = Literal["greedy", "house-way", "card", "best"]
Banker = Literal["greedy", "house-way", "card"]
_Count = Annotated[int, Meta(ge=0)]


class Figure(Struct, frozen=True, kw_only=True):
    """How often the player wins, pushes and loses under one version of one game's rules."""

    game: str
    digest: str
    player: Player
    banker: Banker
    method: Literal["exact"]
    win: _Count
    push: _Count
    lose: _Count
    total: Annotated[int, Meta(ge=1)]
    command: str

    def __post_init__(self) -> None:
        if self.win + self.push + self.lose != self.total:
            raise ValueError("`win`, `push` and `lose` must add up to `total`")

    @property
    def edge(self) -> float:
        """What the bank expects to win from a bet of 1: 0.05 is five points."""
        return (self.lose - self.win) / self.total

    @property
    def standard_deviation(self) -> float:
        """The standard deviation of the result of a bet of 1."""
        return math.sqrt((self.win + self.lose) / self.total - self.edge**2)

    def to_json(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self), indent=0).decode()


Figures = dict[tuple[Player, Banker], Figure]


def figures_for(game: Game, data_folder: Path | None = None) -> Figures:
    """The figures for exactly these rules, by (player, banker). A card is its rules' house way."""
    saved = files_in(path_in(data_folder, GAME_MATH_FOLDER), ".json") if data_folder else []
    # The shipped files come last, so that a casino's own cannot replace a published figure.
    shipped = files("dealer_assist.game_math").iterdir()
    found = [*saved, *(file for file in shipped if not is_litter(file.name))]
    figures = (_read(file) for file in found if file.name.endswith(".json"))
    own = {(each.player, each.banker): each for each in figures if each.digest == game.digest}
    return {
        match: own[named]
        for match in product(get_args(Player), get_args(Banker))
        if "card" not in match and (named := named_for(game, *match)) in own
    }


def named_for(game: Game, player: Player, banker: Banker) -> tuple[Player, Banker]:
    """The strategies as `edge` names them, for which `house-way` is always the table."""
    if not game.has_points_card:
        return player, banker
    return "card" if player == "house-way" else player, "card" if banker == "house-way" else banker


def edge_command(game: Game, player: Player, banker: Banker) -> str:
    return f"dealer-assist edge --game {game.id} --player {player} --banker {banker}"


def command_to_compute(
    game: Game, player: Player, banker: Banker, data_folder: Path | None = None
) -> str:
    """The command that computes a missing figure and saves it where `figures_for` looks."""
    where = f" --data {shlex.quote(str(data_folder))}" if data_folder else ""
    return f"{edge_command(game, *named_for(game, player, banker))}{where} --save"


def figure_path(figure: Figure, data_folder: Path) -> Path:
    """Named by digest, because an audit still needs the figures of earlier rule versions."""
    name = f"{figure.game}.{figure.player}-v-{figure.banker}.{figure.digest[:12]}.json"
    return data_folder / GAME_MATH_FOLDER / name


def _read(file: Traversable) -> Figure:
    text = read_text(file)
    try:
        return msgspec.json.decode(text, type=Figure)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise bad_file(file, f"not a figure from `dealer-assist edge`: {error}") from None
