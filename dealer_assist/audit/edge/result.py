"""The house's result split into theory, cards and setting, and tested against the theory."""

import math
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from dealer_assist.audit.edge.evidence import FALSE_ALARMS, Alarm, Band
from dealer_assist.audit.edge.findings import Finding, Signal, finding
from dealer_assist.audit.edge.play import Play, Rows, Subject
from dealer_assist.audit.edge.replay import Ints
from dealer_assist.odds.published import Figure

_MOST_POINTS = 500
_ONE_LOOK, _NINE_IN_TEN = NormalDist().inv_cdf(0.995), NormalDist().inv_cdf(0.9)
_ROUNDS_FOR_ONE_LOOK = 100
"""With fewer, the result is too far from a normal curve."""


class Estimate(NamedTuple):
    """An edge per unit bet, with its confidence interval."""

    value: float
    low: float
    high: float


class Actual(NamedTuple):
    result: int
    edge: Estimate | None
    """None when every round was voided."""


class LeftOut(NamedTuple):
    """Hands left out of the breakdown, with their worst and best results under the house way."""

    hands: int
    bet: int
    result: int
    worst: int
    best: int


class Point(NamedTuple):
    """The running totals after so many rounds."""

    rounds: int
    actual: float
    house_way: float
    theory: float
    margin: float
    """How far honest play can take `house_way` from `theory`, however often one looks."""
    deviation: float
    """The standard deviation of `house_way`."""


class Breakdown(NamedTuple):
    """For the hands with cards, result = theory + cards + setting."""

    hands: int
    bet: int
    result: int
    theory: int
    cards: int
    setting: int
    no_cards: LeftOut
    voided: LeftOut
    departure: Estimate
    """The house-way edge less the theory. Its interval allows any cards in unseen hands."""
    unseen_share: float
    """The share of all bets, voids included, whose cards were never entered."""
    hands_needed: int | None
    """The total hands needed to confirm the edge if play follows theory. None if impossible."""
    path: list[Point]
    """At even steps, and at the end."""
    one_look_margin: float | None
    """As a point's `margin`, for 99 in 100 periods that are fixed in advance and seen once."""
    catchable: int
    """The shift in the house-way result that would leave the band nine times in ten."""

    @property
    def house_way_edge(self) -> float | None:
        return (self.theory + self.cards) / self.bet if self.bet else None


def total(amounts: Ints) -> int:
    """Sum as Python integers, which cannot overflow."""
    return int(amounts.sum(dtype=object))


class Sums(Struct):
    """Over either the settled or the voided rounds. The other names are those of a round's."""

    rounds: int = 0
    hands: int = 0
    unseen: int = 0
    bet: int = 0
    unseen_bet: int = 0
    result: int = 0
    house_way_result: int = 0

    def add(self, rounds: Rows) -> None:
        self.rounds += len(rounds)
        for name in self.__struct_fields__[1:]:
            setattr(self, name, getattr(self, name) + total(rounds[name]))


