import os

import numpy as np
import pytest
from PIL import ExifTags, Image

from dealer_assist.errors import RefusalError
from dealer_assist.vision.pictures import MAX_BYTES, open_picture
from tests.support.card_pictures import table_picture

PICTURE = table_picture(("As", 100, 130, 10))


def difference(path, expected):
    opened = open_picture(path)
    assert (opened.mode, opened.size) == ("RGB", expected.size)
    return np.abs(np.asarray(opened, int) - np.asarray(expected.convert("RGB"))).mean()


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.jpg", "L"), ("a.jpg", "CMYK"), ("a.png", "P"), ("a.png", "LA"), ("a.webp", "RGBA")],
)
def test_every_kind_of_colour_becomes_rgb(tmp_path, name, mode):
    PICTURE.convert(mode).save(tmp_path / name)
    assert difference(tmp_path / name, PICTURE.convert(mode)) < 3


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_a_picture_is_turned_as_its_exif_says(tmp_path, name):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    PICTURE.rotate(90, expand=True).save(tmp_path / name, exif=exif)
    assert difference(tmp_path / name, PICTURE) < 3


def test_a_mistyped_exif_tag_does_no_harm(tmp_path):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 3, ExifTags.Base.XResolution: 72.0})
    # The resolution's number now stands under the tag for the maker's name.
    mistyped = exif.tobytes().replace(b"\x01\x1a", b"\x01\x0f")
    PICTURE.rotate(180).save(tmp_path / "a.jpg", exif=mistyped)
    assert difference(tmp_path / "a.jpg", PICTURE) < 3


def test_sixteen_bit_grey_keeps_its_shades(tmp_path):
    grey = PICTURE.convert("L")
    Image.fromarray(np.asarray(grey).astype(np.uint16) * 257).save(tmp_path / "a.png")
    assert difference(tmp_path / "a.png", grey) == 0


def test_what_is_transparent_is_white(tmp_path):
    Image.new("RGBA", (8, 8), (0, 0, 0, 0)).save(tmp_path / "a.png")
    assert difference(tmp_path / "a.png", Image.new("RGB", (8, 8), "white")) == 0


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_half_a_file_is_refused(tmp_path, name):
    PICTURE.save(tmp_path / name)
    os.truncate(tmp_path / name, (tmp_path / name).stat().st_size // 2)
    with pytest.raises(RefusalError, match="damaged"):
        open_picture(tmp_path / name)


def test_another_format_is_refused_whatever_its_name(tmp_path):
    PICTURE.save(tmp_path / "a.png", "BMP")
    with pytest.raises(RefusalError, match="not a JPEG, PNG or WebP"):
        open_picture(tmp_path / "a.png")


def test_too_many_bytes_are_refused(tmp_path):
    PICTURE.save(tmp_path / "a.jpg")
    os.truncate(tmp_path / "a.jpg", MAX_BYTES + 1)
    with pytest.raises(RefusalError, match="over 50,000,000 bytes"):
        open_picture(tmp_path / "a.jpg")


@pytest.mark.parametrize("side", [8100, 14_000])
def test_too_many_pixels_are_refused(tmp_path, side):
    Image.new("1", (side, side)).save(tmp_path / "a.png")
    with pytest.raises(RefusalError, match="more than 65,000,000 pixels"):
        open_picture(tmp_path / "a.png")
