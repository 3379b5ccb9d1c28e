"""The exceptions that a filter picks, each with its reviews."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import islice

from msgspec import Struct
from sqlalchemy import func, select

from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.journal import EXCEPTIONS, JournalLine, on_days, read_lines
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.reviews.rules import people_in
from dealer_assist.floor.schema import journal, rounds

Review = Entry[ev.ExceptionsReviewed]


class ExceptionFilter(Struct, frozen=True):
    days: tuple[date, date]
    kind: str | None = None
    table: int | None = None
    dealer: str | None = None
    approver: str | None = None
    is_reviewed: bool | None = None

    @property
    def code(self) -> str | None:
        """Released links name a kind by its first label, from which its code came."""
        return self.kind and self.kind.lower().replace(" ", "-")


class ReviewedLine(Struct, frozen=True):
    line: JournalLine
    reviews: list[Review]
    """Those that stand, oldest first."""

    def awaits(self, username: str) -> bool:
        """Whether this person may review it, and has not."""
        reviewers = {review.actor for review in self.reviews}
        return username not in reviewers | people_in(self.line.entry)


def find_exceptions(
    casino: Casino,
    repo: Repository,
    chosen: ExceptionFilter,
    count: int | None = None,
    skip: int = 0,
) -> Iterator[ReviewedLine]:
    """The newest first."""
    return islice(islice(_matching(casino, repo, chosen), skip, None), count)


def reviews_of(found: list[ReviewedLine]) -> list[Review]:
    """The newest first."""
    by_index = {review.index: review for each in found for review in each.reviews}
    return [by_index[index] for index in sorted(by_index, reverse=True)]


def _matching(casino: Casino, repo: Repository, chosen: ExceptionFilter) -> Iterator[ReviewedLine]:
    query = EXCEPTIONS.where(on_days(casino, repo, *chosen.days))
    if chosen.code:
        query = query.where(journal.c.exception == chosen.code)
    first = repo.connection.scalar(query.with_only_columns(func.min(journal.c.entry)))
    if first is None:
        return
    reviews = _reviews_since(repo, first)
    for line in read_lines(repo, query.order_by(journal.c.entry.desc())):
        standing = reviews.get(line.entry.index, [])
        if (
            chosen.table in (None, line.table)
            and chosen.approver in (None, line.entry.approver)
            and chosen.is_reviewed in (None, bool(standing))
            and (chosen.dealer is None or _concerns(repo, line, chosen.dealer))
        ):
            yield ReviewedLine(line, standing)


def _concerns(repo: Repository, line: JournalLine, dealer: str) -> bool:
    """They had a part in it, dealt its round, or dealt in the shift whose variance it is."""
    if dealer in people_in(line.entry):
        return True
    if isinstance(line.entry.data, ev.ShiftSignedOff):
        dealt = rounds.c.shift == line.shift
    elif line.round is not None:
        dealt = rounds.c.number == line.round
    else:
        return False
    return dealer in repo.connection.scalars(select(rounds.c.dealer).where(dealt).distinct()).all()


def _reviews_since(repo: Repository, entry: int) -> dict[int, list[Review]]:
    """The reviews that stand, by the index of each entry that they cover."""
    withdrawn = {each.data.review for each in repo.entries_of(ev.ReviewWithdrawn, after=entry)}
    by_entry = defaultdict(list)
    for review in repo.entries_of(ev.ExceptionsReviewed, after=entry):
        if review.index not in withdrawn:
            for index in review.data.entries:
                by_entry[index].append(review)
    return by_entry
