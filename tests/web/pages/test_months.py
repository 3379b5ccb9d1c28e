import re
from contextlib import closing
from datetime import date

import pytest
from click.testing import CliRunner

from dealer_assist.cli import main
from dealer_assist.demo.history import make_demo
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.months.queries import changes, months_with_play
from dealer_assist.floor.months.state import Month
from dealer_assist.floor.shifts.commands import AmendGamingDay, amend_gaming_day
from tests.support.client import spreadsheet
from tests.support.months import BASES, DEPARTURES, close, explain, play_march, set_bases
from tests.support.pdf import pdf_text


@pytest.fixture(autouse=True)
def march(floor):
    play_march(floor)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_a_month_is_based_explained_closed_and_reopened_through_its_pages(floor, visit):
    manager, boss = visit("manager"), visit("boss")
    assert "the manager must set a base" in manager.read("/month")
    typed = {"base_swedish-brag": "12 %", "base_bragge-5": "20,0", "threshold": "5"}
    refused = manager.open_form("/month/bases").send(**typed | {"threshold": "five"})
    assert (refused.status, "not a percentage" in refused.text) == (422, True)
    assert 'value="20,0"' in refused.html
    assert "£4,000.00 +£700.00 +£700.00 17.5% 14.0% +3.5" in refused.send(**typed).text

    stale = manager.open_form("/month/close?month=2026-03")
    assert "a pit boss must explain" in stale.send().text
    form = boss.open_form("/month/explain?month=2026-03")
    assert "Tick at least one" in form.send(explanation="x").text
    words = "<b>One</b> player lost"
    assert words in form.send(**{f"of_{each}": "on" for each in DEPARTURES}, explanation=words).text
    unseen = stale.send()
    assert (unseen.status, words in unseen.text) == (409, True)
    size = floor.size()
    for _ in range(2):
        assert "Closed by Test Manager" in unseen.send().text
    assert floor.size() == size + 1

    reopened = manager.open_form("/month/reopen?month=2026-03").send(reason="Wrong base")
    assert "has not been closed" in reopened.text
    assert "March 2026 was closed; drop £4,000.00" in reopened.text


def test_amendments_stand_beside_the_signed_figures(floor, visit, tmp_path):
    set_bases(floor, BASES)
    explain(floor, "2026-03", *DEPARTURES)
    close(floor, "2026-03")
    regulator = visit("regulator")
    assert "since the close" not in regulator.read("/month")
    set_bases(floor, {}, threshold=0)
    floor.amend("drop", 105_000, shift=3, actor="cage2", reason="A note was found")
    floor.do(amend_gaming_day, AmendGamingDay(1, date(2026, 2, 28), "Wrong clock"), "boss")

    *_, total = spreadsheet(regulator.get("/month?csv=tables"))
    assert (total["Drop"], total["Win"], total["Base %"]) == ("4000.00", "700.00", "14.0")
    changes = spreadsheet(regulator.get("/month?csv=changes"))
    drops = {row["Of"]: (row["Drop signed"], row["Drop now"]) for row in changes}
    assert drops["All tables"] == ("4000.00", "3050.00")
    assert drops["2026-03-07"] == ("1000.00", "0.00")
    assert drops["Year to date"] == ("4000.00", "4050.00")

    assert run("report", "month", "--out", tmp_path / "month.pdf").exit_code == 0
    for text in (pdf_text((tmp_path / "month.pdf").read_bytes()), regulator.read("/month")):
        for words in (
            "March 2026",
            "A note was found",
            "Wrong clock",
            "A lucky player",
            "5.0 points",
        ):
            assert words in text
    assert "no activity" in pdf_text(regulator.get("/month/report.pdf?month=2025-01").data)
    assert regulator.get("/month?month=soon").status_code == 422


def test_the_accounting_file_adds_up_and_has_no_words_for_money(floor, visit, tmp_path):
    floor.slip("fill", 50_000, floor.open_shift(1))
    floor.slip("credit", 20_000, 4)
    floor.open_shift(2)
    floor.close_shift(2, 900_000)
    boss = visit("boss")
    answer = boss.get("/shifts/accounting?first_day=2026-03-31&format=csv")
    columns = ("Shift", "Opener", "Fills", "Credits", "Closer", "Drop", "Win", "Variance", "Status")
    assert [",".join(row[name] for name in columns) for row in spreadsheet(answer)] == [
        "2,8900.00,0.00,0.00,7300.00,2000.00,400.00,400.00,signed off",
        "3,10000.00,0.00,0.00,9400.00,1000.00,400.00,400.00,signed off",
        "4,7300.00,500.00,200.00,,,,,open",
        "5,9400.00,0.00,0.00,9000.00,,,,awaiting drop",
    ]
    command = ("report", "accounting", "--from", "2026-03-31", "--out")
    run(*command, tmp_path / "accounts.CSV")
    assert (tmp_path / "accounts.CSV").read_bytes() == answer.data
    run(*command, tmp_path / "accounts.xlsx")
    assert (tmp_path / "accounts.xlsx").read_bytes().startswith(b"PK")
    assert run(*command, tmp_path / "accounts.pdf").exit_code == 2
    assert run(*command, tmp_path / "accounts.csv", "--to", "2026-03-01").exit_code == 2

    files = [
        "/shifts?format=csv",
        *(f"/shifts/{n}/{part}.csv" for n in (4, 5) for part in ("summary", "count")),
        *(f"/gaming-day?day=2026-04-01&csv={part}" for part in ("tables", "games", "shifts")),
    ]
    for path in files:
        cells = [v for row in spreadsheet(boss.get(path)) for k, v in row.items() if k != "Status"]
        assert cells
        assert not re.search("shift open|awaiting", " ".join(cells)), path


def test_shifts_and_slips_are_filtered(floor, visit):
    floor.slip("fill", 50_000, floor.open_shift(1))
    floor.slip("credit", 20_000, 4, signers=())
    floor.slip("credit", 20_000, floor.open_shift(2))
    boss = visit("boss")
    for query, numbers in {
        "shifts?table=2": "53",
        "shifts?stage=signed+off&first_day=2026-03-31": "32",
        "shifts?last_day=2026-03-31&table=1": "21",
        "slips?kind=credit": "32",
        "slips?status=complete&table=1": "1",
        "slips?last_day=2026-03-31": "",
    }.items():
        rows = spreadsheet(boss.get(f"/{query}&format=csv"))
        assert "".join(next(iter(row.values())) for row in rows) == numbers, query
    for query in (
        "shifts?stage=x",
        "slips?table=x",
        "slips?first_day=2026-04-02&last_day=2026-04-01",
    ):
        assert "notice bad" in boss.get(f"/{query}").text


@pytest.mark.slow
def test_the_demo_has_a_year_before_an_amended_close_and_a_month_to_close(tmp_path):
    make_demo(tmp_path / "demo", 900, 1, lambda *_: None)
    with closing(open_casino(tmp_path / "demo")) as casino, casino.reading() as repo:
        first, amended, last = (Month(repo, each) for each in sorted(months_with_play(repo))[:3])
        assert (
            amended.closed.data.year_to_date[-1].year_before == first.now.year_to_date[-1].figures
        )
        assert changes(amended.closed.data.lines, amended.now.lines)
        assert (last.closed, last.obstacles()) == (None, [])
    assert run("verify", "--data", tmp_path / "demo").exit_code == 0
