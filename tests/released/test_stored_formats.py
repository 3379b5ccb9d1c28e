"""What an earlier release stored must open and verify in every later one."""

import csv
from decimal import Decimal

import pytest

from tests.released.fixtures import (
    EDGES,
    FINDINGS,
    PLAIN,
    command,
    exported_entries,
    open_site,
    parse_entries,
    pinned,
    resend_changed_requests,
    resend_requests,
    restore,
    settle_open_round,
    sound_findings,
    stored_text,
    unpack,
)
from tests.support.pdf import pdf_text

OPEN_ROUNDS = [{"round": 98, "table": 1, "entry": 507}]
# Entries, rounds settled, rounds voided and corrections.
RECEIPTS = {
    "bragge": (6, 1, 0, 2),
    "burned": (5, 1, 0, 1),
    "corrected": (9, 1, 0, 4),
    "first-origin": (4, 1, 0, 0),
    "into-foul": (5, 1, 0, 1),
    "largest": (7, 1, 0, 2),
    "late": (5, 1, 0, 1),
    "later-shift": (6, 1, 0, 1),
    "open": (3, 0, 0, 0),
    "plain": (4, 1, 0, 0),
    "player-bank": (6, 1, 0, 2),
    "void": (4, 0, 1, 0),
}


def play_in(findings):
    """An upgrade may add entries of its own, which changes the size and root but not these."""
    return tuple(findings[name] for name in ("rounds_settled", "rounds_voided", "corrections"))


def assert_holds_the_released_entries(data, name):
    released = parse_entries(stored_text("bundle/entries.jsonl", name))
    assert exported_entries(data)[: len(released)] == released


@pytest.mark.parametrize("name", FINDINGS)
def test_a_bundle_verifies(name, tmp_path):
    folder = unpack(name, tmp_path)
    assert pinned(sound_findings(folder, folder / "bundle")) == FINDINGS[name]


def test_a_bundle_extends_a_checkpoint_from_before_a_new_key_and_a_gap(edges):
    findings = sound_findings(edges, edges / "bundle", "--since", edges / "earlier.checkpoint")
    assert (findings["checkpoints"], findings["open_rounds"]) == (4, OPEN_ROUNDS)


@pytest.mark.parametrize("currency", ["yen", "dinar", "four-digits"])
def test_a_bundle_in_another_currency_verifies(currency, edges):
    folder = edges / "currencies" / currency
    assert play_in(sound_findings(folder, folder / "bundle")) == (1, 0, 0)


@pytest.mark.parametrize("name", RECEIPTS)
def test_a_receipt_verifies(name, edges):
    findings = sound_findings(edges, edges / "receipts" / f"{name}.json")
    assert (findings["entries"], *play_in(findings)) == RECEIPTS[name]
    assert findings["open_rounds"] == (OPEN_ROUNDS if name == "open" else [])


@pytest.mark.parametrize("name", FINDINGS)
def test_a_backup_is_restored_and_verifies(name, tmp_path):
    folder = unpack(name, tmp_path)
    # The backup's own checkpoint proves that the released entries are still the first ones.
    since = folder / "backup" / "checkpoint"
    findings = sound_findings(folder, "--data", restore(folder), "--since", since)
    assert play_in(findings) == play_in(FINDINGS[name])


def test_a_restored_casino_keeps_its_passwords_and_reports(tmp_path):
    with open_site(restore(unpack(PLAIN, tmp_path))) as site:
        listed = site.get("regulator", "/shifts?format=csv").data.decode("utf-8-sig")
        report = site.get("regulator", "/shifts/1/report.pdf?hands=yes").data
    wins = [Decimal(shift["Expected win"]) for shift in csv.DictReader(listed.splitlines())]
    assert (len(wins), sum(wins)) == (15, Decimal("477.90"))
    assert "Shift report: Table 1, shift 1" in pdf_text(report)


def test_a_live_casino_verifies_and_deals_on_from_its_saved_draft(edges):
    live = edges / "live"
    before = sound_findings(edges, "--data", live)
    assert (play_in(before), before["open_rounds"]) == (play_in(FINDINGS[EDGES]), OPEN_ROUNDS)

    settled = settle_open_round(edges)["data"]
    results = [(seat["cards"], seat["net"]) for seat in settled["settlement"]["seats"]]
    assert results == [("6s 6h 6d / As Ac / Ad", 1000), ("7s 5d 2c / 5h 3c / 4d", -500)]
    # Only the draft knows that the two hands were first entered the other way round.
    assert settled["replaced"] == [
        {"holder": 1, "cards": "7s 5d 2c / 5h 3c / 4d"},
        {"holder": 2, "cards": "6s 6h 6d / As Ac / Ad"},
    ]

    after = sound_findings(edges, "--data", live)
    assert (after["rounds_settled"], after["open_rounds"]) == (before["rounds_settled"] + 1, [])
    assert_holds_the_released_entries(live, EDGES)


def test_a_new_receipt_for_a_released_round_verifies(edges):
    command("receipt", 2, "--data", edges / "live", "--out", edges / "new.json")
    assert play_in(sound_findings(edges, edges / "new.json")) == RECEIPTS["corrected"][1:]


def test_a_request_sent_again_after_an_upgrade_is_answered_and_not_recorded_twice(edges):
    resend_requests(edges)


def test_a_released_request_id_with_other_content_is_refused(edges):
    resend_changed_requests(edges)
