"""The audit's findings, results that luck does not explain, and the tests that raise them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct

from dealer_assist.audit.edge.evidence import Alarm, Watch, share
from dealer_assist.audit.edge.play import Subject
from dealer_assist.audit.edge.replay import Ints

Test = Literal["payouts", "band", "deck", "hands", "settings", "dealing", "voids", "corrections"]

RISK_SHARES: dict[Test, float] = {
    "payouts": 0,
    "band": 0.4,
    "deck": 0.1,
    "hands": 0.05,
    "settings": 0.2,
    "dealing": 0.05,
    "voids": 0.1,
    "corrections": 0.1,
}
"""How a game's chance of a false alarm is divided among its tests."""


class Signal(NamedTuple):
    """One figure that is too far from what honest play gives."""

    what: str
    alarm: Alarm


class Finding(NamedTuple):
    test: Test
    subject: Subject
    signals: tuple[Signal, ...]
    """The strongest first."""
    raised_in: int
    rounds: Sequence[int] = ()
    """Those that hold the evidence. With none listed, it is all of the subject's in the stretch."""


class Watches(Struct):
    """Every test of one game that is made for a table, a seat or a person."""

    risk: float
    figures: dict[tuple[Test, str, Subject], Watch] = {}
    places: dict[str, dict[Subject, int]] = {}
    """For each risk that is divided, the order in which its subjects first appeared."""
    rare_rounds: dict[tuple[Test, Subject], list[int]] = {}
    """The rounds behind the tests of voids and corrections."""

    def part(self, risk_of: str, subject: Subject) -> float:
        places = self.places.setdefault(risk_of, {})
        return share(places.setdefault(subject, len(places)))

    def watch(self, test: Test, what: str, subject: Subject, part: float) -> Watch:
        fresh = Watch(self.risk * RISK_SHARES[test] * part)
        return self.figures.setdefault((test, what, subject), fresh)

    def remember(self, test: Test, subject: Subject, numbers: Ints) -> None:
        self.rare_rounds.setdefault((test, subject), []).extend(numbers.tolist())

    def most_rounds(self) -> dict[Test, int]:
        """For each test that has been made, the most rounds that any one subject gave it."""
        most: dict[Test, int] = {}
        for (test, _, _), watch in self.figures.items():
            most[test] = max(most.get(test, 0), watch.rounds)
        return most

    def findings(self) -> Iterator[Finding]:
        alarms = [(*key, watch.alarm) for key, watch in self.figures.items() if watch.alarm]
        bad_decks = {subject.table for test, _, subject, _ in alarms if test == "deck"}
        signals: dict[tuple[Test, Subject], list[Signal]] = defaultdict(list)
        for test, what, subject, alarm in alarms:
            # A card that the deck lacks is short at every seat, and is reported already.
            is_explained = subject.table in bad_decks and alarm.observed < alarm.expected
            if not (test == "hands" and is_explained):
                signals[test, subject].append(Signal(what, alarm))
        for (test, subject), found in signals.items():
            yield finding(test, subject, found, self.rare_rounds.get((test, subject), ()))


def finding(
    test: Test, subject: Subject, signals: Sequence[Signal], rounds: Sequence[int] = ()
) -> Finding:
    """Keep the three strongest signals: one cause, such as a missing ace, trips many tests."""
    strongest = sorted(signals, key=lambda signal: (-signal.alarm.surplus, signal.what))[:3]
    stretch, raised_in = strongest[0].alarm, min(signal.alarm.raised_in for signal in signals)
    within = [number for number in rounds if stretch.first <= number <= stretch.last]
    return Finding(test, subject, tuple(strongest), raised_in, within)


def runs_of(numbers: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive round numbers."""
    if not numbers:
        return []
    rounds = np.array(numbers)
    breaks = np.flatnonzero(np.diff(rounds) != 1)
    firsts, lasts = rounds[np.append(0, breaks + 1)], rounds[np.append(breaks, -1)]
    return list(zip(firsts.tolist(), lasts.tolist(), strict=True))
