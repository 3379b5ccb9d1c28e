"""What a verification found."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev

Progress = Callable[[int, int], None]
"""Called with what is done and the total."""

_MAX_MESSAGE_CHARS = 600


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

    def name_casino(self, founded: ev.CasinoFounded) -> None:
        self.casino = printable(founded.name + (" (DEMO)" if founded.demo else ""))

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


def printable(text: str) -> str:
    """Shorten text and escape control characters, so a forged ledger cannot redraw a screen."""
    cut = text if len(text) <= _MAX_MESSAGE_CHARS else text[:_MAX_MESSAGE_CHARS] + "…"
    return "".join(
        char if char.isprintable() or char in "\xa0\u202f" else ascii(char)[1:-1] for char in cut
    )
