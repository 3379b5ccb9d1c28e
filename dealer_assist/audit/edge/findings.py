"""The audit's findings: results that luck does not explain."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

import numpy as np

from dealer_assist.audit.edge.evidence import Alarm
from dealer_assist.audit.edge.play import Subject
from dealer_assist.audit.edge.replay import Ints

Test = Literal["band", "deck", "hands", "settings", "dealing", "voids", "corrections"]

RISK_SHARES: dict[Test, float] = {
    "band": 0.5,
    "deck": 0.1,
    "hands": 0.05,
    "settings": 0.1,
    "dealing": 0.05,
    "voids": 0.1,
    "corrections": 0.1,
}
"""How a game's chance of a false alarm is divided among its tests."""


class Signal(NamedTuple):
    """One figure that is too far from what honest play gives."""

    what: str
    observed: float
    expected: float
    rounds: Ints
    """The numbers of the rounds that hold the evidence."""
    raised_in: int
    """The round after which an audit would first have said so."""
    surplus: float

    @classmethod
    def of(cls, alarm: Alarm, numbers: Ints, what: str, observed: float, expected: float) -> Self:
        """`numbers` holds the round of each observation that was tested."""
        rounds, raised_in = numbers[alarm.stretch], int(numbers[alarm.raised_at])
        return cls(what, observed, expected, rounds, raised_in, alarm.surplus)


class Finding(NamedTuple):
    test: Test
    subject: Subject
    signals: tuple[Signal, ...]
    """The strongest first."""
    raised_in: int

    @property
    def rounds(self) -> Ints:
        return self.signals[0].rounds


def finding(test: Test, subject: Subject, signals: Sequence[Signal]) -> Finding:
    """Keep the three strongest signals: one cause, such as a missing ace, trips many tests."""
    strongest = sorted(signals, key=lambda signal: -signal.surplus)[:3]
    return Finding(test, subject, tuple(strongest), min(signal.raised_in for signal in signals))


def runs_of(rounds: Ints) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive round numbers."""
    breaks = np.flatnonzero(np.diff(rounds) != 1)
    firsts, lasts = rounds[np.append(0, breaks + 1)], rounds[np.append(breaks, -1)]
    return list(zip(firsts.tolist(), lasts.tolist(), strict=True))
