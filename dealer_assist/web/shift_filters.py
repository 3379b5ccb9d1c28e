"""The filters that the lists of shifts, slips, accounts and exceptions share."""

from typing import get_args

from dealer_assist.errors import Code, quoted, require
from dealer_assist.floor.events import Role, SlipKind
from dealer_assist.floor.registry import EXCEPTION_LABELS
from dealer_assist.floor.reviews.queries import ExceptionFilter
from dealer_assist.floor.reviews.rules import REVIEWERS
from dealer_assist.floor.shifts.queries import ShiftFilter
from dealer_assist.floor.shifts.state import SlipStatus, Stage
from dealer_assist.floor.slips.queries import SlipFilter
from dealer_assist.web.access import casino
from dealer_assist.web.forms import typed, typed_day, typed_number
from dealer_assist.web.lists import typed_days

Choice = tuple[str, str, list[tuple[object, str]]]
"""A field's name, its label and its options."""

_WORDS = {
    "stage": get_args(Stage),
    "kind": get_args(SlipKind),
    "status": get_args(SlipStatus),
    "reviewed": ("yes", "no"),
}


def shift_choices() -> list[Choice]:
    return [_tables(), _words("stage", "Status")]


def slip_choices() -> list[Choice]:
    return [_tables(), _words("kind", "Kind"), _words("status", "Status")]


def exception_choices() -> list[Choice]:
    return [
        ("kind", "Kind", sorted(EXCEPTION_LABELS.items(), key=lambda kind: kind[1])),
        _tables(),
        _people("dealer", "Dealer", Role.DEALER),
        _people("approver", "Approved by", *REVIEWERS),
        _words("reviewed", "Reviewed"),
    ]


def typed_exception_filter() -> ExceptionFilter:
    reviewed = _typed_word("reviewed")
    return ExceptionFilter(
        typed_days(),
        typed("kind") or None,
        typed_number("table", "the table"),
        typed("dealer").lower() or None,
        typed("approver").lower() or None,
        reviewed == "yes" if reviewed else None,
    )


def typed_shift_filter() -> ShiftFilter:
    days = typed_day("first_day", "the first day"), typed_day("last_day", "the last day")
    return ShiftFilter(*days, typed_number("table", "the table"), _typed_word("stage"))


def typed_slip_filter() -> SlipFilter:
    return SlipFilter(typed_shift_filter(), _typed_word("kind"), _typed_word("status"))


def _tables() -> Choice:
    with casino().reading() as repo:
        return "table", "Table", [(table.id, table.settings.name) for table in repo.tables()]


def _people(name: str, label: str, *roles: Role) -> Choice:
    with casino().reading() as repo:
        people = [person for person in repo.people() if person.role in roles]
    return name, label, [(person.username, person.name) for person in people]


def _words(name: str, label: str) -> Choice:
    return name, label, [(word, word) for word in _WORDS[name]]


def _typed_word(name: str) -> str | None:
    word, known = typed(name).lower(), _WORDS[name]
    message = f"the {name} {quoted(word)} is not one of {', '.join(known)}"
    require(not word or word in known, Code.BAD_REQUEST, message)
    return word or None
