"""Rounds, each with every entry that tells its story. The figures come from the entries."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Select, bindparam, select

from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import Entry, decode_as
from dealer_assist.floor.model.settlement import tray_change
from dealer_assist.floor.schema import journal, rounds, rule_versions, shifts
from dealer_assist.floor.view import MAX_NUMBER, View
from dealer_assist.ledger.store import entries

_BATCH = 500
_bets, _end = entries.alias("bets"), entries.alias("ending")
_ROUNDS = select(
    rounds.c.number, rounds.c.status, _bets.c.body.label("bets"), _end.c.body.label("ending")
).select_from(
    rounds.join(_bets, _bets.c.position == rounds.c.bets_entry).outerjoin(
        _end, _end.c.position == rounds.c.end_entry
    )
)
_ROUND = _ROUNDS.where(rounds.c.number == bindparam("number"))
_TABLES_LATEST = (
    _ROUNDS.where(rounds.c.table_id == bindparam("table"), rounds.c.status != "open")
    .order_by(rounds.c.number.desc())
    .limit(bindparam("count"))
)
_LATER = (
    select(journal.c.round, journal.c.type, entries.c.body)
    .join(entries, entries.c.position == journal.c.entry)
    .where(journal.c.round.in_(bindparam("numbers", expanding=True)))
    .order_by(journal.c.entry)
)


class RoundRecord(Struct, frozen=True):
    bets: Entry[ev.BetsLocked]
    settled: Entry[ev.RoundSettled] | None
    voided: Entry[ev.RoundVoided] | None
    corrections: tuple[Entry[ev.RoundCorrected], ...]
    adjustments: tuple[Entry[ev.ChipsAdjusted], ...]

    @property
    def number(self) -> int:
        return self.bets.data.round

    @property
    def dealer(self) -> str:
        """Who ended the round, or who opened it if it is still open."""
        return (self.settled or self.voided or self.bets).actor

    @property
    def status(self) -> str:
        if self.settled is None:
            return "void" if self.voided else "open"
        return "corrected" if self.corrections else "late" if self.settled.data.late else "settled"

    @property
    def bet(self) -> int:
        """All that the seats put up, after any corrections."""
        if self.settlement:
            return sum(result.bet for result in self.settlement.seats)
        return sum(bet.amount for bet in self.bets.data.bets)

    @property
    def fees(self) -> int:
        return sum(bet.fee for bet in self.bets.data.bets) if self.settled else 0

    @property
    def house_result(self) -> int:
        """What the round has put in the tray, with its fees, corrections and adjustments."""
        written = (self.settled, *self.corrections, *self.adjustments)
        return self.fees + sum(tray_change(entry.data) for entry in written if entry)

    @property
    def settlement(self) -> ev.Settlement | None:
        """As it stands after any corrections."""
        if self.corrections:
            return self.corrections[-1].data.now
        return self.settled.data.settlement if self.settled else None


class RoundFilter(Struct, frozen=True, kw_only=True):
    """Every field that is set must match."""

    first_day: date | None = None
    last_day: date | None = None
    """Gaming days, both included. A round's day is its shift's."""
    game: str | None = None
    table: int | None = None
    shift: int | None = None
    dealer: str | None = None


def find_round(view: View, number: int) -> RoundRecord | None:
    if not 0 < number <= MAX_NUMBER:
        return None
    return next(_records(view, _ROUND, number=number), None)


def rounds_matching(view: View, chosen: RoundFilter) -> Iterator[RoundRecord]:
    """In the order in which they were opened, a batch in memory at a time."""
    query = _ROUNDS.where(*conditions(chosen)).order_by(rounds.c.number)
    return _records(view, query.execution_options(yield_per=_BATCH))


def rounds_numbered(view: View, numbers: Select[Any]) -> Iterator[RoundRecord]:
    """The rounds whose numbers a query selects, the newest first."""
    query = _ROUNDS.where(rounds.c.number.in_(numbers)).order_by(rounds.c.number.desc())
    return _records(view, query.execution_options(yield_per=_BATCH))


def recent_rounds(view: View, table: int, count: int) -> list[RoundRecord]:
    """A table's latest ended rounds, the newest first."""
    return list(_records(view, _TABLES_LATEST, table=table, count=count))


def conditions(chosen: RoundFilter) -> Iterator[ColumnElement[bool]]:
    if chosen.first_day or chosen.last_day:
        first, last = chosen.first_day or date.min, chosen.last_day or date.max
        in_period = shifts.c.gaming_day.between(first.isoformat(), last.isoformat())
        yield rounds.c.shift.in_(select(shifts.c.number).where(in_period))
    if chosen.game is not None:
        versions = select(rule_versions.c.digest).where(rule_versions.c.game == chosen.game)
        yield rounds.c.rules.in_(versions)
    if chosen.table is not None:
        yield rounds.c.table_id == chosen.table
    if chosen.shift is not None:
        yield rounds.c.shift == chosen.shift
    if chosen.dealer is not None:
        yield rounds.c.dealer == chosen.dealer


def _records(view: View, query: Select[Any], **bound: int) -> Iterator[RoundRecord]:
    for batch in view.connection.execute(query, bound).partitions(_BATCH):
        later = _later_entries(view, [row.number for row in batch])
        for row in batch:
            yield RoundRecord(
                decode_as(ev.BetsLocked, row.bets),
                decode_as(ev.RoundSettled, row.ending) if row.status == "settled" else None,
                decode_as(ev.RoundVoided, row.ending) if row.status == "voided" else None,
                tuple(
                    decode_as(ev.RoundCorrected, body)
                    for body in later.get((row.number, ev.RoundCorrected.TYPE), ())
                ),
                tuple(
                    decode_as(ev.ChipsAdjusted, body)
                    for body in later.get((row.number, ev.ChipsAdjusted.TYPE), ())
                ),
            )


def _later_entries(view: View, numbers: list[int]) -> dict[tuple[int, str], list[bytes]]:
    bodies = defaultdict(list)
    for number, type_, body in view.connection.execute(_LATER, {"numbers": numbers}):
        bodies[number, type_].append(body)
    return bodies
