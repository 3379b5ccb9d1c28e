"""The players whom the cage may have to pay, and those whom it has paid."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.settlement import due
from dealer_assist.floor.schema import journal

CLAIMS_LISTED_FOR = timedelta(days=30)


class Claim(NamedTuple):
    record: RoundRecord
    seat: int
    owed: int
    """Written off, and still unpaid."""
    paid: int


def claim_of(record: RoundRecord, seat: int) -> Claim:
    owed = sum(max(debt.amount, 0) for debt in record.written_off if debt.seat == seat)
    return Claim(record, seat, owed, record.paid_at_cage(seat))


def recent_claims(repo: Repository, now: datetime) -> Iterator[Claim]:
    """In closed shifts, the latest round first."""
    query = select(journal.c.round).where(
        journal.c.type.in_((ev.RoundCorrected.TYPE, ev.PaidAtCage.TYPE)),
        journal.c.time >= timestamp(now - CLAIMS_LISTED_FOR),
    )
    for number in repo.connection.scalars(query.distinct().order_by(journal.c.round.desc())).all():
        record = repo.round(number)
        for seat in sorted(due(record.settlement) if record.settlement else ()):
            claim = claim_of(record, seat)
            if (claim.owed or claim.paid) and repo.shift(record.bets.data.shift).closed:
                yield claim
