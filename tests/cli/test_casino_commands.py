import json
from contextlib import closing

import pytest

from dealer_assist.catalog import card_version, load_games
from dealer_assist.demo.cast import PASSWORD as DEMO_PASSWORD
from dealer_assist.demo.history import make_demo
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.rounds.queries import RoundFilter, rounds_matching
from dealer_assist.floor.shifts.queries import latest_shifts
from dealer_assist.floor.staff.passwords import authenticate
from dealer_assist.web.app import create_app
from tests.support.client import Visitor, spreadsheet
from tests.support.evidence import run
from tests.support.floor import BANK, PASSWORD, WINNER
from tests.support.pdf import pdf_pages

ANSWERS = f"Zoë's Room\neur\neurope/berlin\nRoot\n{PASSWORD}\n{PASSWORD}\n"


def rounds_in(folder):
    with closing(open_casino(folder)) as casino, casino.reading() as repo:
        return list(rounds_matching(repo, RoundFilter()))


def test_init_asks_for_what_it_needs_and_again_after_a_slip(tmp_path):
    result = run("init", input=ANSWERS.replace("eur\n", "euros\neur\n"))
    assert (result.exit_code, "not a currency code" in result.output) == (0, True)
    with closing(open_casino(tmp_path / "casino")) as casino:
        profile = casino.profile
        assert (profile.name, profile.currency, profile.time_zone) == (
            "Zoë's Room",
            "EUR",
            "Europe/Berlin",
        )
        assert (profile.locale, profile.demo) == ("en_DE", False)
        assert authenticate(casino, "root", PASSWORD).role == "admin"
    assert run("verify").exit_code == 0


def test_each_casino_gets_a_secret_of_its_own_and_is_never_made_over(tmp_path):
    for name in ("one", "two"):
        run("init", "--data", tmp_path / name, input=ANSWERS)
    secrets = [tmp_path / name / "cookie.key" for name in ("one", "two")]
    before = [file.read_bytes() for file in secrets]
    assert before[0] != before[1]
    assert secrets[0].stat().st_mode & 0o077 == 0
    again = run("init", "--data", tmp_path / "one", input=ANSWERS)
    assert (again.exit_code, "already holds a casino" in again.output) == (2, True)
    assert secrets[0].read_bytes() == before[0]


def test_a_refused_init_leaves_the_folder_free():
    assert run("init", input=ANSWERS.replace("Root", "two words")).exit_code != 0
    assert run("init", input=ANSWERS).exit_code == 0


@pytest.mark.parametrize("command", [["serve"], ["verify"], ["report", "shift", "--out", "x.pdf"]])
def test_a_command_without_a_casino_says_how_to_make_one(command):
    result = run(*command)
    assert (result.exit_code, "dealer-assist init" in result.output) == (2, True)


def test_a_bad_setting_is_named_with_its_file(floor):
    (floor.casino.folder / "casino.toml").write_text("chips = [0.005]")
    assert "casino.toml: `chips`" in run("serve").output


def test_reset_password_lets_a_locked_out_admin_back_in(floor):
    assert run("reset-password", "admin", input="a new start\na new start\n").exit_code == 0
    assert authenticate(floor.casino, "admin", "a new start").username == "admin"


def test_the_shift_report_is_by_default_of_the_latest_closed_shift(floor, tmp_path):
    out = tmp_path / "shift.pdf"
    for _ in range(3):
        floor.open_table(dealer=None)
    assert "no shift has been closed yet" in run("report", "shift", "--out", out).output
    floor.close_shift(2)
    floor.close_shift(1)
    assert run("report", "shift", "--out", tmp_path / "absent" / "shift.pdf").exit_code == 2
    assert run("report", "shift", "--out", out).exit_code == 0
    assert "Table 1, shift 1" in pdf_pages(out.read_bytes())[0]


def test_demo_refuses_a_real_casino(floor):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    size, result = floor.size(), run("demo", "--rounds", 5, "--no-serve")
    assert (result.exit_code, "holds a real casino" in result.output, floor.size()) == (
        2,
        True,
        size,
    )


def test_demo_deals_all_six_games_over_several_days_verifies_and_says_demo_everywhere(tmp_path):
    result, folder = run("demo", "--rounds", 230, "--seed", 5, "--no-serve"), tmp_path / "casino"
    assert (result.exit_code, "230/230" in result.stderr, DEMO_PASSWORD in result.stdout) == (
        0,
        True,
        True,
    )
    rounds = rounds_in(folder)
    assert len(rounds) == 230
    games = load_games()
    games["banking-six-card-brag"] = card_version(games["banking-six-card-brag"])
    assert {each.bets.data.rules for each in rounds} == {game.digest for game in games.values()}
    assert json.loads(run("verify", "--json").stdout)["faults"] == []
    for report in ("shift", "gaming-day", "house-edge"):
        run("report", report, "--out", tmp_path / "report.pdf")
        assert all("DEMO" in page for page in pdf_pages((tmp_path / "report.pdf").read_bytes()))
    with closing(open_casino(folder)) as casino:
        with casino.reading() as repo:
            assert (
                len({shift.gaming_day for shift in latest_shifts(repo, None) if shift.sign_off})
                >= 3
            )
        visitor = Visitor(create_app(casino))
        visitor.submit("/sign-in", username="boss", password=DEMO_PASSWORD)
        disputes = spreadsheet(visitor.get("/disputes?format=csv"))
        assert [dispute["Status"] for dispute in disputes] == ["open", "upheld"]
        assert all("DEMO" in visitor.get(path).text for path in ("/floor", "/rounds/1", "/nowhere"))
    assert run("demo", "--no-serve").exit_code == 0
    assert run("demo", "--rounds", 5, "--no-serve").exit_code == 2
    assert len(rounds_in(folder)) == 230


def test_a_seed_fixes_the_demos_play(tmp_path):
    plays = []
    for name, seed in (("one", 1), ("again", 1), ("other", 2)):
        make_demo(tmp_path / name, 10, seed, lambda *_: None)
        plays.append([record.settlement for record in rounds_in(tmp_path / name)])
    assert plays[0] == plays[1] != plays[2]


def test_an_argument_that_is_not_utf_8_is_unusable_input(floor, tmp_path):
    result = run("report", "house-edge", "--dealer", "zo\udceb", "--out", tmp_path / "edge.pdf")
    assert (result.exit_code, "cannot be written as utf-8" in result.output) == (2, True)
