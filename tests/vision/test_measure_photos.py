import json
import re

from click.testing import CliRunner

from dealer_assist.rules.cards import parse_cards
from dealer_assist.vision.reader import Read
from tests.support.card_pictures import table_picture
from training.measure_photos import main, score


def reads(sure, unsure=""):
    return [Read(card, text is sure, 0, 0) for text in (sure, unsure) for card in parse_cards(text)]


def test_cards_count_once_jokers_not_at_all_and_only_sure_reads_as_wrong():
    tally = score(["As", "Kd", "2c", "Jk"], reads("As As 9h Jk", unsure="Kd 3c"))
    counts = [tally[name] for name in ("labelled", "found", "found_surely", "sure", "wrong")]
    assert counts == [3, 2, 1, 2, 1]


def test_labels_without_suits_are_scored_by_rank():
    tally = score(["9", "Q"], reads("9h 9s Kd"))
    assert (tally["found"], tally["sure"], tally["wrong"]) == (1, 2, 1)


def test_each_half_is_scored_after_teaching_on_the_other(tmp_path):
    (tmp_path / "felt").mkdir()
    # Both labels misname the card, so only a reader that has learnt them finds it.
    label = {"cards": ["Ah"], "corners": [["Ah", 0.5, 0.5, 1, 1]]}
    for name, degrees in (("a", 0), ("b", 3)):
        table_picture(("Ad", 80, 100, degrees), size=(160, 200)).save(tmp_path / f"felt/{name}.png")
    lines = [json.dumps(label | {"file": f"felt/{name}.png"}) for name in "ab"]
    (tmp_path / "labels.jsonl").write_text("\n".join(lines))
    output = CliRunner().invoke(main, [str(tmp_path), "--teach", "felt"]).stdout
    assert re.findall(r"found (\S+)", output) == ["0.0%", "100.0%"] * 2


def test_a_folder_is_scored_by_subfolder(tmp_path):
    (tmp_path / "felt").mkdir()
    table_picture(("As", 200, 150, 0)).save(tmp_path / "felt" / "a.png")
    (tmp_path / "labels.jsonl").write_text(
        json.dumps({"file": "felt/a.png", "cards": ["As", "2d"]})
    )
    assert CliRunner().invoke(main, [str(tmp_path)]).stdout.splitlines()[0] == (
        "felt: 1 photographs, found 50.0% (1/2), read surely 50.0% (1/2), wrong 0.0% (0/1)"
    )
