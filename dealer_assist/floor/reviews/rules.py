"""The rules of reviewing exceptions."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.amendments import AMENDED
from dealer_assist.floor.checks import check_note
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.event_rules import EventRules, register

REVIEWERS = (ev.Role.PIT_BOSS, ev.Role.MANAGER)


def people_in(entry: Entry[ev.Event]) -> set[str]:
    """Who asked for, wrote, approved or signed an entry, and whose account it is about."""
    fields = ("dealer", "cage", "asker", "username")
    named = (getattr(entry.data, field, None) for field in fields)
    return {username for username in (entry.actor, entry.approver, *named) if username}


@register
class Reviewing(EventRules[ev.ExceptionsReviewed]):
    authors = REVIEWERS

    def check(self) -> None:
        self.check_controls(2, "a review")
        indexes = self.event.entries
        require(indexes, Code.BAD_REQUEST, "there is no exception here for you to review")
        is_in_order = list(indexes) == sorted(set(indexes))
        require(is_in_order, Code.BAD_REQUEST, "a review names each entry once, in order")
        for index in indexes:
            is_own = self.actor in people_in(self.casino.earlier_entry(index))
            message = f"you had a part in entry {index}, so someone else must review it"
            require(not is_own, Code.FORBIDDEN, message)
        if self.event.note:
            check_note(self.event.note, "the note")


@register
class Withdrawing(EventRules[ev.ReviewWithdrawn]):
    authors = REVIEWERS
    exceptions = AMENDED

    def check(self) -> None:
        review = self.casino.earlier_entry(self.event.review)
        is_own = isinstance(review.data, ev.ExceptionsReviewed) and review.actor == self.actor
        require(is_own, Code.FORBIDDEN, f"entry {review.index} is not a review of yours")
        check_note(self.event.reason, "a reason")

    def describe(self) -> Iterator[str]:
        yield from (f"review {self.event.review} was withdrawn", self.event.reason)
