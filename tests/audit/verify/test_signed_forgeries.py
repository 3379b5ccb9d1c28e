"""A wrong entry is caught by replay, though the casino's real key signed it."""

import json
import random

import pytest

from dealer_assist.canonical import digest_of
from tests.support.evidence import blamed
from tests.support.floor import BANK

SEAT = "data.settlement.seats.0"


@pytest.mark.parametrize(
    ("type_", "round_", "path", "value", "code"),
    [
        ("round-settled", 1, f"{SEAT}.net", 2000, "wrong-settlement"),
        ("round-settled", 1, f"{SEAT}.outcome", "lose", "wrong-settlement"),
        ("round-settled", 1, f"{SEAT}.bet", 2000, "wrong-settlement"),
        ("round-settled", 1, "data.settlement.bank", "Kh Js 8d / Qd 7h / 9c", "wrong-settlement"),
        ("round-settled", 1, "data.settlement.banker_seat", 7, "wrong-settlement"),
        ("round-settled", 1, f"{SEAT}.cards", BANK, "duplicate-card"),
        ("round-settled", 1, "actor", "dealer2", "not-your-table"),
        ("round-settled", 1, "approver", "boss", "bad-approver"),
        ("round-settled", 1, "time", "2026-03-06T18:00:00.000Z", "bad-time"),
        ("round-settled", 1, "time", "2026-03-06 19:00", "bad-time"),
        ("round-settled", 5, "data.settlement.pots.carry_in.pot", 0, "wrong-settlement"),
        ("round-settled", 5, "data.settlement.pots.carry_out.pot", 1, "wrong-settlement"),
        ("round-voided", 3, "approver", ..., "approval-needed"),
        ("round-voided", 3, "approver", "cage", "bad-approver"),
        ("round-corrected", 2, "data.moved.0.amount", 5000, "wrong-correction"),
        ("round-corrected", 2, "data.now.seats.0.net", 5000, "wrong-correction"),
        ("round-corrected", 2, "data.was.seats.0.net", 0, "wrong-correction"),
        ("round-corrected", 2, "data.corrects", 0, "wrong-correction"),
        ("chips-adjusted", 2, "data.round", 3, "not-found"),
        ("shift-signed-off", None, "data.expected_win", 0, "conflict"),
        ("shift-opened", None, "data.gaming_day", "2026-03-01", "bad-time"),
    ],
)
def test_a_wrong_entry_signed_with_the_real_key_is_one_fault(
    bundle, type_, round_, path, value, code
):
    index = bundle.find(type_, **{"round": round_} if round_ else {})
    bundle.change(index, path, value)
    bundle.sign()
    assert blamed(bundle.verify()) == [(code, index)]


def test_a_wrong_payout_is_told_in_money(bundle):
    bundle.change(bundle.find("round-settled"), f"{SEAT}.net", 2000)
    assert bundle.verify().faults[0].message == (
        "round-settled should have been refused: "
        "round 1: seat 1 is recorded as win +£20.00, and the cards give win +£10.00"
    )


def test_a_card_that_the_shoe_has_run_out_of_is_caught_across_rounds(bundle):
    cards = "Ah Ah Ah / 3h 3d 5s / 2c 7d"
    for round_ in (4, 5):
        bundle.change(index := bundle.find("round-settled", round=round_), f"{SEAT}.cards", cards)
    bundle.sign()
    assert blamed(bundle.verify()) == [("duplicate-card", index)]


def test_a_payout_raised_together_with_its_bet_is_caught(bundle):
    index = bundle.find("round-settled", round=1)
    bundle.change(index, f"{SEAT}.bet", 2000)
    bundle.change(index, f"{SEAT}.net", 2000)
    bundle.sign()
    assert blamed(bundle.verify()) == [("wrong-settlement", index)]


def test_an_invented_carry_is_caught_though_the_round_adds_up(bundle):
    index = bundle.find("round-settled", round=5)
    pots = json.loads(bundle.lines[index])["data"]["settlement"]["pots"]
    for carry in ("carry_in", "carry_out"):
        bundle.change(index, f"data.settlement.pots.{carry}.pot", pots[carry]["pot"] + 100)
    bundle.sign()
    assert ("wrong-settlement", index) in blamed(bundle.verify())


def test_a_round_settled_by_other_rules_than_its_tables_is_caught(bundle):
    settled = json.loads(bundle.lines[bundle.find("round-settled", round=1)])
    adopted = bundle.find("rules-adopted", digest=settled["data"]["settlement"]["rules"])
    bundle.lines.insert(adopted, bundle.lines[adopted])
    bundle.change(adopted, "data.rules.bank_rounds_running", 9)
    digest = digest_of(json.loads(bundle.lines[adopted])["data"]["rules"])
    bundle.change(adopted, "data.digest", digest)
    bundle.renumber()
    bundle.change(index := bundle.find("round-settled", round=1), "data.settlement.rules", digest)
    bundle.sign()
    assert ("wrong-settlement", index) in blamed(bundle.verify())


