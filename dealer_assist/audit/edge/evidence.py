"""Tests that stay valid however often they are run on a growing ledger.

Each is a bet against honest play that starts with a capital of 1 and is fair or worse if play is
honest. By Ville's inequality the chance that it ever reaches 1 / risk is at most `risk`.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealer_assist.audit.edge.replay import Ints

Floats = NDArray[np.floating[Any]]

FALSE_ALARMS = 0.01
"""The chance that an audit of honest play ever finds anything, all its tests together."""

_RATES = 2 * 1.5 ** -np.arange(40)
"""The rates at which the band's bets are made, per the first round's total bet."""
_TILTS = (0.1, 0.3, 1.0, 3.0)
_STAKES = (0.04, 0.12, 0.3, 0.6, 0.9)


def share(earlier: int) -> float:
    """The part of a risk that goes to a game, table or person with `earlier` others before it.

    The parts add up to 1 however many follow, so tomorrow's audit never changes today's tests.
    """
    return 6 / ((earlier + 6) * (earlier + 7))


def margins(sizes: Floats, bets: Floats, risk: float) -> Floats:
    """After each round, how far the running result can be from the sum of its expectations.

    `sizes` bound each round's result without its sign, and `bets` are fixed before the cards.
    Nothing is assumed of the hands within a round. For x = rate * result, exp(x - E[x] - cost) has
    a mean of 1 or less when cost >= x - log(1 + x), and also when cost = (rate * bet)² / 2.
    """
    narrowest = np.full(len(bets), np.inf)
    for rate in _RATES / bets[0]:
        reach, size = rate * bets, np.minimum(rate * sizes, 0.5)
        costs = np.where(reach <= 0.5, -np.log1p(-size) - size, reach**2 / 2)
        np.minimum(narrowest, (_band_level(risk) + costs.cumsum()) / rate, out=narrowest)
    return narrowest


def long_run_margin(variance: float, risk: float) -> float:
    """The limit of `margins` over many rounds, if the best rate falls between two `_RATES`."""
    between_rates = math.cosh(math.log(_RATES[0] / _RATES[1]) / 2)
    return between_rates * math.sqrt(2 * _band_level(risk) * variance)


def _band_level(risk: float) -> float:
    return math.log(2 * len(_RATES) / risk)


class Alarm(NamedTuple):
    stretch: slice
    """The observations that hold the strongest evidence."""
    raised_at: int
    """The first observation after which the test would have said so."""
    surplus: float
    """The logarithm of the evidence found over the evidence needed."""
    high: bool


def count_alarm(least: Ints, most: Ints, laws: Floats, law: Ints, risk: float) -> Alarm | None:
    """Do counts run high or low? Count `i` is `n` with chance `laws[law[i], n]`.

    A count that is known only to lie from `least` to `most` is given the least suspicious value.
    """

    def bets() -> Iterator[tuple[bool, Floats]]:
        for size in _TILTS:
            for tilt, counts in ((size, least), (-size, most)):
                fair_price = np.log(laws @ np.exp(tilt * np.arange(laws.shape[1])))
                yield tilt > 0, tilt * counts - fair_price[law]

    return _strongest(bets(), len(law), risk / (2 * len(_TILTS)))


def mean_alarm(
    least: Floats, most: Floats | None, mean: float, bound: float, risk: float
) -> Alarm | None:
    """Do values from -`bound` to `bound` run above `mean`, or, given `most`, below it?"""

    def bets() -> Iterator[tuple[bool, Floats]]:
        for stake in _STAKES:
            yield True, np.log1p(stake * (least - mean) / (bound + mean))
            if most is not None:
                yield False, np.log1p(stake * (mean - most) / (bound - mean))

    sides = 1 if most is None else 2
    return _strongest(bets(), len(least), risk / (sides * len(_STAKES)))


def _strongest(bets: Iterator[tuple[bool, Floats]], count: int, risk: float) -> Alarm | None:
    """Cheating can start late, so a fresh bet opens at every observation.

    Their capitals add up to 1. Each bet is given as the logarithms of what it multiplies by.
    """
    level, alarms = -math.log(risk), []
    capitals = np.log(-np.diff(1 / np.log2(np.arange(count + 1) + 2)))
    for high, gains in bets:
        totals = gains.cumsum()
        openings = totals - gains - capitals
        surplus = totals - np.minimum.accumulate(openings) - level
        if count and surplus[end := int(surplus.argmax())] >= 0:
            stretch = slice(int(openings[: end + 1].argmin()), end + 1)
            alarms.append(Alarm(stretch, int((surplus >= 0).argmax()), surplus[end], high))
    if not alarms:
        return None
    strongest = max(alarms, key=lambda alarm: alarm.surplus)
    return strongest._replace(raised_at=min(alarm.raised_at for alarm in alarms))
