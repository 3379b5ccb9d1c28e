import re
from fractions import Fraction
from math import comb

import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.staff import dealer_comparison
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting import exceptions_report
from dealer_assist.web import lists
from tests.support.client import spreadsheet
from tests.support.floor import BANK, FLOAT, LOSER, WINNER, refused
from tests.support.pdf import pdf_text
from tests.support.verify import assert_verifies


@pytest.fixture
def evening(floor):
    """Round 1 is dealt by dealer and corrected by dealer2 and boss2. Rounds 2 and 3 are void."""
    floor.add_manager()
    floor.open_table()
    floor.play({0: BANK, 1: LOSER})
    floor.do(record_event, ev.TableHandedOver(1, "dealer2"))
    floor.correct(1, {0: BANK, 1: WINNER}, reason="Zoë <b>", approver="boss2")
    floor.lock({1: 500})
    floor.void()
    floor.lock({1: 700}, floor.open_table())
    floor.void(table=2)
    return floor


def rounds_listed(visitor, query):
    rows = spreadsheet(visitor.get(f"/exceptions?format=csv&{query}"))
    return [int(row["Round"]) for row in rows if row["Round"]]


def review_form(visitor, query):
    """The page's first form is its filter."""
    form = visitor.open_form(f"/exceptions?{query}")
    form.html = "<main" + form.html.partition("Sign a review")[2]
    return form


def test_exceptions_are_filtered_by_dealer_table_and_approver(evening, visit):
    expected = {
        "": [3, 2, 1],
        "table=2": [3],
        "dealer=dealer": [3, 1],
        "dealer=Dealer2": [2, 1],
        "approver=boss2": [1],
        "approver=boss&table=1&kind=void": [2],
        "dealer=nobody": [],
    }
    reader = visit("regulator")
    assert {query: rounds_listed(reader, query) for query in expected} == expected
    assert "is not one of yes, no" in reader.get("/exceptions?reviewed=maybe").text
    assert "Sign a review" not in reader.read("/exceptions")


def test_a_mark_covers_what_was_shown_and_nothing_since(evening, visit, monkeypatch):
    monkeypatch.setattr(lists, "PAGE_SIZE", 1)
    manager = visit("manager")
    form = review_form(manager, "kind=void")
    evening.lock({1: 100})
    evening.void()
    form.send(note="Seen on tape")
    size = evening.size()
    form.send(note="Seen on tape")
    assert evening.size() == size
    assert rounds_listed(manager, "reviewed=yes") == [3]
    assert rounds_listed(manager, "reviewed=no") == [4, 2, 1]
    assert_verifies(evening.casino)


def test_nobody_reviews_their_own_part(evening, visit):
    boss = visit("boss")
    review_form(boss, "table=1").send()
    assert rounds_listed(boss, "reviewed=yes") == [1]
    assert boss.read("/exceptions?kind=void").count("needs someone else") == 2
    assert "Nothing on this page is yours to review" in boss.read("/exceptions?kind=void")
    evening.lock({1: 100})
    void = evening.void().index
    for entries, code in (((void,), "forbidden"), ((void + 1,), "not-found"), ((), "bad-request")):
        with refused(code):
            evening.do(record_event, ev.ExceptionsReviewed(entries), "boss")
    with refused("forbidden"):
        evening.do(record_event, ev.ExceptionsReviewed((void,)), "regulator")
    assert boss.submit("/exceptions", entries="1 x").status_code == 422


def test_a_review_is_withdrawn_only_by_its_signer(evening, visit):
    manager = visit("manager")
    page = review_form(manager, "kind=void").send()
    review = re.search(r'name="review">\s*<option value="(\d+)"', page.html)[1]
    assert visit("boss2").submit("/exceptions", review=review, reason="no").status_code == 403
    assert manager.submit("/exceptions", review=review, reason="wrong page").status_code == 302
    assert rounds_listed(manager, "reviewed=yes") == []
    assert f"review {review} was withdrawn; wrong page" in manager.read("/exceptions")
    assert_verifies(evening.casino)


def test_the_pdf_has_its_filter_and_its_reviews(evening, visit, monkeypatch):
    manager = visit("manager")
    review_form(manager, "approver=boss2").send(note="Tape <i>agrees")
    text = pdf_text(manager.get("/exceptions?format=pdf&dealer=dealer2").data)
    for words in ("dealer: Test Dealer2", "Zoë <b>", "Tape <i>agrees", "Staff: 1 · Void: 1"):
        assert words in text
    monkeypatch.setattr(exceptions_report, "MOST_IN_A_PDF", 1)
    assert "choose fewer days" in manager.get("/exceptions?format=pdf").text


def test_dealers_share_a_trays_variance_and_a_few_rounds_accuse_nobody(evening, visit):
    evening.finish_shift(tray=FLOAT - 1000 - 20_001, explanation="looked into")
    boss = visit("boss")
    first, second = (list(row.values()) for row in spreadsheet(boss.get("/dealers?csv=money")))
    assert first[1:] == ["10.00", "7.00", "20.00", "0.00", "0.00", "1", "1", "100.00", "0.00"]
    assert second[1:] == ["0.00", "5.00", "0.00", "0.00", "0.00", "1", "1", "100.01", "0.00"]
    rates = spreadsheet(boss.get("/dealers?csv=rates"))
    assert {(row["Voided"], row["Against peers"]) for row in rates} == {("", "too few rounds")}
    assert "looked into" in boss.read("/exceptions?dealer=dealer")


def test_a_dealer_stands_out_only_beyond_luck(floor, visit, monkeypatch):
    monkeypatch.setattr(dealer_comparison, "LEAST_ROUNDS", 3)
    floor.open_table()
    floor.open_table(dealer="dealer2")
    for _ in range(8):
        floor.play({0: BANK, 1: LOSER}, table=2)
    boss, verdicts = visit("boss"), []
    for _ in range(2):
        for _ in range(3):
            floor.lock({1: 100})
            floor.void()
        verdicts.append(
            [row["Against peers"] for row in spreadsheet(boss.get("/dealers?csv=rates"))]
        )
    assert verdicts == [["nothing stands out"] * 2, ["more voids", "nothing stands out"]]


@pytest.mark.parametrize(
    "case", [(0, 5, 0, 9), (3, 100, 4, 900), (12, 300, 40, 3000), (7, 8, 9, 10)]
)
def test_the_chance_is_the_exact_hypergeometric_tail(case):
    own, chances, everyones, total = case
    ways = sum(
        comb(everyones, cases) * comb(total - everyones, chances - cases)
        for cases in range(own, chances + 1)
    )
    exact = Fraction(ways, comb(total, chances))
    assert dealer_comparison.chance_of_so_many(*case) == pytest.approx(float(exact))
