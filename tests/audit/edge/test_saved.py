"""Saved tallies give the audit that the rounds give, and `verify` holds them to it."""

import gzip
from datetime import date

import msgspec
import pytest

from dealer_assist.audit.edge import saved
from dealer_assist.audit.edge.running import RunningTally
from dealer_assist.audit.edge.saved import Period
from dealer_assist.audit.edge.scope import audit_casino, carry_on, rules_of, whole_month
from dealer_assist.audit.verify.edge_tallies import alike
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.floor import events as ev
from dealer_assist.floor.read_tables import rebuild_from_entries
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.floor.schema import edge_tallies
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, LOSER, WINNER

ALL, MARCH = Period(), Period(whole_month("2026-03"))


def rounds_read(floor, period=ALL):
    """By an audit that saves its tally, which must be that of one pass over every round."""
    steps, fresh = [0], RunningTally()
    with floor.casino.reading() as repo:
        rules = rules_of(floor.casino, repo)
        tally = carry_on(floor.casino, repo, period, rules, 1, lambda done, _: steps.append(done))
        fresh.add(saved.rounds_of(repo, period, 0), rules)
    assert alike(tally, fresh)
    return steps[-1]


def play(floor, rounds):
    for _ in range(rounds):
        floor.play({0: BANK, 1: WINNER, 2: LOSER})


@pytest.fixture
def tallied(floor):
    floor.open_table()
    play(floor, 3)
    assert rounds_read(floor) == 3
    return floor


def test_an_audit_reads_only_what_is_new_or_was_open(tallied):
    assert rounds_read(tallied) == 0
    play(tallied, 1)
    tallied.lock({1: 500})
    assert rounds_read(tallied) == 2
    tallied.settle({0: BANK, 1: LOSER})
    assert rounds_read(tallied) == 1
    assert verify_casino(tallied.casino.folder).sound


@pytest.mark.parametrize(("corrected", "read"), [(5, 2), (2, 5)])
def test_a_correction_costs_the_rounds_since_the_tally_before_it(tallied, corrected, read):
    play(tallied, 2)
    rounds_read(tallied)
    tallied.correct(corrected, {0: BANK, 1: LOSER, 2: WINNER})
    assert verify_casino(tallied.casino.folder).sound
    assert rounds_read(tallied) == read
    assert rounds_read(tallied) == 0


def test_a_shift_that_moves_to_another_month_takes_its_rounds_along(tallied):
    assert rounds_read(tallied, MARCH) == 3
    moved = ev.GamingDayAmended(shift=1, was="2026-03-06", now="2026-02-28", reason="Wrong clock")
    tallied.do(record_event, moved, "boss")
    assert (rounds_read(tallied, MARCH), rounds_read(tallied)) == (0, 0)
    assert rounds_read(tallied, Period(whole_month("2026-02"))) == 3


def test_an_edited_tally_is_a_fault_until_it_is_rebuilt(tallied):
    with tallied.casino.reading() as repo:
        tally = saved.latest(repo, ALL, rules_of(tallied.casino, repo))
    (game,) = tally.games.values()
    watch = next(iter(game.watches.figures.values()))
    watch.leaders = bytes(8) + watch.leaders[8:]
    for state in (gzip.compress(msgspec.msgpack.encode(tally)), b"junk"):
        with tallied.casino.database.writing() as connection:
            connection.execute(edge_tallies.update().values(state=state))
        (fault,) = verify_casino(tallied.casino.folder).faults
        assert "read table edge_tallies" in fault.message
    rebuild_from_entries(tallied.casino.database, lambda *_: None)
    assert rounds_read(tallied) == 3
    assert verify_casino(tallied.casino.folder).sound


def test_only_a_whole_month_that_can_have_no_more_play_is_closed(tallied):
    def is_closed(chosen=MARCH.chosen):
        with tallied.casino.reading() as repo:
            return audit_casino(tallied.casino, repo, chosen, 0.02).is_closed_month

    assert not is_closed()
    tallied.clock.advance(days=30)
    play(tallied, 1)
    assert not is_closed()
    tallied.close_shift()
    assert is_closed()
    assert not is_closed(RoundFilter(first_day=date(2026, 3, 2), last_day=date(2026, 3, 31)))
    assert not is_closed(msgspec.structs.replace(MARCH.chosen, table=1))
