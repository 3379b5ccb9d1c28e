import re
from html import unescape

import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.web import lists
from tests.support.client import spreadsheet, visible_text
from tests.support.floor import BANK, FLOAT, LOSER, SPLIT_POT, WINNER


def found(visitor, query):
    response = visitor.get(f"/rounds?{query}")
    assert response.status_code == 200, visible_text(response)
    return [int(number) for number in re.findall(r'href="/rounds/(\d+)"', response.text)]


@pytest.fixture
def evening(floor):
    """Round 1 at 19:00, 2 (corrected) at 19:02, 3 (void) at 19:04, and 4 at another table."""
    floor.open_table()
    floor.do(record_event, ev.SeatTaken(1, 2, "m-77"))
    floor.play({0: BANK, 1: WINNER, 2: LOSER}, bet=7563)
    floor.clock.advance(minutes=2)
    floor.play({0: BANK, 1: LOSER})
    floor.correct(2, {0: BANK, 1: WINNER}, reason="=1+1")
    floor.clock.advance(minutes=2)
    floor.lock({3: 500})
    floor.void("other", note="Zoë £ ♠ S&P <b>")
    floor.play(SPLIT_POT, table=floor.open_table("bragge-8", dealer="dealer2"))
    return floor


def test_a_round_is_found_by_any_of_its_facts(evening, visit):
    boss = visit("boss")
    expected = {
        "": [4, 3, 2, 1],
        "number=%232": [2],
        "from=2026-03-06T19:02&before=2026-03-06T19:04": [2],
        "table=2": [4],
        "shift=1": [3, 2, 1],
        "dealer=dealer2": [4],
        "seat=3": [3],
        "player=M-77": [1],
        "outcome=win&table=1": [2, 1],
        "outcome=lose&seat=1&table=1": [],
        "outcome=void": [3],
        "amount=£75.63": [1],
        "amount=1": [4],
        "won=11": [1],
        "player=' OR 1=1 --": [],
    }
    assert {query: found(boss, query) for query in expected} == expected


@pytest.mark.parametrize(
    "path",
    [
        *("/rounds?amount=1,50", "/rounds?from=yesterday", "/rounds?number=" + "9" * 30),
        *(
            "/rounds?from=0001-01-01T00:00",
            "/exceptions?last_day=9999-12-31",
            "/gaming-day?day=1/2/26",
        ),
        "/dealers?first_day=2026-03-02&last_day=2026-03-01",
    ],
)
def test_a_filter_that_cannot_be_read_is_refused(visit, path):
    assert visit("boss").get(path).status_code == 422


def test_lists_are_paged_and_their_csv_is_whole(evening, visit, monkeypatch):
    monkeypatch.setattr(lists, "PAGE_SIZE", 2)
    boss = visit("boss")
    assert [found(boss, f"table=1&page={page}") for page in (1, 2)] == [[3, 2], [1]]
    assert "/rounds?table=1&amp;page=2" in boss.get("/rounds?table=1").text
    assert "Next page" not in boss.read("/rounds?page=2")
    assert [row["Round"] for row in spreadsheet(boss.get("/rounds?format=csv"))] == list("443211")


def test_a_replay_shows_the_reasons_the_correction_and_the_first_settlement(evening, visit):
    page = visit("regulator").read("/rounds/2")
    corrected, first = page.split("As first settled")
    assert "Replay of round 2" in page
    assert "prial of sixes beats run 9-8-7" in corrected
    assert "PAY £10.00" in corrected
    assert "paid £20.00 to seat 1 Test Dealer Test Boss" in corrected
    assert "TAKE £10.00" in first


def test_a_note_appears_literally(evening, visit):
    boss = visit("boss")
    for path in ("/rounds/3", "/exceptions", "/shifts/1"):
        assert "Zoë £ ♠ S&amp;P &lt;b&gt;" in boss.get(path).text


def test_csv_keeps_text_as_text_and_numbers_as_numbers(evening, visit):
    boss = visit("boss")
    notes = [row["What happened"] for row in spreadsheet(boss.get("/shifts/1/exceptions.csv"))]
    assert notes[0].startswith("'=1+1")
    assert notes[1].endswith("Zoë £ ♠ S&P <b>")
    hands = spreadsheet(boss.get("/rounds?number=1&format=csv"))
    assert [hand["Net"] for hand in hands] == ["75.63", "-75.63"]


