"""Each dealer's rounds, pace, fouls, voids and corrections."""

from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Double, FromClause, func, select

from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter, conditions
from dealer_assist.floor.schema import hands, journal, rounds


class DealerFigures(Struct, frozen=True):
    username: str
    rounds: int
    hands: int
    rounds_an_hour: float | None
    fouls: int
    voids: int
    corrections: int
    """Corrections and chip adjustments, by anyone, of rounds that this dealer settled."""
    reads_changed: int
    """Rounds in which this dealer changed a card that the camera had read surely."""


def rounds_an_hour(mean_ms: float | None) -> float | None:
    return 3_600_000 / mean_ms if mean_ms else None


def dealer_figures(repo: Repository, chosen: RoundFilter) -> list[DealerFigures]:
    def by_dealer(source: FromClause, *figures: ColumnElement[Any]) -> dict[str, tuple[Any, ...]]:
        query = select(rounds.c.dealer, *figures).select_from(source).where(*conditions(chosen))
        return {row[0]: row[1:] for row in repo.connection.execute(query.group_by(rounds.c.dealer))}

    def count_of(condition: ColumnElement[bool]) -> ColumnElement[int]:
        return func.count().filter(condition)

    dealt = by_dealer(
        rounds,
        count_of(rounds.c.status == "settled"),
        count_of(rounds.c.status == "voided"),
        func.avg(rounds.c.took_ms).cast(Double),
    )
    played = by_dealer(
        rounds.join(hands, hands.c.round == rounds.c.number),
        count_of(hands.c.outcome.not_in(["void", "bank"])),
        count_of(hands.c.outcome == "foul"),
    )
    corrected = by_dealer(
        rounds.join(journal, journal.c.round == rounds.c.number),
        count_of(journal.c.exception.in_(["correction", "chip-adjustment"])),
        count_of(journal.c.exception == "read-changed"),
    )
    figures = []
    for dealer, (settled, voids, mean_ms) in sorted(dealt.items()):
        (seats, fouls), changes = played.get(dealer, (0, 0)), corrected.get(dealer, (0, 0))
        pace = rounds_an_hour(mean_ms)
        figures.append(DealerFigures(dealer, settled, seats, pace, fouls, voids, *changes))
    return figures
