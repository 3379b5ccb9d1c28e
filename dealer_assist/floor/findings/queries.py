"""The findings on the record."""

from typing import NamedTuple

from sqlalchemy import select

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry, decode_as
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.schema import journal
from dealer_assist.ledger.store import entries

_BODIES = (
    select(entries.c.body)
    .join(journal, journal.c.entry == entries.c.position)
    .order_by(journal.c.entry)
)
_RAISED = _BODIES.where(journal.c.type == ev.FindingRaised.TYPE)
_REVIEWS = _BODIES.where(journal.c.type == ev.FindingReviewed.TYPE)


class RecordedFinding(NamedTuple):
    raised: Entry[ev.FindingRaised]
    reviews: list[Entry[ev.FindingReviewed]]


def recorded_findings(repo: Repository) -> dict[int, RecordedFinding]:
    """By number, the oldest first."""
    if not repo.counters.last_finding:
        return {}
    raised = (decode_as(ev.FindingRaised, body) for body in repo.connection.scalars(_RAISED))
    found = {each.data.finding: RecordedFinding(each, []) for each in raised}
    for body in repo.connection.scalars(_REVIEWS):
        review = decode_as(ev.FindingReviewed, body)
        found[review.data.finding].reviews.append(review)
    return found


def unreviewed_findings(repo: Repository) -> list[ev.FindingRaised]:
    return [each.raised.data for each in recorded_findings(repo).values() if not each.reviews]
