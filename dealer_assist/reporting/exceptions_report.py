"""The exceptions with their reviews, as lists and as a PDF."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import tee

from dealer_assist.errors import Code, require
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.registry import EXCEPTION_LABELS
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.reviews.queries import (
    ExceptionFilter,
    Review,
    ReviewedLine,
    find_exceptions,
    reviews_of,
)
from dealer_assist.reporting import floor_listings
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import Listing, Show, Shown, line, pending
from dealer_assist.reporting.shift_report import counts_summary
from dealer_assist.reporting.style import for_print

MOST_IN_A_PDF = 5000


def with_reviews(show: Show, found: Iterable[ReviewedLine], reviewer: str = "") -> Listing:
    """Tells `reviewer` which lines are not theirs to review. The released columns come first."""
    described, reviewed = tee(found)
    plain = floor_listings.exceptions(show, (each.line for each in described))

    def reviewers(each: ReviewedLine) -> Shown | str:
        names = {review.actor: show.person(review.actor).text for review in each.reviews}
        waiting = "not yet" if each.awaits(reviewer) else "needs someone else"
        return ", ".join(names.values()) or pending(waiting)

    lines = (
        line(*start.cells, reviewers(each))
        for start, each in zip(plain.lines, reviewed, strict=True)
    )
    return Listing([*plain.columns, Column("Reviewed by", 1.2)], lines)


def reviews(show: Show, found: Iterable[Review]) -> Listing:
    columns = [
        *(Column("Review", 0.6), Column("Signed", 1.6), Column("By", 1.4)),
        *(Column("Exceptions", 0.8, right=True), Column("Note", 4)),
    ]
    lines = [
        line(
            Shown(str(each.index), each.index),
            show.moment(each.time),
            show.person(each.actor),
            show.count(len(each.data.entries)),
            each.data.note,
        )
        for each in found
    ]
    return Listing(columns, lines)


def exceptions_report(
    casino: Casino, repo: Repository, chosen: ExceptionFilter, made_by: str
) -> bytes:
    casino, repo = for_print(casino, repo)
    show, found = Show(repo), list(find_exceptions(casino, repo, chosen, MOST_IN_A_PDF + 1))
    message = f"a PDF holds {MOST_IN_A_PDF:,} exceptions; choose fewer days, or a spreadsheet"
    require(len(found) <= MOST_IN_A_PDF, Code.BAD_REQUEST, message)
    document = Document(casino, repo, "Exceptions", " · ".join(_in_words(show, chosen)), made_by)
    waiting = sum(not each.reviews for each in found)
    counts = {
        "Exceptions": len(found),
        "Reviewed": len(found) - waiting,
        "Not yet reviewed": waiting,
    }
    document.figures([(label, show.count(count).cell()) for label, count in counts.items()])
    if found:
        kinds = Counter(each.line.exception or "" for each in found)
        document.text(counts_summary(dict(sorted(kinds.items()))))
        document.listing("Exceptions, the newest first", with_reviews(show, found), size=6.8)
        document.listing("Signed reviews", reviews(show, reviews_of(found)))
        document.note("Nobody reviews what they did or approved, or what is about their account.")
    else:
        document.text("There was no such exception in this period.", bold=True)
    document.seal()
    return document.build()


def _in_words(show: Show, chosen: ExceptionFilter) -> Iterator[str]:
    yield "Gaming days {} to {}".format(*map(show.formats.day, chosen.days))
    if chosen.code:
        yield f"kind: {EXCEPTION_LABELS.get(chosen.code, chosen.code)}"
    if chosen.table is not None:
        yield f"table: {show.repo.table(chosen.table).settings.name}"
    for role, username in (("dealer", chosen.dealer), ("approver", chosen.approver)):
        if username:
            yield f"{role}: {show.person(username).text}"
    if chosen.is_reviewed is not None:
        yield "only those reviewed" if chosen.is_reviewed else "only those not yet reviewed"
