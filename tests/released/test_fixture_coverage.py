"""The edge fixture holds all of format 1, so that a change to any part of it is noticed.

The lists are literal because later releases add types and fields that it cannot hold.
"""

import re

import pytest

from tests.released.fixtures import parse_entries, recorded_requests, stored_text

ENTRIES = parse_entries(stored_text("bundle/entries.jsonl"))

NEVER_APPROVED = {
    *("casino-founded", "origin-started", "clock-stepped-back"),
    *("signed-in", "signed-out", "sign-in-failed", "shift-opened", "shift-closed"),
    *("table-handed-over", "table-left", "seat-taken", "seat-left", "bank-declined"),
    *("deck-changed", "carry-shared", "slip-ordered", "slip-signed", "slip-voided"),
    *("drop-counted", "shift-signed-off"),
}
SOMETIMES_APPROVED = {
    *("rules-adopted", "staff-added", "staff-access-changed", "password-changed"),
    *("table-configured", "table-taken", "shoe-shuffled", "card-burned"),
    *("bets-locked", "round-settled"),
}
ALWAYS_APPROVED = {"round-voided", "round-corrected", "chips-adjusted"}

OPTIONAL_FIELDS = {
    "origin-started": ("reason", "previous", "lost"),
    "sign-in-failed": ("locked_until",),
    "table-configured": ("was",),
    "shift-opened": ("last_closer", "note"),
    "shift-opened.opener": ("stacks", "loose"),
    "shift-closed.closer": ("stacks", "loose"),
    "seat-taken": ("player",),
    "card-burned": ("card",),
    "bets-locked": ("banker",),
    "bets-locked.bets": ("fee", "player"),
    "bets-locked.banker": ("player",),
    "round-settled": ("replaced", "late"),
    "round-settled.settlement": ("bank", "banker_seat", "pots"),
    "round-voided": ("note", "cards", "replaced"),
    "round-corrected": ("written_off", "was_written_off"),
    "round-corrected.now": ("bank", "banker_seat", "pots"),
    "slip-ordered.chips": ("stacks", "loose"),
    "slip-voided": ("cage", "dealer"),
    "drop-counted": ("was", "reason"),
    "drop-counted.cash": ("stacks", "loose"),
    "shift-signed-off": ("explanation",),
}
MOST = 1_000_000_000 * 100
VALUES = {
    "staff-added.role": {"dealer", "pit-boss", "cage", "regulator", "admin"},
    "slip-ordered.kind": {"fill", "credit"},
    "table-configured.settings.bank": {"house", "player", "none"},
    "round-voided.cause": {
        *("misdeal", "shoe-fault", "foreign-card", "deck-short", "exposed-card", "other")
    },
    "round-settled.settlement.seats.outcome": {"win", "push", "lose", "foul", "surrender", "draw"},
    "round-settled.settlement.seats.seat": set(range(1, 9)),
    "rules-adopted.rules.player_foul": {"loses", "reset"},
    "rules-adopted.rules.bank_rounds_running": {1, 2, 100},
    "rules-adopted.rules.top_prial": {"2", "6", "7", "A"},
    "rules-adopted.rules.decks": {1, 4, 8},
    "rules-adopted.rules.ace_two_three": {"lowest", "highest"},
    "table-configured.settings.min_bet": {1, MOST},
    "table-configured.settings.fee": {0, 1, MOST},
    "bets-locked.bets.amount": {0, 1, MOST},
    "chips-adjusted.moved.amount": {-MOST, 1, MOST},
    "shift-signed-off.threshold": {0, MOST},
}
LONGEST = {
    "casino-founded.name": 80,
    "staff-added.name": 80,
    "staff-added.username": 32,
    "table-configured.settings.name": 40,
    "rules-adopted.rules.id": 40,
    "rules-adopted.rules.title": 40,
    "seat-taken.player": 32,
    "origin-started.reason": 2000,
    "shift-opened.note": 2000,
    "round-settled.late.note": 2000,
    "round-voided.note": 2000,
    "round-corrected.reason": 2000,
    "chips-adjusted.reason": 2000,
    "slip-voided.reason": 2000,
    "drop-counted.reason": 2000,
    "shift-signed-off.explanation": 2000,
}
RECORDING_API_ACTIONS = (
    *("adjustment", "arrival", "bank-decline", "bets", "burn", "correction", "deck-change"),
    *("departure", "relief", "settlement", "shuffle", "void"),
)
RECORDING_PAGES = (
    *("/deal", "/password", "/shifts/N/close", "/shifts/N/credit", "/shifts/N/drop"),
    *("/shifts/N/fill", "/shifts/N/share-carry", "/shifts/N/sign-off", "/slips/N"),
    *("/slips/N/void", "/staff/new", "/staff/person/N", "/tables/N", "/tables/N/open"),
    "/tables/new",
)


def values_at(path):
    """Every value at an entry type followed by dotted field names. Lists are looked into."""
    type_, *names = path.split(".")
    found = [entry["data"] for entry in ENTRIES if entry["type"] == type_]
    for name in names:
        values = [record[name] for record in found if name in record]
        found = [
            each for value in values for each in (value if isinstance(value, list) else [value])
        ]
    return found


def test_it_has_every_type_of_entry_with_and_without_its_approval():
    approved = {entry["type"] for entry in ENTRIES if "approver" in entry}
    unapproved = {entry["type"] for entry in ENTRIES if "approver" not in entry}
    assert approved == SOMETIMES_APPROVED | ALWAYS_APPROVED
    assert unapproved == SOMETIMES_APPROVED | NEVER_APPROVED


@pytest.mark.parametrize("path", OPTIONAL_FIELDS)
def test_it_has_each_optional_field_both_present_and_absent(path):
    for name in OPTIONAL_FIELDS[path]:
        assert {name in record for record in values_at(path)} == {True, False}, name


@pytest.mark.parametrize("path", VALUES)
def test_it_has_each_choice_and_boundary_value(path):
    assert VALUES[path] <= set(values_at(path))


@pytest.mark.parametrize("path", LONGEST)
def test_it_has_each_text_at_its_longest(path):
    assert max(map(len, values_at(path))) == LONGEST[path]


def test_every_adopted_game_was_played():
    played = set(values_at("round-settled.settlement.rules"))
    assert played == set(values_at("rules-adopted.digest"))


def test_it_has_a_recorded_request_for_every_route_that_takes_a_request_id():
    requests = recorded_requests()
    routes = {re.sub(r"(?<=/person/).*|\d+", "N", request["path"]) for request in requests}
    api = (f"/api/tables/N/{action}" for action in RECORDING_API_ACTIONS)
    assert routes == {*api, *RECORDING_PAGES}
    assert {request["request_id"] for request in requests} <= {e["request"] for e in ENTRIES}
