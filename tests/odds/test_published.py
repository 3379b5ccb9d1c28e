import math
import random
import shlex
from importlib.resources import files

import pytest
from msgspec import structs

from dealer_assist.catalog import card_version, load_games, versions_on_file
from dealer_assist.errors import RefusalError
from dealer_assist.odds.published import command_to_compute, figure_path, figures_for
from dealer_assist.rules.cards import DECK
from dealer_assist.rules.setting import SettingRules
from tests.support.showdowns import play_against

GAMES = load_games()
SWEDISH = GAMES["swedish-brag"]
HOUSE = ("house-way", "house-way")
FIXED = [HOUSE, ("greedy", "house-way"), ("house-way", "greedy"), ("greedy", "greedy")]
# The bank's edge when both sides play well, by fictitious play.
GOOD_V_GOOD = {
    "swedish-brag": 0.048,
    "swedish-brag-7": 0.067,
    "swedish-brag-331": 0.047,
    "banking-six-card-brag": 0.004,
}
each_game = pytest.mark.parametrize(
    "game", [GAMES[name] for name in GOOD_V_GOOD], ids=list(GOOD_V_GOOD)
)


def save(figure, folder):
    path = figure_path(figure, folder)
    path.parent.mkdir(exist_ok=True)
    path.write_text(figure.to_json())
    return path


@each_game
def test_every_game_has_exact_figures_over_all_disjoint_pairs(game):
    figures = figures_for(game)
    assert figures.keys() == {*FIXED, ("best", "house-way")}
    pairs = math.comb(52, game.cards) * math.comb(52 - game.cards, game.cards)
    assert {(each.method, each.total) for each in figures.values()} == {("exact", pairs)}


def test_no_figure_is_shipped_for_rules_that_are_not():
    shipped = [file for file in files("dealer_assist.game_math").iterdir() if ".json" in file.name]
    assert len(shipped) == sum(len(figures_for(game)) for game in versions_on_file().values())


@each_game
def test_a_best_reply_gains_at_most_a_point_against_the_card_which_keeps_an_edge(game):
    figures = figures_for(card_version(game))
    best, follower = figures["best", "house-way"], figures[HOUSE]
    assert (best.banker, follower.player, follower.banker) == ("card", "card", "card")
    assert 0 < best.edge < follower.edge <= best.edge + 0.01
    command = command_to_compute(card_version(game), *HOUSE)
    assert command == f"{follower.command} --save"


def test_greedy_swedish_brag_has_its_independently_counted_answer():
    figure = figures_for(SWEDISH)["greedy", "greedy"]
    assert (figure.win, figure.push, figure.lose) == (89_667_424_199_798, 0, 101_027_147_748_082)
    assert figure.edge == pytest.approx(0.05957025, abs=5e-9)


@each_game
def test_house_way_gives_up_at_most_half_a_point_and_keeps_an_edge(game):
    figures = figures_for(game)
    against_best = figures["best", "house-way"].edge
    assert against_best > max(0, GOOD_V_GOOD[game.id] - 0.005)
    assert against_best < figures[HOUSE].edge < figures["greedy", "house-way"].edge


@each_game
@pytest.mark.parametrize("deals", [500, pytest.param(20_000, marks=pytest.mark.slow)])
def test_figures_agree_with_deals_through_the_real_settlement(game, deals):
    setters = {"greedy": SettingRules.greedy_setting, "house-way": SettingRules.house_setting}
    outcomes = {pair: [] for pair in FIXED}
    shuffler = random.Random(2026)
    for _ in range(deals):
        cards = tuple(shuffler.sample(DECK, 2 * game.cards))
        own = {
            name: setter(game.setting_rules, cards[: game.cards])
            for name, setter in setters.items()
        }
        bank = {
            name: setter(game.setting_rules, cards[game.cards :])
            for name, setter in setters.items()
        }
        for player, banker in FIXED:
            outcomes[player, banker].append(play_against(game, own[player], bank[banker]).outcome)
    for pair, seen in outcomes.items():
        figure = figures_for(game)[pair]
        for outcome in ("win", "push", "lose"):
            chance = getattr(figure, outcome) / figure.total
            spread = math.sqrt(deals * chance * (1 - chance))
            assert abs(seen.count(outcome) - deals * chance) <= 3.5 * spread, (pair, outcome)


def test_a_push_counts_in_the_deviation_as_no_result():
    figure = structs.replace(figures_for(SWEDISH)[HOUSE], win=1, push=4, lose=3, total=8)
    assert figure.edge == 0.25
    assert figure.standard_deviation == pytest.approx(math.sqrt(7) / 4)


def test_changed_rules_have_no_figure_until_one_is_saved(tmp_path):
    changed = structs.replace(SWEDISH, player_foul="reset")
    assert figures_for(changed, tmp_path) == {}
    huge = 2**53 + 1
    figure = structs.replace(
        figures_for(SWEDISH)[HOUSE], digest=changed.digest, win=huge, lose=huge, total=2 * huge
    )
    save(figure, tmp_path)
    assert figures_for(changed, tmp_path) == {HOUSE: figure}
    assert figures_for(SWEDISH, tmp_path) == figures_for(SWEDISH)


def test_a_saved_figure_cannot_replace_a_published_one(tmp_path):
    published = figures_for(SWEDISH)[HOUSE]
    save(structs.replace(published, win=published.lose, lose=published.win), tmp_path)
    assert figures_for(SWEDISH, tmp_path)[HOUSE] == published


@pytest.mark.parametrize(
    ("old", "new"), [(b'"push": 0', b'"push": 1'), (b"}", b""), (b"exact", b"\xff")]
)
def test_a_damaged_figure_is_refused_by_name(tmp_path, old, new):
    path = save(figures_for(SWEDISH)[HOUSE], tmp_path)
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(RefusalError, match=path.name):
        figures_for(SWEDISH, tmp_path)


def test_the_command_for_a_missing_figure_survives_a_shell(tmp_path):
    folder = tmp_path / "Joe's casino"
    words = shlex.split(command_to_compute(SWEDISH, "best", "greedy", folder))
    assert (
        " ".join(words[:8])
        == "dealer-assist edge --game swedish-brag --player best --banker greedy"
    )
    assert words[8:] == ["--data", str(folder), "--save"]
