"""A table that plays by the card, and a bank that was set by hand in an outage."""

import pytest

from dealer_assist.audit.edge.scope import audit_casino
from dealer_assist.catalog import card_version, load_games
from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.commands import SettleRound, settle_round
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.reporting.house_edge_content import audit_content, audit_rows
from tests.support.floor import card_entry, refused
from tests.support.postgres import slow_on_postgres
from tests.support.verify import assert_verifies

pytestmark = slow_on_postgres

GREEDY, HOUSE_WAY = "As Ah Ad / 6s 5h / 3d", "As 6s 3d / Ah 5h / Ad"
# It beats the greedy bank, and loses to the house way.
PLAYER = "Kh Qd 9c / Js 8d / 7h"


def enter_late(floor, bank, paid, as_set=True, note="Form 1"):
    number, entry = floor.lock({1: 1000}), card_entry({0: bank, 1: PLAYER})
    late = ev.LateEntry(note, (ev.SeatAmount(1, paid),)) if note else None
    command = SettleRound(1, number, entry, late, as_set)
    return floor.do(settle_round, command, approver="boss").data.settlement


def audited(floor):
    with floor.casino.reading() as repo:
        [game] = audit_casino(floor.casino, repo, RoundFilter(), 0.02).games
    return game


def test_a_late_entry_keeps_the_bank_as_it_was_set_and_the_audit_shows_the_cost(floor):
    floor.open_table()
    settlement = enter_late(floor, GREEDY, 1000)
    assert (settlement.bank, settlement.seats[0].net) == (GREEDY, 1000)
    enter_late(floor, HOUSE_WAY, -1000)
    tallies = audited(floor).tallies
    assert [(each.round, each.gained) for each in tallies.set_by_hand] == [(1, -2000)]
    assert (tallies.wrong_payouts, tallies.paid_otherwise) == ([], 0)
    with floor.casino.reading() as repo:
        rows = list(audit_rows(audit_content(floor.casino, repo, RoundFilter(), 0.02)))
    cells = {(row, column): value for _, _, row, column, value in rows}
    assert cells["Round 1", "As it was set"] == GREEDY
    assert cells["Setting: the bank, by hand in outages", "House result"] == -20
    assert_verifies(floor.casino)


def test_a_correction_keeps_the_setting_and_can_put_it_right(floor):
    floor.open_table()
    enter_late(floor, GREEDY, 1000)
    assert floor.correct(1, {0: GREEDY, 1: PLAYER}, bets={1: 2000}).data.now.bank == GREEDY
    assert floor.correct(1, {0: HOUSE_WAY, 1: PLAYER}).data.now.seats[0].net == -2000
    assert audited(floor).tallies.set_by_hand == []
    assert_verifies(floor.casino)


def test_a_late_entry_that_does_not_say_so_plays_the_house_way(floor):
    floor.open_table()
    assert enter_late(floor, GREEDY, -1000, as_set=False).seats[0].net == -1000


@pytest.mark.parametrize(
    ("bank", "note", "code"),
    [(GREEDY, "", "wrong-settlement"), ("6s 5h 3d / As Ah / Ad", "Form 1", "banker-foul")],
)
def test_only_a_late_entry_keeps_a_setting_and_never_a_foul(floor, bank, note, code):
    floor.open_table()
    with refused(code):
        enter_late(floor, bank, 1000, note=note)


def test_a_table_adopts_the_card_and_is_audited_against_its_count(floor):
    table = load_games()["swedish-brag"]
    card = card_version(table)
    floor.open_table(rules=card.digest)
    bank = floor.play({0: "Kc 9s 8h 6d 4c 2s", 1: PLAYER}).data.settlement.bank
    assert bank == "Kc 4c 2s / 9s 6d / 8h"
    theory = audited(floor).theory
    assert (theory.digest, theory.player, theory.banker) == (card.digest, "card", "card")
    assert_verifies(floor.casino)
