"""Small checks that the controls share."""

import re

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model.formats import Formats
from dealer_assist.rules.money import MAX_MAJOR_UNITS

MAX_NAME_CHARS = 80
MAX_NOTE_CHARS = 2000
# Control characters other than tab and line feed, and marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def require(holds: object, code: str, message: str) -> None:
    if not holds:
        raise RefusalError(code, message)


def check_note(text: str, what: str, limit: int = MAX_NOTE_CHARS) -> None:
    require(text.strip(), "bad-text", f"{what} is needed")
    require(len(text) <= limit, "bad-text", f"{what} is over {limit:,} characters")
    require(not _UNPRINTABLE.search(text), "bad-text", f"{what} holds a control character")


def check_name(text: str, what: str, limit: int = MAX_NAME_CHARS) -> None:
    check_note(text, what, limit)
    require(not re.search("[\t\n]", text), "bad-text", f"{what} must be one line")


def check_amount(formats: Formats, amount: int, what: str, least: int | None = 1) -> None:
    """With `least` None the amount may go either way."""
    most = MAX_MAJOR_UNITS * 10**formats.digits
    least = -most if least is None else least
    if not least <= amount <= most:
        raise RefusalError(
            "bad-amount", f"{what} must be from {formats.money(least)} to {formats.money(most)}"
        )
