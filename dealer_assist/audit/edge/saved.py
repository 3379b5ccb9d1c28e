"""Running tallies as a read table, so that an audit reads only the rounds since the last one.

No settlement writes here. A row stands until one of its rounds is amended, and a few older rows
are kept, so that an amendment costs only the rounds since the row before it.
"""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, func, select, tuple_
from sqlalchemy.exc import DBAPIError

from dealer_assist.audit.edge.running import Rules, RunningTally
from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter, conditions
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.rows import BATCH, ROUNDS, read_rounds
from dealer_assist.floor.schema import MAX_NUMBER, edge_tallies, journal, rounds
from dealer_assist.ledger.database import Database
from dealer_assist.ledger.store import ledger_size

UNREADABLE = (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, TypeError)
_SPACINGS = (250, 5_000, 100_000)
"""For each, the first row in each of the last two stretches of so many rounds is kept."""
_AMENDMENTS = (ev.RoundCorrected.TYPE, ev.ChipsAdjusted.TYPE, ev.PaidAtCage.TYPE)


class Period(Struct, frozen=True):
    chosen: RoundFilter = RoundFilter()
    after_round: int = 0

    @property
    def key(self) -> str:
        return msgspec.json.encode(self).decode()

    def between(self, after: int, through: int = MAX_NUMBER) -> list[ColumnElement[bool]]:
        numbers = rounds.c.number > max(after, self.after_round), rounds.c.number <= through
        return [*conditions(self.chosen), *numbers]


class Saved(NamedTuple):
    last_round: int
    as_of: int
    """The ledger's size when the tally was made."""


def rounds_of(
    repo: Repository, period: Period, after: int, through: int = MAX_NUMBER
) -> Iterator[RoundRecord]:
    query = ROUNDS.where(*period.between(after, through)).order_by(rounds.c.number)
    return read_rounds(repo.connection, query.execution_options(yield_per=BATCH))


def count_rounds(repo: Repository, period: Period, after: int, through: int = MAX_NUMBER) -> int:
    query = select(func.count()).select_from(rounds).where(*period.between(after, through))
    return repo.connection.execute(query).scalar_one()


def standing_rows(repo: Repository, period: Period) -> Iterator[Saved]:
    """Those that no later entry has outdated, the newest first."""
    query = select(edge_tallies.c.last_round, edge_tallies.c.as_of)
    query = query.where(edge_tallies.c.period == period.key)
    rows = repo.connection.execute(query.order_by(edge_tallies.c.last_round.desc())).all()
    return (row for row in map(Saved._make, rows) if not _is_outdated(repo, period, row))


def load(repo: Repository, period: Period, row: Saved) -> RunningTally:
    """Raises one of `UNREADABLE` if the row is damaged."""
    query = select(edge_tallies.c.state).where(*_row(period, row.last_round))
    state = gzip.decompress(repo.connection.execute(query).scalar_one())
    return msgspec.msgpack.decode(state, type=RunningTally)


def latest(repo: Repository, period: Period, rules: Rules) -> RunningTally:
    """An empty tally if no saved one will do, as when a missing edge has since been computed."""
    for row in standing_rows(repo, period):
        with suppress(*UNREADABLE):
            tally = load(repo, period, row)
            if all(each.theory == rules.theory(each.digest) for each in tally.games.values()):
                return tally
    return RunningTally()


def last_to_save(repo: Repository) -> int:
    """A saved tally holds no open round, and none that was opened after one."""
    in_play = (table.open_round.round - 1 for table in repo.tables() if table.open_round)
    return min(in_play, default=repo.counters.last_round)


def save(database: Database, repo: Repository, period: Period, tally: RunningTally) -> None:
    """`repo` is the snapshot that the tally was made from. A failure costs only time later."""
    state = gzip.compress(msgspec.msgpack.encode(tally), 1, mtime=0)
    row = {"period": period.key, "last_round": tally.last_round, "state": state}
    standing = {each.last_round for each in standing_rows(repo, period)}
    of_period = edge_tallies.c.period == period.key
    as_of, newest = ledger_size(repo.connection), repo.counters.last_round
    with suppress(RefusalError, DBAPIError), database.writing() as connection:
        rows = connection.execute(
            select(edge_tallies.c.last_round, edge_tallies.c.as_of).where(of_period)
        )
        # The snapshot does not show the rows that were saved from it.
        older = [last for last, made in rows if last in standing or made == as_of]
        kept = _worth_keeping([last for last in older if last < tally.last_round], newest)
        connection.execute(
            edge_tallies.delete().where(of_period, edge_tallies.c.last_round.not_in(kept))
        )
        connection.execute(edge_tallies.insert(), row | {"as_of": as_of})


def saved_keys(repo: Repository) -> list[str]:
    return list(repo.connection.scalars(select(edge_tallies.c.period).distinct()))


def drop_others(database: Database, repo: Repository, wanted: list[Period]) -> None:
    """Delete the rows of other periods, and the spare rows of those whose play is long over."""
    keys, doomed = {period.key for period in wanted}, []
    by_key: dict[str, list[int]] = {}
    query = select(edge_tallies.c.period, edge_tallies.c.last_round)
    for key, last in repo.connection.execute(query):
        by_key.setdefault(key, []).append(last)
    for key, lasts in by_key.items():
        kept = {max(lasts), *_worth_keeping(lasts, repo.counters.last_round)} if key in keys else ()
        doomed += [(key, last) for last in lasts if last not in kept]
    if doomed:
        with database.writing() as connection:
            place = tuple_(edge_tallies.c.period, edge_tallies.c.last_round)
            connection.execute(edge_tallies.delete().where(place.in_(doomed)))


def _worth_keeping(lasts: list[int], newest: int) -> set[int]:
    firsts = {
        (spacing, last // spacing): last
        for spacing in _SPACINGS
        for last in sorted(lasts, reverse=True)
        if last // spacing >= newest // spacing - 1
    }
    return set(firsts.values())


def _row(period: Period, last_round: int) -> tuple[ColumnElement[bool], ...]:
    return edge_tallies.c.period == period.key, edge_tallies.c.last_round == last_round


def _is_outdated(repo: Repository, period: Period, row: Saved) -> bool:
    since = select(journal.c.entry).where(journal.c.entry >= row.as_of)
    amended = since.join(rounds, rounds.c.number == journal.c.round)
    amended = amended.where(journal.c.type.in_(_AMENDMENTS), *period.between(0, row.last_round))
    if repo.connection.scalar(amended.limit(1)) is not None:
        return True
    first, last = period.chosen.first_day or date.min, period.chosen.last_day or date.max
    moves = repo.connection.scalars(since.where(journal.c.type == ev.GamingDayAmended.TYPE)).all()
    return any(
        (str(first) <= moved.was <= str(last)) != (str(first) <= moved.now <= str(last))
        for moved in (repo.entry(ev.GamingDayAmended, index).data for index in moves)
    )
