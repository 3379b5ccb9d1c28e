"""What a verification found."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from sqlalchemy.exc import DBAPIError

from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.ledger.database import first_line
from dealer_assist.ledger.trouble import is_machine_trouble

Progress = Callable[[int, int], None]
"""Called with what is done and the total."""

_MAX_MESSAGE_CHARS = 600
_WRONG_TYPE = "it holds a value of the wrong type"


def no_progress(_done: int, _total: int) -> None:
    pass


class Fault(Struct):
    code: str
    entry: int | None
    """None where no single entry is to blame."""
    message: str
    also_at: list[int] = []
    """Later entries with the very same fault, as when the entry that they rest on is gone."""


class OpenRound(Struct, frozen=True):
    round: int
    table: int
    entry: int


class Findings(Struct, dict=True):
    sound: bool = True
    casino: str = ""
    entries: int = 0
    root: str = ""
    rounds_settled: int = 0
    rounds_voided: int = 0
    corrections: int = 0
    checkpoints: int = 0
    """How many checkpoints matched the ledger."""
    open_rounds: list[OpenRound] = []
    notes: list[str] = []
    """What an auditor should know, though it is no fault."""
    faults: list[Fault] = []

    def __post_init__(self) -> None:
        self._by_message: dict[str, Fault] = {}

    def fault(self, code: str, entry: int | None, message: str) -> None:
        self.sound, message = False, printable(message)
        if entry is not None and (same := self._by_message.get(message)):
            same.also_at.append(entry)
            return
        self.faults.append(Fault(code, entry, message))
        if entry is not None:
            self._by_message[message] = self.faults[-1]

    def blame(self, entry: int | None, error: Exception) -> None:
        """Trouble on this machine is raised again, since it says nothing of the record."""
        if is_machine_trouble(error):
            raise error
        if isinstance(error, RefusalError):
            self.fault(error.code, entry, error.message)
        else:
            self.fault("absurd", entry, f"its content makes no sense ({error!r})")

    @contextmanager
    def blaming(self, entry: int | None) -> Iterator[None]:
        try:
            yield
        # A signed entry can still hold anything, so any exception counts as its fault.
        except Exception as error:
            self.blame(entry, error)

    @contextmanager
    def reading(self, code: str, what: str) -> Iterator[None]:
        """A fault if the database's content makes the reading inside fail."""
        try:
            yield
        except (DBAPIError, TypeError) as error:
            if is_machine_trouble(error):
                raise
            cause = first_line(error) if isinstance(error, DBAPIError) else _WRONG_TYPE
            self.fault(code, None, f"{what} cannot be read: {cause}")

    def name_casino(self, founded: ev.CasinoFounded) -> None:
        self.casino = printable(casino_name(founded))

    def count(self, event: ev.Event) -> None:
        match event:
            case ev.RoundSettled():
                self.rounds_settled += 1
            case ev.RoundVoided():
                self.rounds_voided += 1
            case ev.RoundCorrected():
                self.corrections += 1

    def note(self, text: str) -> None:
        self.notes.append(printable(text))


def casino_name(founded: ev.CasinoFounded) -> str:
    return founded.name + (" (DEMO)" if founded.demo else "")


def printable(text: str) -> str:
    """Shorten text and escape control characters, so a forged ledger cannot redraw a screen."""
    cut = text if len(text) <= _MAX_MESSAGE_CHARS else text[:_MAX_MESSAGE_CHARS] + "…"
    return "".join(
        char if char.isprintable() or char in "\xa0\u202f" else ascii(char)[1:-1] for char in cut
    )
