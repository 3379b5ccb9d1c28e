import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops

from dealer_assist import vision
from dealer_assist.cli import main
from tests.support.card_pictures import table_picture


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table_picture(("As", 100, 150, 0), ("Td", 280, 150, 40)).save("hand.png")
    table_picture().save("felt.webp")
    Path("notes.jpg").write_text("not a picture")


def read_cards(*arguments):
    return CliRunner().invoke(main, ["read-cards", *arguments])


def test_json_has_a_line_for_each_file_in_order():
    result = read_cards("--json", "./hand.png", "felt.webp")
    hand, felt = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, hand["file"]) == (0, "./hand.png")
    x, y = pytest.approx(0.125, abs=0.01), pytest.approx(0.29, abs=0.01)
    assert hand["cards"][0] == {"card": "As", "sure": True, "x": x, "y": y}
    assert felt == {"file": "felt.webp", "cards": []}


def test_a_bad_file_gets_its_own_line_and_the_rest_are_read():
    result = read_cards("notes.jpg", "hand.png", "missing.png", "felt.webp")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "notes.jpg: error: the file is not a JPEG, PNG or WebP picture",
        "hand.png: As Td",
        "missing.png: error: the file cannot be opened: No such file or directory",
        "felt.webp: no cards",
    ]


def test_an_error_in_json_has_a_code():
    line = json.loads(read_cards("--json", "notes.jpg").stdout)
    assert (line["file"], line["error"]["code"]) == ("notes.jpg", "bad-file")


def test_reads_are_drawn_on_a_copy():
    before = Path("hand.png").read_bytes()
    assert read_cards("--draw", "copies", "hand.png").exit_code == 0
    assert Path("hand.png").read_bytes() == before
    with Image.open("hand.png") as original, Image.open("copies/1-hand.read.jpg") as copy:
        change = ImageChops.difference(original, copy).convert("L")
    assert change.crop((55, 80, 85, 95)).getextrema()[1] > 150


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(vision, "is_installed", vision.is_installed.__wrapped__)
    result = read_cards("hand.png")
    assert result.exit_code == 2
    assert "pip install '.[camera]'" in result.stderr
