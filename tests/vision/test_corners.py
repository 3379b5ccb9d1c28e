import numpy as np
import pytest

from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.vision.corners import Corner, gather, may_be_part_of
from dealer_assist.vision.indices import Index


def corner(name, centre, arrow):
    """In millimetres, so an upright standard index has the arrow 9j."""
    return Corner(Index(centre, arrow), np.eye(len(CARD_TEXT))[CARD_TEXT.index(name)])


@pytest.mark.parametrize(
    ("first", "second", "cards"),
    [
        pytest.param(("As", 0, 9j), ("As", 52 + 70j, -9j), 1, id="across the card"),
        pytest.param(("As", 0, 17j), ("As", 42 + 52j, -17j), 1, id="jumbo"),
        pytest.param(("As", 0, 9j), ("As", 70j, -9j), 1, id="down the edge"),
        pytest.param(("Jk", 0, 12), ("Jk", 25 + 72j, -12), 1, id="a joker written along the top"),
        pytest.param(("As", 0, 9j), ("Ac", 52 + 70j, -9j), 2, id="another suit"),
        pytest.param(("As", 0, 9j), ("As", -52 - 70j, -9j), 2, id="corner to corner"),
        pytest.param(("As", 0, 9j), ("As", 260 + 350j, -9j), 2, id="at another seat"),
    ],
)
def test_two_corners_are_one_card_only_if_they_agree_and_lie_so(first, second, cards):
    assert len(gather([corner(*first), corner(*second)])) == cards


def test_equal_corners_a_card_apart_are_in_doubt_but_not_those_in_a_fan():
    first = corner("As", 0, 9j)
    assert may_be_part_of(first, [corner("As", 52, 9j)])
    assert not may_be_part_of(first, [corner("As", 15, 9j), corner("As", 67 + 70j, -9j)])
