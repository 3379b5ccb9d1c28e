import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, FLOAT, LOSER, count_of, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres


def test_the_counted_win_reconciles_with_the_ledger_once_the_drop_is_counted(table):
    table.play({0: BANK, 1: LOSER}, bet=2599)
    table.slip("fill", 50_000)
    table.slip("credit", 20_000)
    table.close_shift(tray=FLOAT + 2599 + 50_000 - 20_000 - 10_000)
    shift = table.shift()
    assert (shift.stage, shift.counted_win, shift.variance) == ("awaiting drop", None, None)
    with refused("conflict", "awaiting drop"):
        table.do(shifts.sign_off_shift, shifts.SignOffShift(1, 0), "boss")
    table.count_drop(10_000)
    shift = table.shift()
    assert (shift.counted_win, shift.variance, shift.hold) == (2599, 0, 0.2599)


def test_an_empty_shift_closes_like_any_other(table):
    table.close_shift()
    table.count_drop(0)
    table.sign_off()
    assert (table.shift().stage, table.shift().counted_win, table.shift().hold) == (
        "signed off",
        0,
        None,
    )


def test_a_variance_over_the_threshold_needs_an_explanation(table):
    table.close_shift(tray=FLOAT - 10_001)
    table.count_drop(0)
    with refused("explanation-needed", "-£100.01"):
        table.sign_off()
    table.count_drop(1, reason="a penny was stuck in the box")
    with refused("conflict", "figures have changed"):
        table.do(shifts.sign_off_shift, shifts.SignOffShift(1, -10_001, "why"), "boss")
    table.sign_off()
    with refused("conflict", "signed off"):
        table.count_drop(500, reason="too late")


def test_a_recount_needs_a_reason(table):
    with refused("conflict", "still open"):
        table.count_drop(0)
    table.close_shift()
    table.count_drop(500)
    with refused("bad-text", "recount"):
        table.count_drop(600)


def test_an_opener_is_compared_with_the_last_closer(table):
    table.close_shift()
    short = shifts.OpenShift(1, count_of(FLOAT - 500), "dealer")
    with refused("explanation-needed", "£9,995.00 but the last closer was £10,000.00"):
        table.do(shifts.open_shift, short, "boss")
    explained = shifts.OpenShift(1, short.opener, "dealer", "a cracked chip went to the cage")
    assert table.do(shifts.open_shift, explained, "boss").data.last_closer == FLOAT


@pytest.mark.parametrize("witness", ["boss", "cage"])
def test_a_count_is_signed_by_a_dealer_as_well(floor, witness):
    with refused("wrong-role"):
        floor.do(
            shifts.open_shift, shifts.OpenShift(floor.add_table(), count_of(0), witness), "boss"
        )


def test_slips_are_numbered_without_gaps_over_tables_refusals_and_voids(table):
    table.open_table(dealer="dealer2")
    first = table.slip("fill", 100)
    with refused("bad-amount"):
        table.slip("fill", 0)
    table.do(record_event, ev.SlipVoided(1, first, "wrong table", "cage", "dealer"), "boss")
    assert (first, table.slip("credit", 100, shift=2, signers=())) == (1, 2)
    assert [(slip.status, table.shift().slip_total("fill")) for slip in table.shift().slips] == [
        ("void", 0)
    ]


def test_a_slip_counts_only_with_three_signatures_and_holds_up_the_close(table):
    slip = table.slip("fill", 5000, signers=("cage",))
    for signer, code in (
        ("cage2", "conflict"),
        ("dealer2", "wrong-dealer"),
        ("boss2", "forbidden"),
    ):
        with refused(code):
            table.do(record_event, ev.SlipSigned(1, slip), signer)
    assert table.shift().slip_total("fill") == 0
    with refused("conflict", "fill 1 lacks a signature"):
        table.close_shift()
    with refused("signature-needed"):
        table.do(record_event, ev.SlipVoided(1, slip, "changed my mind"), "boss")
    table.do(record_event, ev.SlipSigned(1, slip), "dealer")
    assert table.shift().slip_total("fill") == 5000


def test_nobody_both_signs_a_shifts_slip_and_counts_its_drop(table):
    slip = table.slip("fill", 5000)
    table.close_shift()
    with refused("forbidden", "signed a slip"):
        table.do(shifts.count_drop, shifts.CountDrop(1, count_of(0)), "cage")
    with refused("forbidden"):
        table.do(shifts.count_drop, shifts.CountDrop(1, count_of(0)), "boss")
    table.count_drop(0)
    with refused("conflict", "its slips stand"):
        table.do(record_event, ev.SlipVoided(1, slip, "to hide it", "cage", "dealer"), "boss")


def test_a_complete_slip_is_voided_only_by_all_three(table):
    slip = table.slip("fill", 5000)
    with refused("signature-needed", "dealer"):
        table.do(record_event, ev.SlipVoided(1, slip, "never came", "cage"), "boss")


def test_the_closer_is_signed_by_the_tables_own_dealer(table):
    with refused("wrong-dealer"):
        table.do(record_event, ev.ShiftClosed(1, 1, count_of(FLOAT), "dealer2"), "boss")
