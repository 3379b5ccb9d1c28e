"""What every form shares: a request id, signatures, and a refusal that loses nothing typed."""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple
from uuid import uuid4

import msgspec
from flask import render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from dealer_assist.errors import Code, RefusalError, quoted, refusals_about, require
from dealer_assist.floor.approvals.gathering import AwaitingSignaturesError, gather_signatures
from dealer_assist.floor.approvals.stand_ins import Signer
from dealer_assist.floor.approvals.waiting import send, withdraw
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.events import Count, Role, Stack
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.shifts.gaming_day import check_day
from dealer_assist.floor.staff.passwords import plain_username
from dealer_assist.reporting.spreadsheet import IsoTime, Percent
from dealer_assist.web.access import casino, check_signature, me, visitor
from dealer_assist.web.failures import status_of
from dealer_assist.web.held_forms import is_restored, sealed_form

_CHANGED = "this page has changed since you opened it; check it, then send it again"


def _cell_text(value: object) -> str:
    """msgspec encodes text and decimals, but not their subclasses."""
    if isinstance(value, IsoTime | Percent):
        return str(value)
    raise NotImplementedError(f"a form's figures cannot hold a {type(value).__name__}")


class View(NamedTuple):
    """What a form's page shows of the casino."""

    figures: object
    """What the person confirms by sending the form."""
    context: dict[str, Any]

    @property
    def digest(self) -> str:
        encoded = msgspec.json.encode(self.figures, enc_hook=_cell_text, order="deterministic")
        return sha256(encoded).hexdigest()

    @property
    def has_changed(self) -> bool:
        """A released client does not say what it saw."""
        return request.form.get("seen", "") not in ("", self.digest)


def new_request_id() -> str:
    return uuid4().hex


def typed(name: str) -> str:
    """A field of the form or the query. Browsers send a line break as CR LF."""
    return request.values.get(name, "").replace("\r\n", "\n").strip()


def read_amount(text: str, what: str) -> int:
    with refusals_about(what):
        return casino().formats.parse_amount(text)


def typed_amount(name: str, what: str) -> int:
    return read_amount(typed(name), what)


def typed_number(name: str, what: str) -> int | None:
    """A whole number, or None for an empty field."""
    text = typed(name).removeprefix("#")
    return _whole_number(text, what) if text else None


def typed_numbers(name: str, what: str) -> tuple[int, ...]:
    """From ticked boxes of one name, or from one field with spaces between them."""
    return tuple(_whole_number(text, what) for text in " ".join(request.form.getlist(name)).split())


