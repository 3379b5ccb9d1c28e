"""The tests keep their promised risk. It is set high here, so that a breach would show."""

import numpy as np
import pytest

from dealer_assist.audit.edge.evidence import Band, Watch, count_gains, mean_gains, share
from dealer_assist.audit.edge.findings import RISK_SHARES, runs_of

RISK, RUNS = 0.2, 200
COIN = np.array([[0.7, 0.3]])


def margins(sizes, bets, risk):
    return Band(risk).margins(sizes, bets)


def alarm_of(gains, risk):
    watch = Watch(risk)
    watch.add(gains, np.arange(gains.shape[1]), 0, 1)
    return watch.alarm


def count_alarm(least, most, laws, law, risk):
    return alarm_of(count_gains(least, most, laws, law), risk)


def test_the_risk_handed_out_never_passes_the_whole():
    assert sum(RISK_SHARES.values()) == pytest.approx(1)
    assert 0.999 < sum(map(share, range(100_000))) < 1


def test_the_band_holds_over_the_whole_path_where_a_pointwise_one_does_not():
    random, escapes, pointwise = np.random.default_rng(1), 0, 0
    for _ in range(RUNS):
        bets = np.ceil(random.lognormal(2, 1, 1_000))
        results = bets * random.choice([1, -1], len(bets), p=[0.525, 0.475])
        off = abs((results - 0.05 * bets).cumsum())
        escapes += (off > margins(abs(results), bets, RISK)).any()
        pointwise += (off > 1.282 * np.sqrt((bets**2).cumsum())).any()
    assert escapes < RISK * RUNS < pointwise / 3


def test_the_band_allows_for_seats_that_win_and_lose_together():
    bets = np.full(20_000, 7.0)
    together, apart = (margins(np.full(len(bets), size), bets, 0.01)[-1] for size in (7, 7**0.5))
    assert together / apart == pytest.approx(7**0.5, rel=0.05)
    assert together == pytest.approx(Band(0.01).long_run_margin(bets @ bets), rel=0.03)


def test_a_later_round_never_changes_the_band_so_far():
    bets = np.array([5.0, 10, 5, 5_000_000])
    assert margins(bets, bets, 0.01)[:3].tolist() == margins(bets[:3], bets[:3], 0.01).tolist()


def test_fair_counts_and_means_raise_fewer_alarms_than_the_risk():
    random, law = np.random.default_rng(2), np.zeros(1_000, int)
    tosses = (random.random((RUNS, len(law))) < 0.3).astype(int)
    assert sum(bool(count_alarm(each, each, COIN, law, RISK)) for each in tosses) < RISK * RUNS
    signs = 2.0 * tosses - 1
    alarms = [alarm_of(mean_gains(each, each, -0.4, 1), RISK) for each in signs]
    assert sum(map(bool, alarms)) < RISK * RUNS


def test_a_long_honest_past_does_not_hide_a_late_start():
    tosses = (np.random.default_rng(3).random(20_100) < 0.3).astype(int)
    tosses[20_000:] = 0
    alarm = count_alarm(tosses, tosses, COIN, np.zeros(len(tosses), int), 1e-4)
    assert 19_950 < alarm.first <= 20_000 < alarm.raised_in < alarm.last == 20_099
    assert alarm.rounds == alarm.expected == 20_100 - alarm.first


def test_what_nobody_saw_is_taken_at_its_most_innocent():
    none, law = np.zeros(200, int), np.zeros(200, int)
    assert count_alarm(none, none, COIN, law, 0.01)
    assert not count_alarm(none, none + 1, COIN, law, 0.01)


def test_rounds_are_listed_in_runs():
    assert runs_of([3, 4, 5, 9, 11, 12]) == [(3, 5), (9, 9), (11, 12)]
