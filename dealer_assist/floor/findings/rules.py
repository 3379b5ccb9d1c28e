"""The rules of raising a finding, and of reviewing one."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_note
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, register

REVIEWERS = (ev.Role.PIT_BOSS, ev.Role.MANAGER)


@register
class Raising(EventRules[ev.FindingRaised]):
    authors = (SYSTEM,)
    exceptions = (ExceptionKind("audit-finding", "Audit finding"),)

    def check(self) -> None:
        """The statistics are not replayed: whoever doubts them runs the audit."""
        self.check_controls(2, "a finding")
        due = self.casino.counters.last_finding + 1
        require(self.event.finding == due, Code.CONFLICT, f"the next finding is number {due}")
        for name in ("matter", "title", "evidence"):
            check_note(getattr(self.event, name), f"the finding's {name}")
        if self.event.username:
            self.casino.person(self.event.username)

    def apply(self) -> None:
        self.casino.advance(last_finding=self.event.finding)
        self.casino.save_finding_entry(self.entry)

    def describe(self) -> Iterator[str]:
        yield from (f"finding {self.event.finding}", self.event.title, self.event.evidence)


@register
class Reviewing(EventRules[ev.FindingReviewed]):
    """A finding may be reviewed again, which is how a mistaken review is put right."""

    authors = REVIEWERS
    exceptions = (ExceptionKind("finding-reviewed", "Finding reviewed"),)

    def check(self) -> None:
        event, counters = self.event, self.casino.counters
        is_raised = 0 < event.finding <= counters.last_finding
        require(is_raised, Code.NOT_FOUND, f"there is no finding {event.finding}")
        is_own = self.casino.finding_entries()[event.finding - 1].data.username == self.actor
        require(not is_own, Code.FORBIDDEN, "this finding is about you, so someone else reviews it")
        message = f"the latest round is {counters.last_round}"
        require(event.last_round == counters.last_round, Code.CONFLICT, message)
        check_note(event.note, "a note of what was checked")

    def describe(self) -> Iterator[str]:
        yield from (f"finding {self.event.finding}", self.event.note)
