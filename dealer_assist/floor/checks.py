"""Small checks that the controls share."""

import re
from collections.abc import Sequence

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.formats import Formats
from dealer_assist.rules.games import MAX_SEATS

MAX_NAME_CHARS = 80
MAX_NOTE_CHARS = 2000
# Control characters other than tab and line feed, and marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def check_encoding(text: str, what: str) -> None:
    """Python gives a command line's bytes that are not UTF-8 as lone surrogates."""
    message = f"{what} cannot be written as utf-8; set the terminal to UTF-8, and type it again"
    require(not re.search("[\ud800-\udfff]", text), Code.BAD_TEXT, message)


def check_note(text: str, what: str, limit: int = MAX_NOTE_CHARS) -> None:
    require(text.strip(), Code.BAD_TEXT, f"{what} is needed")
    require(len(text) <= limit, Code.BAD_TEXT, f"{what} is over {limit:,} characters")
    require(not _UNPRINTABLE.search(text), Code.BAD_TEXT, f"{what} holds a control character")
    check_encoding(text, what)


def check_name(text: str, what: str, limit: int = MAX_NAME_CHARS) -> None:
    check_note(text, what, limit)
    require(not re.search("[\t\n]", text), Code.BAD_TEXT, f"{what} must be one line")


def check_amount(formats: Formats, amount: int, what: str, least: int | None = 1) -> None:
    """With `least` None the amount may go either way."""
    most = formats.max_amount * 10**formats.digits
    least = -most if least is None else least
    if not least <= amount <= most:
        raise RefusalError(
            Code.BAD_AMOUNT, f"{what} must be from {formats.money(least)} to {formats.money(most)}"
        )


def check_count(formats: Formats, count: ev.Count, what: str, least: int = 0) -> None:
    require(
        count.loose >= 0 and all(stack.count >= 0 for stack in count.stacks),
        Code.BAD_AMOUNT,
        f"{what} holds a negative amount",
    )
    for stack in count.stacks:
        check_amount(formats, stack.value, "a denomination")
    check_amount(formats, count.total, what, least)


def check_seat_amounts(formats: Formats, amounts: Sequence[ev.SeatAmount]) -> None:
    seats = {each.seat for each in amounts if 1 <= each.seat <= MAX_SEATS}
    message = f"seats are distinct, from 1 to {MAX_SEATS}"
    require(len(seats) == len(amounts), Code.BAD_SEATS, message)
    for each in amounts:
        check_amount(formats, each.amount, f"the amount for seat {each.seat}", None)
