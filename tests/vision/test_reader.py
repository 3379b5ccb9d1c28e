import pytest
from PIL import Image, ImageFilter

from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.vision.reader import SHIPPED_MODEL, Reader
from tests.support.card_pictures import INDEX_SIZE, names, table_picture


@pytest.fixture(scope="module")
def reader():
    return Reader(threads=1)


def test_every_card_is_read_surely_and_once_at_any_angle(reader):
    for number, name in enumerate(CARD_TEXT):
        picture = table_picture((name, 120, 120, number * 47), size=(240, 240))
        reads = reader.read(picture, INDEX_SIZE)
        assert (names(reads), reads[0].sure) == ([name], True)


def test_a_fan_is_read_from_left_to_right(reader):
    hand = ["6s", "9s", "Td", "Qc", "Ah"]
    picture = table_picture(*((name, 120 + 34 * n, 150, 12 - 6 * n) for n, name in enumerate(hand)))
    assert names(reader.read(picture)) == hand


def test_the_place_is_the_upper_index(reader):
    (read,) = reader.read(table_picture(("Kd", 200, 150, 0)))
    assert (read.x * 400, read.y * 300) == pytest.approx((150, 87), abs=4)


@pytest.mark.parametrize("four_indices", [False, True])
@pytest.mark.parametrize("apart", [32, 135])
def test_a_card_that_is_dealt_twice_is_read_twice(reader, apart, four_indices):
    cards = (("7h", 120, 150, 0), ("7h", 120 + apart, 150, 0))
    assert names(reader.read(table_picture(*cards, four_indices=four_indices))) == ["7h", "7h"]


def test_backs_are_passed_by(reader):
    picture = table_picture(("back", 100, 150, 20), ("back", 150, 150, 0), ("2c", 300, 150, 0))
    assert names(reader.read(picture)) == ["2c"]


@pytest.mark.parametrize("scale", [0.5, 4])
def test_cards_far_off_and_close_up_are_read(reader, scale):
    picture = table_picture(("Js", 120, 120, 30), size=(240, 240))
    assert names(reader.read(picture.resize((int(240 * scale),) * 2))) == ["Js"]


def test_blur_makes_a_read_unsure_before_it_makes_it_wrong(reader):
    picture = table_picture(("8c", 120, 120, 0), size=(240, 240))
    blurred = [picture.filter(ImageFilter.GaussianBlur(n / 4)) for n in range(20)]
    reads = [read for each in blurred for read in reader.read(each, INDEX_SIZE)]
    assert set(names(read for read in reads if read.sure)) == {"8c"}
    assert not all(read.sure for read in reads)


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (64, 64)])
def test_an_empty_picture_of_any_shape_has_no_cards(reader, size):
    assert reader.read(Image.new("RGB", size)) == []


def test_the_model_is_under_ten_megabytes():
    assert 0 < sum(file.stat().st_size for file in SHIPPED_MODEL.iterdir()) < 10_000_000
