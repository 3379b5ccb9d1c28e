import json
import shlex
import sys
from importlib.resources import files

import pytest
from click.testing import CliRunner

from dealer_assist.catalog import load_games
from dealer_assist.cli import main
from dealer_assist.odds.published import command_to_compute, figures_for


def edge(folder, *options):
    return CliRunner().invoke(main, ["edge", "--data", str(folder), *options])


@pytest.fixture
def small_deck(monkeypatch):
    monkeypatch.setattr("dealer_assist.odds.exact._ALL_RANKS", (2, 3, 6, 14))


@pytest.mark.slow
def test_greedy_swedish_brag_over_the_full_deck(tmp_path):
    result = edge(
        tmp_path, "--game", "swedish-brag", "--player", "greedy", "--banker", "greedy", "--json"
    )
    answer = json.loads(result.stdout)
    assert [answer[key] for key in ("win", "push", "lose", "total")] == [
        89_667_424_199_798,
        0,
        101_027_147_748_082,
        190_694_571_947_880,
    ]
    assert "50%" in result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.usefixtures("small_deck")
@pytest.mark.slow
def test_the_command_named_for_a_missing_figure_supplies_it(tmp_path):
    shipped = (files("dealer_assist.config") / "games" / "swedish-brag.toml").read_text()
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "swedish-brag.toml").write_text(shipped.replace('= "loses"', '= "reset"'))
    game = load_games(tmp_path)["swedish-brag"]
    assert figures_for(game, tmp_path) == {}
    command = command_to_compute(game, "best", "greedy", tmp_path)
    result = CliRunner().invoke(main, shlex.split(command)[1:])
    figure = figures_for(game, tmp_path)["best", "greedy"]
    for shown in (game.digest, f"{figure.win:,}", f"{figure.edge:.6%}"):
        assert shown in result.stdout


@pytest.mark.usefixtures("small_deck")
def test_a_figure_that_cannot_be_saved_is_still_printed(tmp_path):
    (tmp_path / "game-math").write_text("in the way")
    result = edge(tmp_path, "--game", "swedish-brag", "--json", "--save")
    assert result.exit_code == 2
    assert "cannot save" in result.stderr
    assert json.loads(result.stdout)["total"] == 8008 * 210


def test_without_numba_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    result = edge(tmp_path, "--game", "swedish-brag")
    assert result.exit_code == 2
    assert "pip install '.[exact]'" in result.stderr


def test_bragge_has_no_edge(tmp_path):
    result = edge(tmp_path, "--game", "bragge-8")
    assert result.exit_code == 2
    assert "has no bank" in result.stderr
