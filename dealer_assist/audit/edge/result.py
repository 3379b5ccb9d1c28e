"""The house's result split into theory, cards and setting, and tested against the theory."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from dealer_assist.audit.edge.evidence import FALSE_ALARMS, Floats, long_run_margin, margins
from dealer_assist.audit.edge.findings import RISK_SHARES, Finding, Signal, finding
from dealer_assist.audit.edge.play import Play, Subject
from dealer_assist.audit.edge.replay import Ints
from dealer_assist.odds.published import Figure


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


class RunningTotals(NamedTuple):
    """Each array has a value for every round."""

    actual: Floats
    house_way: Floats
    theory: Floats
    margin: Floats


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
    path: RunningTotals

    @property
    def house_way_edge(self) -> float | None:
        return (self.theory + self.cards) / self.bet if self.bet else None


def total(amounts: Ints) -> int:
    """Sum as Python integers, which cannot overflow."""
    return int(amounts.sum(dtype=object))


def actual_result(play: Play) -> Actual:
    settled = ~play.rounds["voided"]
    bets, results = play.rounds["bet"][settled], play.rounds["result"][settled]
    if not len(bets):
        return Actual(0, None)
    result, bet = total(results), total(bets)
    margin = margins(np.abs(results).astype(float), bets.astype(float), FALSE_ALARMS)[-1]
    low, high = np.clip([(result - margin) / bet, (result + margin) / bet], -1, 1).tolist()
    return Actual(result, Estimate(result / bet, low, high))


def break_down(play: Play, figure: Figure, tolerance: float, risk: float) -> Breakdown:
    rounds, risk = play.rounds, risk * RISK_SHARES["band"]
    voided, bets, unseen = rounds["voided"], rounds["bet"], rounds["unseen_bet"]
    settled, house_way = ~voided, rounds["house_way_result"]

    # A player who gives up a hand unseen gives up a bad one, so the band allows for any cards.
    sizes = (np.abs(house_way) + unseen).astype(float)
    luck = margins(sizes, bets.astype(float), risk)
    path = RunningTotals(
        rounds["result"].cumsum(dtype=float),
        (house_way * settled).cumsum(dtype=float),
        ((bets - unseen) * settled).cumsum(dtype=float) * figure.edge,
        luck + (unseen * settled).cumsum(dtype=float) * (1 + abs(figure.edge)),
    )

    given_up, void_unseen = total(unseen[settled]), total(unseen[voided])
    given_up_hands, void_known = total(rounds["unseen"][settled]), total(house_way[voided])
    bet, replayed = total(bets[settled]) - given_up, total(house_way[settled])
    result = total(rounds["result"]) - given_up
    theory = round(Fraction(figure.lose - figure.win, figure.total) * bet)

    all_bets, all_hands = total(bets), total(rounds["hands"])
    unseen_share = (given_up + void_unseen) / all_bets
    off = (replayed + void_known) / all_bets - figure.edge
    uncertainty = unseen_share + float(luck[-1]) / all_bets
    # A few rounds may show no variance, so assume at least that of independent hands.
    least_variance = figure.standard_deviation**2 * rounds["squared_bets"].sum(dtype=float)
    spread = long_run_margin(max(sizes @ sizes, least_variance), risk) / all_bets
    growth = _growth_needed(abs(off), spread, tolerance - unseen_share * (1 + abs(figure.edge)))
    return Breakdown(
        hands=total(rounds["hands"][settled]) - given_up_hands,
        bet=bet,
        result=result,
        theory=theory,
        cards=replayed - theory,
        setting=result - replayed,
        no_cards=LeftOut(given_up_hands, given_up, given_up, -given_up, given_up),
        voided=LeftOut(
            total(rounds["hands"][voided]),
            total(bets[voided]),
            0,
            void_known - void_unseen,
            void_known + void_unseen,
        ),
        departure=Estimate(
            off, max(off - uncertainty, -1 - figure.edge), min(off + uncertainty, 1 - figure.edge)
        ),
        unseen_share=unseen_share,
        hands_needed=None if growth is None else _rounded_up(all_hands * max(growth, 1.05)),
        path=path,
    )


def band_findings(play: Play, path: RunningTotals) -> list[Finding]:
    """Report a running result that left the band at any time, even if it came back."""
    reach = np.abs(path.house_way - path.theory) / path.margin
    if reach[worst := int(reach.argmax())] <= 1:
        return []
    numbers = play.rounds["number"]
    signal = Signal(
        "result, set the house way",
        path.house_way[worst],
        path.theory[worst],
        numbers[: worst + 1][~play.rounds["voided"][: worst + 1]],
        int(numbers[(reach > 1).argmax()]),
        math.log(reach[worst]),
    )
    return [finding("band", Subject(), [signal])]


def _growth_needed(off: float, spread: float, room: float) -> float | None:
    """The g for which off / g + spread / √g = room."""
    if room <= 0:
        return None
    return ((spread + math.sqrt(spread**2 + 4 * room * off)) / (2 * room)) ** 2


def _rounded_up(number: float) -> int:
    """Round a forecast up to two significant figures."""
    unit: int = 10 ** max(0, math.floor(math.log10(number)) - 1)
    return math.ceil(number / unit) * unit
