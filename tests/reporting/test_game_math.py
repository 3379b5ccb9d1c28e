"""The game-math sheets."""

import re

import pytest
from click.testing import CliRunner
from msgspec import structs

from dealer_assist.catalog import load_games
from dealer_assist.cli import main
from dealer_assist.odds.published import figure_path, figures_for
from dealer_assist.reporting.game_math import game_math_pdf
from tests.reporting.test_house_edge import reset_fouls
from tests.support.pdf import pdf_text

GAMES = load_games()


def sheet(floor, game):
    with floor.casino.reading() as repo:
        return pdf_text(game_math_pdf(floor.casino, repo, game, "Test Boss"))


@pytest.mark.parametrize("name", ["swedish-brag-7", "banking-six-card-brag"])
def test_a_sheet_has_every_published_figure_and_the_whole_house_way(floor, name):
    game = GAMES[name]
    text = sheet(floor, game)
    assert game.digest in text
    for figure in figures_for(game).values():
        assert f"{figure.total:,} {figure.edge:.4%} {figure.standard_deviation:.4f}" in text
        assert f"Win {figure.win:,} {figure.win / figure.total:.6f} +1" in text
        assert f"Lose {figure.lose:,}" in text
        assert (f"Push {figure.push:,}" in text) == (name == "banking-six-card-brag")
        assert figure.command in text
    printed = re.findall(r"\b([2-9TJQKA]{1,3}s?): (\d+)", text.partition("best first.")[2])
    weights = [(label, str(weight)) for place in game.house_way for label, weight in place.items()]
    assert sorted(printed) == sorted(weights)


def test_other_rules_get_no_figure_but_their_own(floor):
    shipped = GAMES["swedish-brag"]
    game = structs.replace(shipped, player_foul="reset")
    best = figures_for(shipped)["best", "house-way"]
    own = structs.replace(best, digest=game.digest, win=480, lose=520, total=1_000)
    path = figure_path(own, floor.casino.folder)
    path.parent.mkdir()
    path.write_text(own.to_json())
    text = sheet(floor, game)
    assert "Best v house way 1,000 4.0000%" in text
    assert "House way v house way is missing for these rules. Compute it with:" in text
    assert "190,694,571,947,880" not in text


def test_a_bragge_sheet_counts_its_hands_and_has_no_edge(floor):
    text = sheet(floor, GAMES["bragge-8"])
    assert "House advantage None." in text
    assert "Thirty-one 300 0.013575" in text
    assert "All 22,100 1.000000 1,656,360" in text


def test_the_command_prints_the_rules_on_file_or_an_earlier_version(floor, tmp_path):
    floor.add_table()
    reset_fouls(floor)
    out = tmp_path / "sheet.pdf"

    def run(*options):
        command = ["report", "game-math", "--game", "swedish-brag", "--out", str(out), *options]
        return CliRunner().invoke(main, command)

    run()
    assert "foul is reset" in pdf_text(out.read_bytes())
    earlier = GAMES["swedish-brag"].digest[:8]
    run("--rules", earlier)
    assert "foul loses" in pdf_text(out.read_bytes())
    assert f"choose from {earlier}" in run("--rules", "xyz").output
