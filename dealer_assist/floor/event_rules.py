"""What each type of event must say of itself. docs/contributing.md walks through one."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, get_args

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import SYSTEM, Entry
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.state import CasinoState
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.games import Game

CONTROLS = 2
"""The version of the controls under which new entries are written. FORMAT.md lists each version.

To change what an existing event may do, raise this and ask `self.controls` in its rules.
"""

E = TypeVar("E", bound=ev.Event)
T = TypeVar("T", bound=ev.TableEvent)
S = TypeVar("S", bound=ev.ShiftEvent)
R = TypeVar("R", bound="type[EventRules[Any]]")


class ExceptionKind(NamedTuple):
    """A reason for a manager or a regulator to look at an entry."""

    code: str
    """Kept in the read tables and in URLs, so it never changes. The label may."""
    label: str
    applies: Callable[[Entry[Any]], object] = lambda entry: True


def was_approved(entry: Entry[ev.Event]) -> bool:
    return entry.approver is not None


OVERRIDE = ExceptionKind("override", "Override", was_approved)


class EventRules(Generic[E]):
    """The rules of one type of event, applied to one entry in one casino."""

    authors: ClassVar[tuple[str, ...]]
    """The roles that may write it."""
    exceptions: ClassVar[tuple[ExceptionKind, ...]] = (OVERRIDE,)
    """An entry is listed under the first of these that applies, if any does."""
    allowed_in_a_halt: ClassVar[bool] = False

    def __init__(self, casino: CasinoState, entry: Entry[E]) -> None:
        self.casino, self.formats, self.entry = casino, casino.formats, entry
        self.event, self.actor = entry.data, entry.actor

    def may_write(self, role: str) -> bool:
        return role in self.authors

    def check_subject(self) -> None:
        """Refuse the event if its table or shift takes no events now."""

    def check(self) -> None:
        """Refuse the event if it may not happen now. Every type of event must define this."""
        raise NotImplementedError

    def approval(self) -> str | None:
        """What a pit boss must approve, or None if the actor needs nobody."""
        return None

    def apply(self) -> None:
        """Change the casino's state. `self.table` and `self.shift` are saved afterwards."""

    def save(self) -> None:
        """Save the table or shift that the event is about."""

    @staticmethod
    def tray_change(event: E) -> int:
        """What the event puts in the table's tray, fees aside."""
        return 0

    def describe(self) -> Iterable[str]:
        """What happened, in phrases, for the list of exceptions. Empty ones are left out."""
        return ()

    @property
    def controls(self) -> int:
        """The version of the controls that was in force when the entry was written."""
        return self.casino.counters.controls

    def check_controls(self, version: int, what: str) -> None:
        """Refuse what the controls have admitted only since that version."""
        message = f"{what} needs version {version} of the controls"
        require(self.controls >= version, Code.CONFLICT, message)

    @property
    def signed(self) -> tuple[str, str, int]:
        """The first fields of a `Signature`."""
        return self.actor, self.entry.time, self.entry.index

    def once_play_has_begun(self, matter: str) -> str | None:
        """An approval that is not needed while the casino is being set up."""
        return matter if self.casino.counters.last_round and self.actor != SYSTEM else None


class TableEventRules(EventRules[T]):
    """For an event at an open table. By default the table's own dealer writes it."""

    authors: ClassVar[tuple[str, ...]] = (ev.Role.DEALER,)
    outdates_requests: ClassVar[bool] = True
    """Whether a request that was made before it must be shown the table again."""

    @cached_property
    def table(self) -> TableState:
        return self.casino.table(self.event.table)

    @cached_property
    def game(self) -> Game:
        return self.casino.game(self.table.settings.rules)

    def check_subject(self) -> None:
        if ev.Role.DEALER in self.authors:
            self.casino.dealers_table(self.actor, self.event.table)
        self.table.check_open()
        if (due := self.table.to_settle_again) and not isinstance(self.event, ev.RoundCorrected):
            raise RefusalError(Code.CONFLICT, f"round {due.round} must first be settled again")

    def save(self) -> None:
        # Earlier entries do not count, so that a request that waited out an upgrade still lands.
        if self.outdates_requests and self.controls >= 2:
            self.table.last_change = self.entry.index
        self.casino.save_table(self.table)


class ShiftEventRules(EventRules[S]):
    """For an event in a shift that has not been signed off."""

    @cached_property
    def shift(self) -> Shift:
        return self.casino.shift(self.event.shift)

    def check_subject(self) -> None:
        message = f"shift {self.shift.number} has been signed off, so only an amendment changes it"
        require(not self.shift.sign_off, Code.CONFLICT, message)

    def save(self) -> None:
        self.casino.save_shift(self.shift)


RULES: dict[type[ev.Event], type[EventRules[Any]]] = {}


def register(rules: R) -> R:
    """Make a class the rules of the event type that it names, as in `EventRules[ev.SignedIn]`."""
    (event_type,) = get_args(vars(rules)["__orig_bases__"][0])
    if event_type in RULES:
        raise TypeError(f"{event_type.TYPE} has rules already")
    if "check" not in vars(rules) or not hasattr(rules, "authors"):
        raise TypeError(f"the rules of {event_type.TYPE} need `authors` and a `check`")
    RULES[event_type] = rules
    return rules
