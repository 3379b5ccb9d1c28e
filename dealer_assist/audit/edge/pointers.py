"""What players lose by their settings, and their fouls, by dealer, table, seat and player.

Cards that are entered in the wrong order cheat the players, but weak players look the same. So a
subject that stands out is a pointer, and never a finding.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from dealer_assist.audit.edge.evidence import Alarm, Watch, mean_gains
from dealer_assist.audit.edge.play import Play, Series, Subject, by_first_appearance
from dealer_assist.audit.edge.replay import Ints

Kind = Literal["dealer", "table", "seat", "player"]
Measure = Literal["losses", "fouls"]

KINDS: tuple[Kind, ...] = ("dealer", "table", "seat", "player")
USUAL_AT_MOST: dict[Measure, float] = {"losses": 0.1, "fouls": 0.02}
"""Bets lost against the house way, and fouls, for each hand."""
_MOST_BELOW_NONE: dict[Measure, float] = {"losses": 2, "fouls": 0}
_RISK = 0.001
_TIMES_THE_OTHERS = 2


class Rates(NamedTuple):
    kind: Kind
    subject: Subject
    hands: int
    losses: int
    fouls: int


class Pointer(NamedTuple):
    kind: Kind
    subject: Subject
    measure: Measure
    stretch: Alarm
    """Its `expected` is the number of hands."""
    others: float | None
    """The rate in all the game's other hands, if there are any."""


class SettingTally(Struct):
    watches: dict[tuple[Kind, Subject], dict[Measure, Watch]] = {}

    def add(self, play: Play) -> None:
        for kind, subject, series in _subjects(play):
            series = series.only(~play.rounds["voided"][series.rounds])
            series = series.only(series.hands > series.unseen)
            if not len(series.rounds):
                continue
            hands, numbers = series.hands - series.unseen, play.rounds["number"][series.rounds]
            counts: dict[Measure, Ints] = {"losses": -series.gain, "fouls": series.fouls}
            watches = self.watches.setdefault((kind, subject), {})
            for measure, count in counts.items():
                gains = mean_gains(
                    count / hands, None, USUAL_AT_MOST[measure], _MOST_BELOW_NONE[measure]
                )
                watches.setdefault(measure, Watch(_RISK)).add(gains, numbers, count, hands)

    def rates(self) -> list[Rates]:
        """By kind of subject, the most lost first."""
        rates = (
            Rates(*key, *map(round, (losses.expected, losses.observed, fouls.observed)))
            for key, watches in self.watches.items()
            for losses, fouls in [(watches["losses"], watches["fouls"])]
        )
        return sorted(rates, key=lambda each: (KINDS.index(each.kind), -each.losses, str(each)))

    def pointers(self) -> list[Pointer]:
        """By kind of subject, the strongest first."""
        tables = [watches for (kind, _), watches in self.watches.items() if kind == "table"]
        found = []
        for (kind, subject), watches in self.watches.items():
            for measure, watch in watches.items():
                if stretch := watch.alarm:
                    hands = sum(each[measure].expected for each in tables) - watch.expected
                    count = sum(each[measure].observed for each in tables) - watch.observed
                    others = count / hands if hands else None
                    if stretch.observed / stretch.expected > _TIMES_THE_OTHERS * (others or 0):
                        found.append(Pointer(kind, subject, measure, stretch, others))
        return sorted(
            found, key=lambda each: (KINDS.index(each.kind), -each.stretch.surplus, str(each))
        )


def _subjects(play: Play) -> Iterator[tuple[Kind, Subject, Series]]:
    together, names = play.together(), list(play.dealers)
    for dealer, positions in by_first_appearance(play.rounds["dealer"]):
        yield "dealer", Subject(dealer=names[dealer]), together.only(positions)
    for table, positions in by_first_appearance(play.rounds["table"]):
        yield "table", Subject(table), together.only(positions)
    yield from (("seat", *each) for each in play.seats())
    yield from (("player", *each) for each in play.players())
