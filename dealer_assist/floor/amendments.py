"""What every amendment shares: it keeps the old value and the new one, and says why."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from dealer_assist.errors import Code, require
from dealer_assist.floor.checks import check_note
from dealer_assist.floor.event_rules import ExceptionKind

V = TypeVar("V", covariant=True)

AMENDED = (ExceptionKind("amendment", "Amendment"),)


class Amends(Protocol[V]):
    @property
    def was(self) -> V: ...
    @property
    def now(self) -> V: ...
    @property
    def reason(self) -> str: ...


def check_amendment(event: Amends[object], recorded: object) -> None:
    """`recorded` is the figure as it stands, which someone may have amended in the meantime."""
    message = "this has been changed since you saw it; look at it again"
    require(event.was == recorded, Code.CONFLICT, message)
    require(event.now != event.was, Code.CONFLICT, "the amendment changes nothing")
    check_note(event.reason, "a reason")


def amendment_in_words(event: Amends[V], name: str, words: Callable[[V], str]) -> Iterator[str]:
    yield from (f"{name}: {words(event.was)} → {words(event.now)}", event.reason)
