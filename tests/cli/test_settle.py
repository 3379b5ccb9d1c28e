import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from dealer_assist.cli import main

DATA = Path(__file__).parents[1] / "data"
BANK, HAND = "Kh Qd 9c / Ks 8d / Jh", "As 6s 3d / Ac 5h / Ad"


def banked(bet="10.00", cards=HAND, seat=1, **changes):
    seats = [{"seat": seat, "bet": bet, "cards": cards}]
    return json.dumps({"game": "swedish-brag", "banker": BANK, "seats": seats} | changes)


def bragge(*hands, **changes):
    seats = [{"seat": seat, "cards": cards} for seat, cards in enumerate(hands, 1)]
    return json.dumps({"game": "bragge-5", "stake": 1, "seats": seats} | changes)


def settle(text=None, *arguments):
    result = CliRunner().invoke(main, ["settle", *arguments], input=text, catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(("name", "status"), [("examples", 1), ("random", 0)])
def test_every_reference_round_gets_its_answer(name, status):
    code, answers = settle(None, str(DATA / f"{name}.jsonl"))
    for answer in answers:
        answer.get("error", {}).pop("message", None)
        for seat in answer.get("seats", []):
            assert seat.pop("reasons")
    expected = (DATA / f"{name}.expected.jsonl").read_text().splitlines()
    assert (code, answers) == (status, [json.loads(line) for line in expected])


@pytest.mark.parametrize("bet", ['"19.99"', "19.99", "1999e-2", "19.990", '" 19.99 "'])
def test_an_amount_is_exact_as_a_string_or_a_number(bet):
    _, [answer] = settle(banked("?").replace('"?"', bet))
    assert answer["banker_net"] == "-19.99"


def test_a_whole_number_written_with_a_point_is_that_seat():
    assert settle(banked(seat=1.0)) == settle(banked())


PAIR = ("2c 9h 4d Th Jh", "7s 7h 7d Kc 2d")


@pytest.mark.parametrize(
    ("line", "code", "named"),
    [
        ("nonsense", "bad-line", "column 1"),
        ("[1]", "bad-line", "object"),
        ("[" * 50_000, "bad-line", "nested"),
        (banked(note="x" * 70_000), "bad-line", "longer than"),
        (banked(tip=1, game="poker"), "bad-line", "'tip'"),
        (banked(stake=1), "bad-line", "'stake'"),
        (banked(cards=None), "bad-line", "seat 1: `cards`"),
        (banked().replace("{", '{"game": "bragge-5", ', 1), "bad-line", "twice"),
        (banked(float("nan")), "bad-line", "number"),
        (bragge(*PAIR, carry={"best": 1}), "bad-line", "'best'"),
        (banked(seat=9, game="poker"), "unknown-game", "'poker'"),
        (banked(seat=9, bet=0), "bad-seats", "'9'"),
        (banked(seat="1"), "bad-seats", "unquoted"),
        (banked(seat=1.5), "bad-seats", "1.5"),
        (banked(seat=True), "bad-seats", "True"),
        (banked(seats=[]), "bad-seats", "1 to 7"),
        (banked(seats=[{"seat": 2, "bet": 1, "cards": HAND}] * 2), "bad-seats", "seat 2"),
        (bragge(PAIR[0]), "bad-seats", "2 to 8"),
        *(
            (banked(bet, "Xx"), "bad-amount", "seat 1")
            for bet in (0, -5, 0.001, "1,50", 1e10, True, None)
        ),
        (bragge(*PAIR, carry={"pot": -1}), "bad-amount", "pot"),
        (banked(cards="Xx", banker="As"), "unknown-card", "seat 1: 'Xx'"),
        (banked(cards="Jk 6s 3d / Ac 5h / Ad", banker="As"), "unknown-card", "seat 1: Jk"),
        (banked(cards="Kh Kh"), "wrong-card-count", "seat 1"),
        (banked(cards=HAND.replace("/", "")), "wrong-card-count", "3 / 2 / 1"),
        (
            banked(banker="2c 4d 7h / As Ks / 9d"),
            "duplicate-card",
            "As was already seen at the bank",
        ),
        (bragge("As As As 2c 3d", "As As 4c 5d 9h"), "duplicate-card", "the shoe holds 4"),
        (bragge("Jk Jk Jk Jk Jk", "Jk Jk Jk Jk 2c"), "duplicate-card", "the shoe holds 8"),
        (banked(banker="2c 4d 7h / Kd Ks / 9d"), "banker-foul", "pair of kings"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refused_line_gets_the_first_code_that_applies_and_the_rest_are_settled(
    line, code, named
):
    status, (before, refused, after) = settle(f"{banked()}\n\n{line}\n{banked()}\n")
    assert (status, refused["error"]["code"]) == (1, code)
    assert refused["error"]["message"].startswith("line 3: ")
    assert named in refused["error"]["message"]
    assert before["banker_net"] == after["banker_net"] == "-10.00"


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    file = tmp_path / "rounds.jsonl"
    typed = banked(cards="?").replace("?", "a♠,6♠,3♦/A♣ 5♥/a♦")
    file.write_bytes(f"\ufeff{typed}\r\n \r\n".encode())
    assert settle(None, str(file)) == settle(banked())
