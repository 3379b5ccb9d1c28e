import pytest
from msgspec.structs import replace

from dealer_assist.floor import events as ev
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import FLOAT, count_of, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres

SHORT = 20_000


def explain(floor, words, actor="boss2"):
    floor.do(shifts.amend_explanation, shifts.AmendExplanation(1, words, "wrong seat"), actor)


@pytest.mark.parametrize(
    ("figure", "was", "now", "details"),
    [
        ("opener", FLOAT, FLOAT - SHORT, {}),
        ("closer", FLOAT + 30_000 - SHORT, FLOAT + 30_000, {}),
        ("drop", 0, SHORT, {"actor": "cage2"}),
        ("fill", 30_000, 30_000 - SHORT, {"slip": 1}),
        ("credit", 0, SHORT, {}),
    ],
)
def test_an_amendment_reopens_the_sign_off_and_keeps_the_signed_version(
    table, figure, was, now, details
):
    table.slip("fill", 30_000)
    table.finish_shift(FLOAT + 30_000 - SHORT, explanation="unexplained")
    event = table.amend(figure, now, **details).data
    assert (event.was.total, event.now.total, event.reason) == (was, now, "miscounted")
    assert (table.shift().stage, table.shift().variance) == ("awaiting sign-off", 0)
    table.sign_off()
    (signed,) = table.shift().earlier_versions.values()
    assert (signed.variance, signed.sign_off.explanation) == (-SHORT, "unexplained")
    assert table.shift().stage == "signed off"


def test_an_opener_and_a_slip_are_amended_while_the_shift_is_open(table):
    table.amend("opener", FLOAT + 500)
    table.amend("fill", 700, slip=table.slip("fill", 7000))
    table.finish_shift(FLOAT + 1200)
    assert (table.shift().variance, table.shift().earlier_versions) == (0, {})


def test_a_slip_is_voided_and_restored_after_the_close(table):
    slip = table.slip("fill", 5000)
    table.finish_shift()
    table.amend("fill", 0, slip=slip)
    assert (table.shift().slip(slip).status, table.shift().variance) == ("void", 0)
    with refused("conflict", "changes nothing"):
        table.amend("fill", 0, slip=slip)
    table.amend("fill", 5000, slip=slip)
    assert (table.shift().slip(slip).status, table.shift().variance) == ("complete", -5000)


def test_a_missed_slip_takes_the_next_number_in_the_series(table):
    table.slip("fill", 100)
    with refused("conflict", "order the credit as usual"):
        table.amend("credit", 100)
    table.close_shift()
    assert table.amend("credit", 100).data.slip == 2
    assert table.slip("fill", 100, table.open_shift()) == 3


def test_the_next_opener_is_compared_with_the_amended_closer(table):
    table.close_shift(tray=FLOAT - 500)
    table.amend("closer", FLOAT)
    with refused("explanation-needed", "last closer was £10,000.00"):
        table.do(shifts.open_shift, shifts.OpenShift(1, count_of(FLOAT - 500), "dealer"), "boss")
    assert table.shift(table.open_shift()).opener_difference == 0


def test_an_opener_already_counted_is_compared_again(table):
    table.close_shift()
    table.open_table(dealer=None)
    following = table.open_shift()
    assert table.amend("closer", FLOAT + 500).data.compared_with == FLOAT
    assert [table.shift(number).opener_difference for number in (2, following)] == [0, -500]
    table.amend("opener", FLOAT + 500, following)
    assert table.shift(following).opener_difference == 0


def test_an_amendment_needs_the_signatures_of_the_original_and_a_reason(table):
    table.slip("fill", 5000)
    table.finish_shift()
    for figure, details, code in (
        ("opener", {"dealer": None}, "signature-needed"),
        ("closer", {"dealer": "boss2"}, "wrong-role"),
        ("closer", {"cage": "cage"}, "wrong-role"),
        ("closer", {"actor": "cage"}, "forbidden"),
        ("closer", {"reason": " "}, "bad-text"),
        ("closer", {"slip": 1}, "conflict"),
        ("drop", {}, "forbidden"),
        ("drop", {"actor": "cage"}, "forbidden"),
        ("fill", {"slip": 1, "cage": None}, "signature-needed"),
        ("fill", {"slip": 1, "dealer": None}, "signature-needed"),
        ("fill", {"slip": 1, "cage": "cage2"}, "forbidden"),
        ("credit", {"slip": 1}, "conflict"),
        ("fill", {"slip": 9}, "not-found"),
    ):
        with refused(code):
            table.amend(figure, 100, **details)
    assert table.shift().stage == "signed off"


def test_only_what_has_been_counted_is_amended(table):
    with refused("conflict", "no closer yet"):
        table.amend("closer", 100)
    with refused("conflict", "void it and order another"):
        table.amend("fill", 100, slip=table.slip("fill", 5000, signers=()))


def test_an_amendment_cannot_misstate_what_it_replaces(table):
    table.close_shift()
    table.open_shift()
    true = ev.CountAmended(
        1, "closer", count_of(FLOAT), count_of(5), "why", compared_with=FLOAT, dealer="dealer"
    )
    for change in ({"was": count_of(6)}, {"compared_with": 5}):
        with refused("conflict"):
            table.do(record_event, replace(true, **change), "boss")
    assert table.do(record_event, true, "boss").data == true


def test_whoever_amends_an_explanation_signs_for_it(table):
    with refused("conflict", "explain it at the sign-off"):
        explain(table, "seat 4")
    table.finish_shift(FLOAT - SHORT, explanation="seat 3")
    with refused("bad-text"):
        explain(table, "")
    explain(table, "seat 4")
    (earlier,), signed = table.shift().earlier_versions.values(), table.shift().sign_off
    assert (earlier.sign_off.by, earlier.sign_off.explanation) == ("boss", "seat 3")
    assert (signed.by, signed.explanation) == ("boss2", "seat 4")
