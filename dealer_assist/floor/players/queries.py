"""Which hands each player played. No query here reads a hand from outside its period or shift."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Select, func, select

from dealer_assist.floor.events import CarryShared
from dealer_assist.floor.paging import paged
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.rows import BATCH
from dealer_assist.floor.schema import hands, journal, rounds, shifts

Days = tuple[date, date]
"""The first and the last gaming day."""

_HANDS = hands.join(rounds, rounds.c.number == hands.c.round).join(
    shifts, shifts.c.number == rounds.c.shift
)
_IS_SETTLED = rounds.c.status == "settled"


class PlayedHand(NamedTuple):
    player: str
    day: str
    round: int
    seat: int
    took_ms: int | None


class Sitting(NamedTuple):
    """Rounds that one seat played under one reference, or in a row under none."""

    seat: int
    player: str
    rounds: list[int]
    began: str


def last_visit(repo: Repository, player: str) -> date | None:
    query = (
        select(shifts.c.gaming_day).select_from(_HANDS).where(hands.c.player == player, _IS_SETTLED)
    )
    day = repo.connection.scalar(query.order_by(hands.c.round.desc()).limit(1))
    return date.fromisoformat(day) if day else None


def visitors(
    repo: Repository, days: Days, part: str, by_visit: bool, count: int | None, skip: int
) -> list[tuple[str, str]]:
    """Each reference that holds `part`, with each day that it played or with an empty day."""
    # Adding nothing keeps SQLite off the players' index, which spans the casino's whole life.
    player = (hands.c.player + "").label("reference")
    keys = (player, shifts.c.gaming_day) if by_visit else (player,)
    query = _in_period(repo, days, select(*keys)).where(player.contains(part, autoescape=True))
    found = repo.connection.execute(paged(query.distinct().order_by(*keys), count, skip))
    return [(row[0], row[1] if by_visit else "") for row in found]


def played_hands(
    repo: Repository, days: Days, players: Collection[str] | None
) -> Iterator[list[PlayedHand]]:
    """In batches, by round. With `players` None, those of every reference."""
    query = select(
        hands.c.player, shifts.c.gaming_day, hands.c.round, hands.c.seat, rounds.c.took_ms
    )
    whose = (hands.c.player + "" != "") if players is None else hands.c.player.in_(players)
    query = _in_period(repo, days, query).where(whose).order_by(hands.c.round)
    for batch in repo.connection.execute(query.execution_options(yield_per=BATCH)).partitions():
        yield [PlayedHand(*row) for row in batch]


def _in_period(
    repo: Repository, days: Days, query: Select[*tuple[Any, ...]]
) -> Select[*tuple[Any, ...]]:
    on_days = shifts.c.gaming_day.between(days[0].isoformat(), days[1].isoformat())
    in_shift = rounds.c.shift == shifts.c.number
    firsts = select(func.min(rounds.c.number)).where(in_shift).scalar_subquery()
    lasts = select(func.max(rounds.c.number)).where(in_shift).scalar_subquery()
    ends = select(func.min(firsts), func.max(lasts)).where(on_days)
    first, last = repo.connection.execute(ends).one()
    in_range = hands.c.round.between(first or 0, last or 0)
    return query.select_from(_HANDS).where(in_range, on_days, _IS_SETTLED)


def rounds_before_share_outs(repo: Repository, shift: int) -> set[int | None]:
    """With the shift's last settled round, whose carry the next shift may share out."""
    shared = select(journal.c.entry).where(
        journal.c.shift == shift, journal.c.type == CarryShared.TYPE
    )
    last = select(func.max(rounds.c.number)).where(rounds.c.shift == shift, _IS_SETTLED)
    before = [last.where(rounds.c.end_entry < each) for each in repo.connection.scalars(shared)]
    return {repo.connection.scalar(query) for query in (last, *before)}


def sittings(repo: Repository, shift: int) -> Sequence[Sitting]:
    """By seat, and then in order of play."""
    query = (
        select(hands.c.round, hands.c.seat, hands.c.player, rounds.c.opened_at)
        .join_from(rounds, hands, rounds.c.number == hands.c.round)
        .where(rounds.c.shift == shift, _IS_SETTLED)
        .order_by(hands.c.round)
    )
    found: list[Sitting] = []
    latest: dict[int, Sitting] = {}
    previous = current = None
    for number, seat, player, opened_at in repo.connection.execute(query):
        if number != current:
            previous, current = current, number
        last = latest.get(seat)
        if not last or last.player != (player or "") or not (player or last.rounds[-1] == previous):
            latest[seat] = Sitting(seat, player or "", [], opened_at)
            found.append(latest[seat])
        latest[seat].rounds.append(number)
    return sorted(found, key=lambda sitting: sitting.seat)
