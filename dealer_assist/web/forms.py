"""What every form shares: a request id, signatures, and a refusal that loses nothing typed."""

from collections.abc import Callable
from datetime import date
from typing import Any
from uuid import uuid4

from flask import render_template, request
from flask.typing import ResponseReturnValue

from dealer_assist.errors import RefusalError, quoted, refusals_about
from dealer_assist.floor.actions.passwords import authenticate
from dealer_assist.floor.work import Request
from dealer_assist.web.access import casino, me
from dealer_assist.web.failures import status_of


def new_request_id() -> str:
    return uuid4().hex


def typed(name: str) -> str:
    """A field of the form or the query. Browsers send a line break as CR LF."""
    return request.values.get(name, "").replace("\r\n", "\n").strip()


def typed_amount(name: str, what: str) -> int:
    with refusals_about(what):
        return casino().formats.parse_amount(typed(name))


def typed_number(name: str, what: str) -> int | None:
    """A whole number, or None for an empty field."""
    text = typed(name).removeprefix("#")
    if text and not (text.isascii() and text.isdigit() and len(text) < 10):
        raise RefusalError("bad-number", f"{what}: {quoted(text)} is not a whole number")
    return int(text) if text else None


def typed_day(name: str, what: str) -> date | None:
    try:
        return date.fromisoformat(typed(name)) if typed(name) else None
    except ValueError:
        message = f"{what}: {quoted(typed(name))} is not a date written like 2026-10-24"
        raise RefusalError("bad-date", message) from None


def signatory(prefix: str, what: str) -> str | None:
    """The person whose own credentials are in the `<prefix>_username` and `_password` fields."""
    if not (username := typed(f"{prefix}_username")):
        return None
    with refusals_about(what):
        return authenticate(casino(), username, request.form.get(f"{prefix}_password", "")).username


def form_request() -> Request:
    """The id was made with the page, so a double click sends it twice and records once."""
    return Request(me().username, typed("request_id"), signatory("approver", "approval"))


def form_page(
    template: str, submit: Callable[[], ResponseReturnValue], **context: Any
) -> ResponseReturnValue:
    """Show a form; on POST submit it, and show it again as it was typed if that is refused."""
    if request.method != "POST":
        return render_template(template, **context)
    try:
        return submit()
    except RefusalError as refusal:
        return render_template(template, refusal=refusal, **context), status_of(refusal)