def _whole_number(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise RefusalError(Code.BAD_NUMBER, f"{what}: {quoted(text)} is not a whole number")
    return int(text)


def typed_day(name: str, what: str) -> date | None:
    try:
        return check_day(date.fromisoformat(typed(name))) if typed(name) else None
    except ValueError:
        message = f"{what}: {quoted(typed(name))} is not a date written like 2026-10-24"
        raise RefusalError(Code.BAD_DATE, message) from None


def typed_time(name: str, what: str, *, latest: bool) -> str | None:
    """A local time as a timestamp. `latest` picks between the two when the clocks go back."""
    if not typed(name):
        return None
    try:
        moment = datetime.fromisoformat(typed(name))
    except ValueError:
        message = f"{what}: {quoted(typed(name))} is not a time written like 2026-10-24 23:50"
        raise RefusalError(Code.BAD_DATE, message) from None
    check_day(moment.date())
    return timestamp(
        moment.replace(tzinfo=moment.tzinfo or casino().formats.zone, fold=int(latest))
    )


def denominations_of(usual: Sequence[int], *counts: Count | None) -> list[int]:
    """A withdrawn value may still lie in a tray, or stand on a form that was opened before."""
    counted = (stack.value for count in counts if count for stack in count.stacks)
    fields = (re.fullmatch("count_([1-9][0-9]{0,16})", name) for name in request.form)
    return sorted({*usual, *counted, *(int(each[1]) for each in fields if each and typed(each[0]))})


def typed_count(denominations: Sequence[int]) -> Count:
    """The fields of the `count` macro: a number of each denomination, and a loose amount."""
    formats = casino().formats
    fields = {value: f"count_{value}" for value in reversed(denominations_of(denominations))}
    if not any(map(typed, (*fields.values(), "loose"))):
        raise RefusalError(
            Code.BAD_AMOUNT, "nothing was counted; type 0 if there really is nothing"
        )
    stacks = []
    for value, name in fields.items():
        with refusals_about(f"the number of {formats.money(value)}"):
            if number := formats.parse_count(typed(name) or "0"):
                stacks.append(Stack(value, number))
    return Count(tuple(stacks), typed_amount("loose", "the loose amount") if typed("loose") else 0)


def needed_signatory(prefix: str, what: str, role: Role | None = None) -> str:
    if (username := signatory(prefix, what, role)) is None:
        raise RefusalError(Code.SIGNATURE_NEEDED, f"{what} must sign")
    return username


def signatory(prefix: str, what: str, role: Role | None = None) -> str | None:
    """The person whose own credentials are in the `<prefix>_username` and `_password` fields.

    Without a password it is a stand-in, and the signer is asked on their own screen: the person
    who is named, or else anyone in the `role`. A prefix such as `cage` is its own role.
    """
    username, secret = typed(f"{prefix}_username"), request.form.get(f"{prefix}_password", "")
    with refusals_about(what):
        if not secret and prefix in _prefixes_to_ask():
            if username:
                with casino().reading() as repo:
                    person = repo.person(plain_username(username))
                return Signer(prefix, person.role, person.username).stand_in
            if (role or prefix in list(Role)) and not typed("absent"):
                return Signer(prefix, role or Role(prefix)).stand_in
        return check_signature(username, secret).username if username else None


def _prefixes_to_ask() -> list[str]:
    """The `signature` macro names its prefix. A released client names none, and asks nobody."""
    return request.form.getlist("ask") if casino().settings.sign_on_own_screens else []


def form_request() -> Request:
    """The id was made with the page, so a double click sends it twice and records once."""
    name, approver = me().username, signatory("approver", "approval")
    gather = partial(gather_signatures, name) if _prefixes_to_ask() else None
    return Request(name, typed("request_id"), approver, gather_signatures=gather)


def form_page(
    template: str, submit: Callable[[], ResponseReturnValue], **context: Any
) -> ResponseReturnValue:
    """Show a form; on POST submit it, and show it again as it was typed if that is refused."""
    return _form_page(submit, lambda outcome: render_template(template, **outcome | context))


def figures_page(
    template: str,
    read: Callable[[Repository], View],
    submit: Callable[[Request], ResponseReturnValue],
) -> ResponseReturnValue:
    """A form page that records nothing, and asks again, if the figures that it showed change."""

    def check_unchanged(repo: Repository) -> None:
        require(not read(repo).has_changed, Code.CONFLICT, _CHANGED)

    def render(outcome: dict[str, Any]) -> str:
        with casino().reading() as repo:
            view, refusal = read(repo), outcome.get("refusal")
            # New figures never appear unannounced, whatever brought the page back.
            if view.has_changed and not (refusal and refusal.message == _CHANGED):
                outcome["changed"] = _CHANGED
            return render_template(template, seen=view.digest, **outcome | view.context)

    return _form_page(
        lambda: submit(replace(form_request(), check_unchanged=check_unchanged)), render
    )


def _form_page(
    submit: Callable[[], ResponseReturnValue], render: Callable[[dict[str, Any]], str]
) -> ResponseReturnValue:
    person = visitor()
    outcome: dict[str, Any] = {"author": person and person.username}
    if request.method != "POST":
        return render(outcome)
    if person and "withdraw_request" in request.form:
        withdraw(casino(), person.username, typed("request_id"))
        return render(outcome | {"restored": True})
    if is_restored():
        return render(outcome | {"restored": True, "retry_id": typed("request_id")})
    try:
        return submit()
    except AwaitingSignaturesError as awaiting:
        send(casino(), awaiting.waiting)
        page = render_template("waiting.html", waiting=awaiting.waiting, sealed=sealed_form())
        return page, 202
    except RefusalError as refusal:
        if refusal.code == Code.NOT_RECORDED:
            # A form cut off as it committed may be recorded after all, so it keeps its id.
            outcome["retry_id"] = typed("request_id")
        elif person and _prefixes_to_ask():
            withdraw(casino(), person.username, typed("request_id"))
        return render(outcome | {"refusal": refusal}), status_of(refusal)
