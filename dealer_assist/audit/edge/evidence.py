"""Tests that stay valid however often they are run on a growing ledger, and need no past rounds.

Each is a bet against honest play that starts with a capital of 1 and is fair or worse if play is
honest. By Ville's inequality the chance that it ever reaches 1 / risk is at most `risk`.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from dealer_assist.audit.edge.replay import Ints

Floats = NDArray[np.floating[Any]]

FALSE_ALARMS = 0.01
"""The chance that an audit of honest play ever finds anything, all its tests together."""

_RATES = 2 * 1.5 ** -np.arange(40)
"""The rates at which the band's bets are made, per the first round's total bet."""
_TILTS = np.array([0.1, 0.3, 1.0, 3.0])[:, None]
_STAKES = np.array([0.04, 0.12, 0.3, 0.6, 0.9])[:, None]
_GRAIN = 2.0**-20
"""Logarithms are rounded down to this. Their sums are then exact, however rounds are batched."""


def share(earlier: int) -> float:
    """The part of a risk that goes to a game, table or person with `earlier` others before it.

    The parts add up to 1 however many follow, so tomorrow's audit never changes today's tests.
    """
    return 6 / ((earlier + 6) * (earlier + 7))


class Band(Struct):
    """How far a running result can be from the sum of its expectations."""

    risk: float
    first_bet: float = 0.0
    costs: tuple[float, ...] = (0.0,) * len(_RATES)

    def margins(self, sizes: Floats, bets: Floats) -> Floats:
        """Take in more rounds, and give the margin after each.

        `sizes` bound each round's result without its sign, and `bets` are fixed before the cards.
        Nothing is assumed of the hands within a round. For x = rate * result, exp(x - E[x] - cost)
        has a mean of 1 or less when cost >= x - log(1 + x), and also when cost = (rate * bet)² / 2.
        """
        self.first_bet = self.first_bet or float(bets[0])
        rates = _RATES[:, None] / self.first_bet
        reach, size = rates * bets, np.minimum(rates * sizes, 0.5)
        costs = np.where(reach <= 0.5, -np.log1p(-size) - size, reach**2 / 2).cumsum(axis=1)
        costs += np.array(self.costs)[:, None]
        self.costs = tuple(costs[:, -1].tolist())
        narrowest: Floats = ((self._level + costs) / rates).min(axis=0)
        return narrowest

    @property
    def margin(self) -> float:
        return float(((self._level + np.array(self.costs)) / _RATES).min()) * self.first_bet

    def long_run_margin(self, variance: float) -> float:
        """The limit of `margin` over many rounds, if the best rate falls between two `_RATES`."""
        between_rates = math.cosh(math.log(_RATES[0] / _RATES[1]) / 2)
        return between_rates * math.sqrt(2 * self._level * variance)

    @property
    def _level(self) -> float:
        return math.log(2 * len(_RATES) / self.risk)


class Alarm(NamedTuple):
    """The stretch of rounds that holds the strongest evidence."""

    first: int
    last: int
    rounds: int
    observed: float
    expected: float
    raised_in: int
    """The round after which an audit would first have said so."""
    surplus: float
    """The logarithm of the evidence found over the evidence needed."""


class Watch(Struct, array_like=True):
    """One figure of one subject under test. Cheating can start late, so bets open at every round.

    Their capitals add up to 1. Of each kind of bet, only the one that leads need be kept.
    """

    risk: float
    rounds: int = 0
    observed: float = 0.0
    expected: float = 0.0
    leaders: bytes = b""
    """Floats for each: its capital's logarithm, its first round, and the three totals before it."""
    alarm: Alarm | None = None

    def add(self, gains: Floats, numbers: Ints, observed: ArrayLike, expected: ArrayLike) -> None:
        """`gains` holds, by bet and round, the logarithm of what the bet's capital multiplies by.

        `observed` and `expected` are each round's figure and its honest mean, for the report.
        """
        bets, count = gains.shape
        sums = np.empty((3, count + 1))
        sums[:, 0] = self.rounds, self.observed, self.expected
        sums[0, 1:], sums[1, 1:], sums[2, 1:] = 1, observed, expected
        sums = sums.cumsum(axis=1)
        leaders = np.frombuffer(self.leaders).reshape(-1, 5) if self.rounds else _no_leaders(bets)
        gains = _rounded(gains)
        totals = gains.cumsum(axis=1)
        capitals = _rounded(np.log(-np.diff(1 / np.log2(sums[0] + 2))))
        # Column 0 is the bet that led before these rounds.
        openings = np.hstack([-leaders[:, :1], totals - gains - capitals])
        leads = totals - np.minimum.accumulate(openings, axis=1)[:, 1:]

        def starts(end: int) -> Floats:
            at = openings[:, : end + 2].argmin(axis=1) - 1
            fresh = np.vstack([leads[:, end], numbers[at], sums[:, at]]).T
            fresh[at < 0, 1:] = leaders[at < 0, 1:]
            return fresh

        surplus = leads.max(axis=0) + math.log(self.risk / bets)
        end = int(surplus.argmax())
        if surplus[end] > (self.alarm.surplus if self.alarm else 0):
            _, first, *before = starts(end)[leads[:, end].argmax()]
            rounds, seen, fair = (sums[:, end + 1] - before).tolist()
            raised_in = self.alarm.raised_in if self.alarm else int(numbers[(surplus > 0).argmax()])
            self.alarm = Alarm(
                int(first), int(numbers[end]), int(rounds), seen, fair, raised_in, surplus.item(end)
            )
        self.leaders = starts(count - 1).tobytes()
        self.rounds += count
        self.observed, self.expected = sums[1:, -1].tolist()


def count_gains(least: Ints, most: Ints, laws: Floats, law: Ints) -> Floats:
    """Bets that counts run high or low. Count `i` is `n` with chance `laws[law[i], n]`.

    A count that is known only to lie from `least` to `most` is given the least suspicious value.
    """
    tilts = np.vstack([_TILTS, -_TILTS])
    fair_prices = np.log(np.exp(tilts * np.arange(laws.shape[1])) @ laws.T)
    gains: Floats = np.vstack([_TILTS * least, -_TILTS * most]) - fair_prices[:, law]
    return gains


def mean_gains(least: Floats, most: Floats | None, mean: float, bound: float) -> Floats:
    """Bets that values from -`bound` up run above `mean`; given `most`, up to `bound`, below it."""
    above: Floats = np.log1p(_STAKES * (least - mean) / (bound + mean))
    if most is None:
        return above
    return np.vstack([above, np.log1p(_STAKES * (mean - most) / (bound - mean))])


def _rounded(logarithms: Floats) -> Floats:
    grains: Floats = np.floor(logarithms / _GRAIN)
    return grains * _GRAIN


def _no_leaders(bets: int) -> Floats:
    return np.full((bets, 5), -np.inf)
