"""The screens that face a table's players: their codes, pairing and revoking."""

import re
import secrets
from collections.abc import Iterator
from unicodedata import normalize

from dealer_assist.errors import Code, RefusalError, quoted, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.event_rules import ExceptionKind, TableEventRules, register
from dealer_assist.floor.state import CasinoState
from dealer_assist.floor.tables.state import TableState

MAX_DISPLAYS = 4
# No 0, 1, I, L or O. With a prime number of characters, the check catches any one slip or swap.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE = re.compile(f"[{_ALPHABET}]{{9}}")
_DISPLAY = (ExceptionKind("display", "Player display"),)


def new_code() -> str:
    body = "".join(secrets.choice(_ALPHABET) for _ in range(8))
    return body + _check_character(body)


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:6]} {code[6:]}"


def parse_code(text: str) -> str:
    """A code as it was typed, in either case and with any spaces or dashes."""
    return re.sub(r"[\W_]", "", normalize("NFKC", text)).upper()


def table_showing_on(casino: CasinoState, code: str) -> TableState | None:
    return next((table for table in casino.tables() if code in table.displays), None)


def _check_character(body: str) -> str:
    total = sum(weight * _ALPHABET.index(each) for weight, each in enumerate(body, 1))
    return _ALPHABET[total % len(_ALPHABET)]


@register
class Pairing(TableEventRules[ev.DisplayPaired]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = _DISPLAY
    outdates_requests = False

    def check_subject(self) -> None:
        """A display is best paired before its table opens."""

    def check(self) -> None:
        code = self.event.code
        require(
            _CODE.fullmatch(code) and code[-1] == _check_character(code[:-1]),
            Code.BAD_TEXT,
            f"{quoted(code)} is not a display's code; type the nine characters on its screen",
        )
        if paired := table_showing_on(self.casino, code):
            message = f"that display already shows {paired.settings.name}; revoke it there first"
            raise RefusalError(Code.CONFLICT, message)
        message = f"a table has at most {MAX_DISPLAYS} displays; revoke one first"
        require(len(self.table.displays) < MAX_DISPLAYS, Code.CONFLICT, message)

    def apply(self) -> None:
        self.table.displays[self.event.code] = self.entry.index

    def describe(self) -> Iterator[str]:
        yield f"display {spaced(self.event.code)} was paired"


@register
class Revoking(TableEventRules[ev.DisplayRevoked]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = _DISPLAY
    outdates_requests = False

    def check_subject(self) -> None:
        """A display can be revoked while its table is closed."""

    def check(self) -> None:
        message = "that display is not paired with this table"
        require(self.event.code in self.table.displays, Code.CONFLICT, message)

    def apply(self) -> None:
        del self.table.displays[self.event.code]

    def describe(self) -> Iterator[str]:
        yield f"display {spaced(self.event.code)} was revoked"