class ResultTally(Struct):
    band: Band
    actual_band: Band
    settled: Sums
    voided: Sums
    squared_sizes: float = 0.0
    squared_bets: float = 0.0
    squared_luck: float = 0.0
    path: list[Point] = []
    step: int = 1
    alarm: Alarm | None = None
    first_round: int = 0

    @classmethod
    def start(cls, risk: float) -> "ResultTally":
        return cls(Band(risk), Band(FALSE_ALARMS), Sums(), Sums())

    def add(self, play: Play, figure: Figure | None) -> None:
        """`figure` is the theory of a game that the house banks."""
        settled = play.rounds[~play.rounds["voided"]]
        if figure:
            self._follow(play.rounds, figure)
        if len(settled):
            self.actual_band.margins(np.abs(settled["result"]) * 1.0, settled["bet"] * 1.0)
        self.settled.add(settled)
        self.voided.add(play.rounds[play.rounds["voided"]])

    def _follow(self, rounds: Rows, figure: Figure) -> None:
        """Extend the path, and note where it is furthest outside the band, even if it returns."""
        before, edge, settled = self.settled, figure.edge, ~rounds["voided"]
        bets, unseen, won = (
            rounds[name] * 1.0 for name in ("bet", "unseen_bet", "house_way_result")
        )
        # A player who gives up a hand unseen gives up a bad one, so the band allows for any cards.
        sizes = np.abs(won) + unseen
        given_up = before.unseen_bet + (unseen * settled).cumsum()
        margin = self.band.margins(sizes, bets) + given_up * (1 + abs(edge))
        house_way = before.house_way_result + (won * settled).cumsum()
        theory = (before.bet + (bets * settled).cumsum() - given_up) * edge
        squared_luck = self.squared_luck + ((won - edge * (bets - unseen)) ** 2 * settled).cumsum()
        squared_bets = self.squared_bets + rounds["squared_bets"].cumsum()
        # A few rounds may show no variance, so assume at least that of independent hands.
        variance = np.maximum(squared_luck, figure.standard_deviation**2 * squared_bets)
        self.squared_luck, self.squared_bets = squared_luck.item(-1), squared_bets.item(-1)
        self.squared_sizes += float(sizes @ sizes)

        counts = before.rounds + self.voided.rounds + np.arange(1, len(rounds) + 1)
        while counts[-1] > self.step * _MOST_POINTS:
            self.step *= 2
        actual = before.result + rounds["result"].cumsum(dtype=float)
        kept = (counts % self.step == 0) | (counts == counts[-1])
        columns = counts, actual, house_way, theory, margin, np.sqrt(variance)
        self.path = [point for point in self.path if point.rounds % self.step == 0]
        self.path += map(Point, *(column[kept].tolist() for column in columns))

        numbers, reach = rounds["number"], np.abs(house_way - theory) / margin
        self.first_round = self.first_round or int(numbers[0])
        worst = int(reach.argmax())
        if reach[worst] > 1 and not (self.alarm and math.log(reach[worst]) <= self.alarm.surplus):
            self.alarm = Alarm(
                self.first_round,
                int(numbers[worst]),
                before.rounds + int(settled[: worst + 1].sum()),
                house_way.item(worst),
                theory.item(worst),
                self.alarm.raised_in if self.alarm else int(numbers[(reach > 1).argmax()]),
                math.log(reach[worst]),
            )

    def findings(self) -> list[Finding]:
        what = "result, set the house way"
        return [finding("band", Subject(), [Signal(what, self.alarm)])] if self.alarm else []

    def actual(self) -> Actual:
        result, bet, margin = self.settled.result, self.settled.bet, self.actual_band.margin
        if not bet:
            return Actual(0, None)
        low, high = np.clip([(result - margin) / bet, (result + margin) / bet], -1, 1).tolist()
        return Actual(result, Estimate(result / bet, low, high))

    def break_down(self, figure: Figure, tolerance: float) -> Breakdown:
        settled, voided, end = self.settled, self.voided, self.path[-1]
        given_up, replayed = settled.unseen_bet, settled.house_way_result
        bet, result = settled.bet - given_up, settled.result - given_up
        theory = round(Fraction(figure.lose - figure.win, figure.total) * bet)

        all_bets, all_hands = settled.bet + voided.bet, settled.hands + voided.hands
        unseen_share = (given_up + voided.unseen_bet) / all_bets
        off = (replayed + voided.house_way_result) / all_bets - figure.edge
        uncertainty = unseen_share + self.band.margin / all_bets
        variance = max(self.squared_sizes, figure.standard_deviation**2 * self.squared_bets)
        spread = self.band.long_run_margin(variance) / all_bets
        growth = _growth_needed(abs(off), spread, tolerance - unseen_share * (1 + abs(figure.edge)))
        one_look = _ONE_LOOK * end.deviation + given_up * (1 + abs(figure.edge))
        return Breakdown(
            hands=settled.hands - settled.unseen,
            bet=bet,
            result=result,
            theory=theory,
            cards=replayed - theory,
            setting=result - replayed,
            no_cards=LeftOut(settled.unseen, given_up, given_up, -given_up, given_up),
            voided=LeftOut(
                voided.hands,
                voided.bet,
                0,
                voided.house_way_result - voided.unseen_bet,
                voided.house_way_result + voided.unseen_bet,
            ),
            departure=Estimate(
                off,
                max(off - uncertainty, -1 - figure.edge),
                min(off + uncertainty, 1 - figure.edge),
            ),
            unseen_share=unseen_share,
            hands_needed=None if growth is None else _rounded_up(all_hands * max(growth, 1.05)),
            path=self.path,
            one_look_margin=one_look if settled.rounds >= _ROUNDS_FOR_ONE_LOOK else None,
            catchable=_rounded_up(end.margin + _NINE_IN_TEN * end.deviation),
        )


def _growth_needed(off: float, spread: float, room: float) -> float | None:
    """The g for which off / g + spread / √g = room."""
    if room <= 0:
        return None
    return ((spread + math.sqrt(spread**2 + 4 * room * off)) / (2 * room)) ** 2


def _rounded_up(number: float) -> int:
    """Round a forecast up to two significant figures."""
    unit: int = 10 ** max(0, math.floor(math.log10(number)) - 1)
    return math.ceil(number / unit) * unit
