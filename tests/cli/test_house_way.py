import shlex
import sys
from functools import partial
from importlib.resources import files

import pytest
from click.testing import CliRunner

from dealer_assist.catalog import load_games
from dealer_assist.cli import main
from dealer_assist.odds import derivation

FOLDERS = [files("dealer_assist.config") / name for name in ("house_ways", "points_cards")]
SHIPPED = sorted((file for folder in FOLDERS for file in folder.iterdir()), key=str)


def house_way(folder, *options):
    return CliRunner().invoke(main, ["house-way", "--data", str(folder), *options])


@pytest.mark.slow
@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_the_command_in_a_files_header_gives_the_same_bytes(file, tmp_path):
    command = shlex.split(file.read_text().splitlines()[1].removeprefix("#"))
    assert command[:2] == ["dealer-assist", "house-way"]
    assert house_way(tmp_path, *command[2:]).stdout_bytes == file.read_bytes()


def test_a_saved_house_way_makes_a_new_version_of_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr(
        derivation, "derive_house_way", partial(derivation.derive_house_way, hands=2_000)
    )
    result = house_way(tmp_path, "--game", "swedish-brag", "--seed", "9", "--save")
    assert "#   dealer-assist house-way --game swedish-brag --seed 9\n" in result.stdout
    assert (tmp_path / "house_ways" / "swedish-brag.toml").read_text() == result.stdout
    assert load_games(tmp_path)["swedish-brag"].digest != load_games()["swedish-brag"].digest


def test_without_numba_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    result = house_way(tmp_path, "--game", "swedish-brag")
    assert result.exit_code == 2
    assert "pip install '.[exact]'" in result.stderr