def test_a_burned_card_that_is_then_dealt_is_caught(bundle):
    burn = bundle.find("round-settled", round=1)
    bundle.lines.insert(burn, bundle.lines[burn])
    bundle.change(burn, "type", "card-burned")
    bundle.change(burn, "data", {"table": 1, "card": "6s"})
    bundle.change(burn, "approver", "boss")
    bundle.renumber()
    bundle.sign()
    assert ("duplicate-card", burn + 1) in blamed(bundle.verify())


def test_a_round_that_never_ended_is_caught(bundle):
    index = bundle.find("round-settled", round=5)
    del bundle.lines[index]
    bundle.renumber()
    bundle.sign()
    assert blamed(bundle.verify()) == [("round-open", index)]


def test_a_broken_house_way_is_one_fault_and_all_its_rounds_another(bundle):
    index = bundle.find("rules-adopted")
    old = json.loads(bundle.lines[index])["data"]["digest"]
    bundle.change(index, "data.rules.house_way.0", {})
    new = digest_of(json.loads(bundle.lines[index])["data"]["rules"])
    bundle.lines = [line.replace(old.encode(), new.encode()) for line in bundle.lines]
    bundle.sign()
    first, *rest = blamed(bundle.verify())
    assert first == ("bad-rules", index)
    assert rest == [("absurd", bundle.find("round-settled"))]


def test_bytes_that_are_not_canonical_are_a_fault_though_signed(bundle):
    bundle.lines[5] = bundle.lines[5].replace(b'"format":1', b'"format": 1')
    bundle.sign()
    assert blamed(bundle.verify()) == [("not-canonical", 5)]


@pytest.mark.parametrize("line", [b"", b"\xff", b"[" * 100_000, b'{"type":"x"}', b'{"a":' * 9999])
def test_a_signed_line_that_is_no_entry_is_named(bundle, line):
    bundle.lines[-1] = line
    bundle.sign()
    assert blamed(bundle.verify()) == [("unreadable", len(bundle.lines) - 1)]


def fields_of(value, path=""):
    if isinstance(value, dict | list) and not path.endswith("house_way"):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from fields_of(value[key], f"{path}.{key}")
    yield path[1:], value


@pytest.mark.slow
def test_absurd_values_signed_with_the_real_key_never_raise(bundle):
    absurd = {int: [-1, 0, 9, 2**53 - 1], str: ["", "\x1b[2J", "Jk / /", "../x"], list: [[]]}
    chance, sound = random.Random(6), list(bundle.lines)
    changes = [
        (index, path, wrong)
        for index, line in enumerate(sound)
        for path, value in fields_of(json.loads(line))
        for wrong in absurd.get(type(value), ())
    ]
    founding = [change for change in changes if change[0] == 0]
    for change in founding + chance.sample(changes, 250):
        bundle.lines = list(sound)
        bundle.change(*change)
        bundle.sign()
        findings = bundle.verify()
        assert findings.entries == len(sound)
        assert "\x1b" not in "".join([findings.casino, *(each.message for each in findings.faults)])


@pytest.mark.parametrize(
    "time",
    [
        *("2026-02-30T19:00:00.000Z", "2026-03-06T24:00:00.000Z", "2026-03-06T23:59:60.000Z"),
        *("2026-03-06T23:00:00.000+00:00", "2026-03-06T23:00:00.000000Z", "2026-03-06T23:00:00Z"),
        *("2026-03-06T23:00:00.000Z\n", "２026-03-06T23:00:00.000Z"),
    ],
)
def test_only_a_real_time_at_the_fixed_width_is_a_time(bundle, time):
    bundle.change(len(bundle.lines) - 1, "time", time)
    bundle.sign()
    assert [fault.message for fault in bundle.verify().faults] == [f"{time!r} is not a time"]


@pytest.mark.parametrize(
    ("bank", "is_sound"),
    [
        ("9c Qd Kh / 8d Js / 7h", False),
        ("{0[2]} {0[0]} {0[1]} / {1[1]} {1[0]} / {2[0]}", True),
        ("{0[0]} {0[1]} {1[1]} / {1[0]} {0[2]} / {2[0]}", False),
    ],
)
def test_the_houses_hands_may_lie_in_any_order_but_must_be_the_house_ways(bundle, bank, is_sound):
    index = bundle.find("round-settled", round=1)
    recorded = json.loads(bundle.lines[index])["data"]["settlement"]["bank"]
    hands = [hand.split() for hand in recorded.split("/")]
    bundle.change(index, "data.settlement.bank", bank.format(*hands))
    bundle.sign()
    assert blamed(bundle.verify()) == ([] if is_sound else [("wrong-settlement", index)])


def test_a_forged_second_hiring_does_not_replace_the_first(bundle):
    hired = bundle.find("staff-added", role="dealer")
    # A correction names an earlier entry by its index, which the insertion would shift.
    del bundle.lines[bundle.find("round-corrected") :]
    bundle.lines.insert(hired + 1, bundle.lines[hired])
    bundle.change(hired + 1, "data.role", "regulator")
    bundle.renumber()
    bundle.sign()
    assert [fault.entry for fault in bundle.verify().faults] == [hired + 1]
