"""An entry is judged by the controls in force when it was written, and those only move forward."""

import json

import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.event_rules import CONTROLS
from dealer_assist.floor.unit_of_work import record_event
from tests.support.evidence import Bundle, blamed
from tests.support.floor import BANK, LOSER, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres


@pytest.fixture
def bundle(floor, tmp_path):
    """Its correction raises a bet past the banker's cover, which version 1 did not check."""
    floor.open_table(bank="player")
    floor.play({0: BANK, 1: LOSER}, bet=1000, banker_seat=2, cover=2000)
    floor.correct(1, {0: BANK, 1: LOSER}, bets={1: 2000})
    bundle = Bundle(floor.casino, tmp_path / "bundle")
    bundle.change(bundle.find("bets-locked"), "data.banker.cover", 1999)
    bundle.sign()
    return bundle


def test_a_new_casino_starts_under_the_latest_controls(bundle):
    assert json.loads(bundle.lines[1])["data"] == {"version": CONTROLS}
    assert blamed(bundle.verify()) == [("bank-short", bundle.find("round-corrected"))]


def test_an_entry_from_before_a_control_is_not_judged_by_it(bundle):
    del bundle.lines[bundle.find("controls-changed")]
    bundle.renumber()
    bundle.change(bundle.find("round-corrected"), "data.corrects", bundle.find("round-settled"))
    bundle.sign()
    assert bundle.verify().sound


def test_nobody_can_go_back_to_the_looser_controls(bundle):
    at = bundle.find("round-corrected")
    bundle.lines.insert(at, bundle.lines[1])
    bundle.change(at, "data.version", 1)
    bundle.renumber()
    bundle.sign()
    assert blamed(bundle.verify()) == [("conflict", at), ("bank-short", at + 1)]


@pytest.mark.parametrize(
    ("version", "words"), [(CONTROLS, "only move forward"), (CONTROLS + 1, "a later release")]
)
def test_the_gate_refuses_controls_that_are_not_the_next_known(floor, version, words):
    with refused("conflict", words):
        floor.do(record_event, ev.ControlsChanged(version), "system")


def test_the_first_controls_admit_no_amendment_and_no_absent_signer(floor, tmp_path):
    floor.open_table()
    floor.amend("opener", 500)
    floor.do(record_event, ev.ShiftClosed(1, 1, ev.Count(), "", "went home"), "boss")
    bundle = Bundle(floor.casino, tmp_path / "bundle")
    del bundle.lines[bundle.find("controls-changed")]
    bundle.renumber()
    bundle.sign()
    types = ("count-amended", "shift-closed")
    assert blamed(bundle.verify()) == [("conflict", bundle.find(each)) for each in types]
