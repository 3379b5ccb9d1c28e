import json
import subprocess
import sys
from importlib.resources import files

import pytest
from click.testing import CliRunner

from dealer_assist.cli import main
from dealer_assist.cli.options import MAX_LINE_CHARS

ACES = "As 6s 3d Ac 5h Ad"
ACES_SET = "As 6s 3d / Ad 5h / Ac"


@pytest.fixture
def advise(tmp_path):
    def run(lines, *options, game="swedish-brag"):
        arguments = ["advise", "--game", game, "--data", str(tmp_path), *options]
        return CliRunner().invoke(main, arguments, input=lines)

    return run


def test_house_way_is_the_default_and_greedy_can_be_asked_for(advise):
    assert advise(ACES).stdout == ACES_SET + "\n"
    assert advise(ACES, "--strategy", "greedy").stdout == "As Ad Ac / 6s 5h / 3d\n"


def test_hands_are_read_however_they_are_typed_or_saved(advise, tmp_path):
    typed = [ACES, "ad,5H, ac-3D 6s as", "", "A♠6♠3♦A♣5♥A♦", " As Ac Ad / 6s 5h / 3d\t"]
    file = tmp_path / "hands.txt"
    file.write_text("\n".join(typed), encoding="utf-8-sig", newline="\r\n")
    result = advise("", str(file))
    assert (result.exit_code, result.stdout.splitlines()) == (0, [ACES_SET] * 4)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("As 6s 3d Ac 5h 1d", "unknown-card: line 2: '1d' is not a card"),
        ("As 6s 3d Ac Jk", "unknown-card: line 2: Jk is a joker"),
        ("As 6s 3d Ac As", "wrong-card-count: line 2: Swedish Brag needs 6 cards, not 5"),
        ("/", "wrong-card-count: line 2: Swedish Brag needs 6 cards, not 0"),
        ("As 6s 3d Ac 5h 6s", "duplicate-card: line 2: 6s is repeated"),
        pytest.param("As" * MAX_LINE_CHARS, "bad-line: line 2: longer than", id="too long"),
    ],
)
def test_a_refused_hand_keeps_its_line_and_the_others_are_set(advise, line, answer):
    result = advise(f"{ACES}\n{line}\n{ACES}\n")
    before, refused, after = result.stdout.splitlines()
    assert (result.exit_code, before, after) == (1, ACES_SET, ACES_SET)
    assert refused.startswith(f"error: {answer}")


@pytest.mark.parametrize("game", ["swedish-brag-7", "swedish-brag-331"])
def test_settle_accepts_the_settings(advise, game):
    hands = "2c 2d 9h Js Kd 4c 7s\nAs Ah Qc Qd Th 5s 3d"
    bank, own = advise(hands, game=game).stdout.splitlines()
    round_ = {"game": game, "banker": bank, "seats": [{"seat": 1, "bet": 1, "cards": own}]}
    settled = CliRunner().invoke(main, ["settle"], input=json.dumps(round_))
    assert json.loads(settled.stdout)["seats"][0]["outcome"] == "win"


def test_a_casinos_own_rules_are_used(advise, tmp_path):
    hand = "6c 6d 6h Ac Ad Ah"
    name = "banking-six-card-brag"
    assert advise(hand, game=name).stdout.startswith("6h 6d 6c /")
    shipped = (files("dealer_assist.config") / "games" / f"{name}.toml").read_text()
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / f"{name}.toml").write_text(shipped.replace('"6"', '"A"'))
    assert advise(hand, game=name).stdout.startswith("Ah Ad Ac /")


@pytest.mark.parametrize(("game", "cause"), [("bragge-5", "has no bank"), ("poker", "no game")])
def test_only_banked_games_have_advice(advise, game, cause):
    result = advise(ACES, game=game)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "swedish-brag-331" in result.stderr


def test_advice_and_help_need_no_numba(tmp_path):
    program = f"""
import sys
sys.modules["numba"] = None
from dealer_assist.cli import main
for command in ("edge", "house-way"):
    main([command, "--help"], standalone_mode=False)
main(["advise", "--game", "swedish-brag", "--data", {str(tmp_path)!r}])
"""
    done = subprocess.run(
        [sys.executable, "-c", program], input=ACES, capture_output=True, text=True, check=True
    )
    assert done.stdout.endswith(ACES_SET + "\n")
