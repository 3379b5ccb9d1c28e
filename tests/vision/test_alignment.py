from random import Random

import pytest
from PIL import Image

from dealer_assist.catalog import load_games
from dealer_assist.vision.alignment import has_moved, landmarks_of
from dealer_assist.vision.drawn_table import DrawnTable
from tests.support.table_scenes import SIZE, dealt, in_play, knocked, outlines_in


@pytest.fixture(scope="module")
def scene():
    """The landmarks of a table with one seat dealt, and that table with other cards."""
    game, chance = load_games()["swedish-brag"], Random(1)
    table = DrawnTable(game, 5)
    landmarks = landmarks_of(dealt(table, game, [2], chance), outlines_in(table))
    return landmarks, dealt(table, game, [1, 3, 4], chance).reduce(3), outlines_in(table)


@pytest.mark.parametrize("arms", [0, 3, 8])
def test_arms_chips_cards_and_light_are_not_a_move(scene, arms):
    landmarks, picture, _ = scene
    assert not has_moved(landmarks, in_play(picture, Random(arms), arms))


@pytest.mark.parametrize(
    "knock", [{"shift": 0.03}, {"shift": 0.2j}, {"degrees": -5}, {"degrees": 180}, {"zoom": 1.3}]
)
def test_a_knock_is_noticed_behind_arms(scene, knock):
    landmarks, picture, _ = scene
    assert has_moved(landmarks, in_play(knocked(picture, **knock), Random(1), arms=2))


def test_a_dark_picture_is_not_a_move_and_gives_no_landmarks(scene):
    landmarks, _, outlines = scene
    dark = Image.new("RGB", SIZE)
    assert (has_moved(landmarks, dark), landmarks_of(dark, outlines)) == (False, "")
