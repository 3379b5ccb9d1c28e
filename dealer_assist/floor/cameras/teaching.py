"""The rules of adopting what the card reader was taught, and of undoing that."""

from collections.abc import Iterator
from typing import cast

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.evidence import is_digest
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, register
from dealer_assist.floor.state import CasinoState


def teachings_in_force(casino: CasinoState) -> list[Entry[ev.ReaderTaught]]:
    """Oldest first. Each builds on the one before, so only the last can be undone."""
    in_force: list[Entry[ev.ReaderTaught]] = []
    for entry in casino.teaching_entries():
        if isinstance(entry.data, ev.ReaderTaught):
            in_force.append(cast(Entry[ev.ReaderTaught], entry))
        else:
            del in_force[-1:]
    return in_force


def taught_model(casino: CasinoState) -> str:
    """The digest of the reader that the tables are to use, or "" for the shipped one."""
    in_force = teachings_in_force(casino)
    return in_force[-1].data.model if in_force else ""


@register
class Teaching(EventRules[ev.ReaderTaught]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = (ExceptionKind("teaching", "Reader taught"),)

    def check(self) -> None:
        """The pictures are not kept, so a replay can only check that the scores are possible."""
        self.check_controls(2, "teaching the reader")
        event = self.event
        require(is_digest(event.model), Code.BAD_TEXT, "`model` is not a digest")
        message = "that reader is in use already"
        require(event.model != taught_model(self.casino), Code.CONFLICT, message)
        are_possible = event.before.cards == event.after.cards > 0 and all(
            0 <= score.sure <= score.found <= score.cards and score.wrong >= 0
            for score in (event.before, event.after)
        )
        require(are_possible, Code.BAD_NUMBER, "the reader's scores do not add up")

    def apply(self) -> None:
        self.casino.save_teaching(cast(Entry[ev.Event], self.entry))

    def describe(self) -> Iterator[str]:
        before, after = self.event.before, self.event.after
        yield f"the card reader was taught a deck, and is now {self.event.model[:12]}"
        yield f"of {after.cards} cards it read {after.sure} surely (before, {before.sure})"
        yield f"{after.wrong} of its sure reads were wrong (before, {before.wrong})"


@register
class Undoing(EventRules[ev.TeachingUndone]):
    authors = Teaching.authors
    exceptions = Teaching.exceptions

    def check(self) -> None:
        is_in_use = self.event.model and self.event.model == taught_model(self.casino)
        require(is_in_use, Code.CONFLICT, "that teaching is not the one in use")

    def apply(self) -> None:
        self.casino.save_teaching(cast(Entry[ev.Event], self.entry))

    def describe(self) -> Iterator[str]:
        yield f"the teaching of card reader {self.event.model[:12]} was undone"