def tables_on(html):
    def cells(row):
        found = re.findall(r"<t[hd][ >].*?</t[hd]>", row, re.S)
        return [unescape(re.sub("<.*?>", "", cell)) for cell in found]

    tables = re.findall("<table>.*?</table>", html, re.S)
    return [[*map(cells, re.findall("<tr.*?</tr>", table, re.S))] for table in tables]


def is_shown_as(formats, value, text):
    """A page writes a time, a day or a number as its locale does."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d( .*)?", value):
        return text == (formats.moment if " " in value else formats.day)(value)
    if not value and text in ("shift open", "awaiting drop"):
        return True
    return value.removeprefix("'") in (text, re.sub("[£+,%–]", "", text))


@pytest.mark.parametrize(
    "path",
    [
        *("/shifts", "/slips", "/rounds", "/rounds?table=2", "/exceptions", "/dealers"),
        *("/staff", "/tables", "/shifts/1", "/shifts/accounting", "/gaming-day", "/integrity"),
    ],
)
def test_each_csv_has_the_rows_and_figures_of_its_page(evening, visit, path):
    evening.slip("fill", 500)
    evening.finish_shift(explanation="looked into")
    evening.amend("closer", FLOAT + 500, dealer=None, absent="went home")
    reader = visit("admin" if path == "/tables" else "regulator")
    html = reader.get(path).text
    links = re.findall(r'href="([^"]*)"[^>]*>(?:Download |Rounds )?CSV<', html)
    assert links
    # The summary is the two sides of the reconciliation and the figures above them, in one list.
    for link in (link for link in links if "summary" not in link):
        rows = spreadsheet(reader.get(unescape(link)))
        (shown,) = (lines for header, *lines in tables_on(html) if header == list(rows[0]))
        for row, line in zip(rows, shown, strict=True):
            for value, text in zip(row.values(), line, strict=True):
                assert is_shown_as(evening.casino.formats, value, text), (link, value, text)


def test_the_rounds_page_offers_its_hands_too(evening, visit):
    boss = visit("boss")
    link = re.search(r'href="([^"]*)"[^>]*>Hands CSV<', boss.get("/rounds?table=2").text)[1]
    assert unescape(link) == "/rounds?table=2&format=csv"
    assert [hand["Seat"] for hand in spreadsheet(boss.get(unescape(link)))] == ["1", "2"]


def test_dealer_statistics_count_pace_fouls_voids_and_corrections(evening, visit):
    evening.clock.advance(minutes=4)
    evening.lock({1: 100})
    evening.settle({0: BANK, 1: "7s 5d 2c / As Ac / Ad"}, confirmed_fouls=(1,))
    dealer, _ = spreadsheet(visit("boss").get("/dealers?format=csv"))
    assert list(dealer.values()) == ["Test Dealer", "3", "4", "30", "1", "1", "1", "0"]


def test_the_floor_shows_each_table_and_its_pots(evening, visit):
    page = visit("boss").read("/floor")
    assert "Dealer Test Dealer Rounds 2 at 45 an hour Amount bet £161.26 Result -£10.00" in page
    assert "Rolled over: pot £2.00" in page
    assert "Needs attention" not in visit("boss").get("/floor").text


def test_the_floor_calls_for_what_needs_attention(floor, visit):
    floor.open_table(max_bet=100_000)
    floor.play({0: BANK, 1: WINNER}, bet=100_000)
    for _ in range(3):
        floor.lock({1: 100})
        floor.void()
    floor.lock({1: 100})
    floor.open_table(dealer=None)
    floor.close_shift(2, tray=FLOAT - 20_000)
    floor.count_drop(0, shift=2)
    floor.clock.advance(hours=11)
    page = visit("boss").read("/floor")
    for call in (
        "Round 5 has been open for 660 minutes",
        "Large win: seat 1 won £1,000.00 in round 1",
        "3 of the last 5 rounds were voided",
        "The gaming day of 6 Mar 2026 is over",
        "Shift 2 is awaiting sign-off, with a variance of -£200.00",
    ):
        assert call in page
