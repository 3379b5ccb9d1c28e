"""The house-edge page, and its downloads."""

import csv
import re
from html import unescape

import pytest

from tests.support.client import visible_text
from tests.support.floor import BANK, LOSER, WINNER, card_entry
from tests.support.pdf import pdf_text

FIGURE = re.compile(r"[-+]?£[\d,]+\.\d\d|-?[\d.]+%")


@pytest.fixture
def played(floor):
    floor.open_table(name="=<i>Main</i>")
    floor.play({0: BANK, 1: WINNER}, 1_999)
    floor.play({0: BANK, 1: LOSER}, 5_000)
    for _ in range(30):
        floor.lock({3: 500})
        floor.void(entry=card_entry({0: BANK, 3: LOSER}))
    return floor


def link(page, ending):
    return unescape(re.search(rf'href="([^"]*{ending}[^"]*)"', page.text)[1])


def test_the_page_and_its_pdf_show_the_same_figures_under_the_same_filters(played, visit):
    boss = visit("boss")
    page = boss.get("/house-edge?table=1&tolerance=3,5")
    shown, printed = visible_text(page), pdf_text(boss.get(link(page, r"edge\.pdf")).data)
    assert FIGURE.findall(shown) == FIGURE.findall(printed)
    for text in (shown, printed):
        assert "=<i>Main</i> · all dealers · tolerance 3.5 points" in text
        assert "Swedish Brag £69.99 +£30.01 42.88%" in text
        assert "Rounds (30): 3–32." in text
    assert "<i>Main" not in page.text


def test_the_chart_is_drawn_with_nothing_that_the_content_policy_blocks(played, visit):
    page = visit("regulator").get("/house-edge").text
    (line,) = re.findall(r'class="house-way" points="(.*?)"', page)
    assert len(line.split()) == 33
    assert not re.search(r"style=|<style", page)


def test_the_csv_has_the_figures_as_numbers_and_every_round_of_a_finding(played, visit):
    text = visit("regulator").get("/house-edge.csv").data.decode("utf-8-sig")
    rows = [tuple(row) for row in csv.reader(text.splitlines())]
    edges, parts = "Actual against theoretical edge", "Result = theory + cards + setting"
    assert ("Swedish Brag", edges, "", "Actual edge", "42.88") in rows
    assert ("Swedish Brag", parts, "Hands with cards", "House result", "30.01") in rows
    listed = [int(row[4]) for row in rows if row[2].endswith("seat 3") and row[3] == "Round"]
    assert listed == list(range(3, 33))


@pytest.mark.parametrize(
    ("field", "cause"),
    [("tolerance", "in points"), ("from", "not a date"), ("table", "not a whole number")],
)
def test_a_bad_filter_is_named_and_nothing_typed_is_lost(visit, field, cause):
    page = visit("boss").get(f"/house-edge?{field}=lots&to=2026-03-06")
    assert page.status_code == 422
    assert cause in visible_text(page)
    assert 'value="2026-03-06"' in page.text


def test_a_casino_with_no_play_says_so_and_still_has_its_game_math_sheets(visit):
    regulator = visit("regulator")
    page = regulator.get("/house-edge")
    assert "No activity" in page.text
    games, card_versions = 6, 4
    assert page.text.count("/game-math/") == (games + card_versions) * len(("PDF", "XLSX", "CSV"))
    assert "Game math: Banking Six" in pdf_text(regulator.get(link(page, "game-math")).data)
    assert regulator.get("/game-math/0123.pdf").status_code == 404


@pytest.mark.parametrize("who", ["dealer", "cage", "admin"])
def test_only_report_readers_see_the_audit(visit, who):
    visitor = visit(who)
    paths = ("/house-edge", "/house-edge.pdf", "/house-edge.csv", "/game-math/0123.pdf")
    assert {visitor.get(path).status_code for path in paths} == {403}
