"""Requests and calls: seeing those that await one's signature, answering, and withdrawing."""

from dealer_assist.errors import Code, require
from dealer_assist.floor.approvals import inbox
from dealer_assist.floor.approvals.waiting import withdraw
from dealer_assist.floor.events import Role
from dealer_assist.web.access import allow, casino, check_signature, me, on_shift
from dealer_assist.web.api import bodies
from dealer_assist.web.api.routing import route


@route("GET", "/requests")
@allow(*Role)
@on_shift
def list_requests() -> inbox.Inbox:
    _check_is_on()
    with casino().reading() as repo:
        return inbox.inbox_of(casino(), repo, me())


@route("POST", "/requests/signature")
@allow(*Role)
@on_shift
def sign_request(body: bodies.Signature) -> None:
    """Approves or signs a request, or answers a call."""
    _check_is_on()
    if body.password:
        check_signature(me().username, body.password)
    inbox.sign(casino(), me(), body.id, body.seen, is_proven=bool(body.password))


@route("POST", "/requests/refusal")
@allow(*Role)
@on_shift
def refuse_request(body: bodies.Declining) -> None:
    _check_is_on()
    check_signature(me().username, body.password)
    inbox.refuse(casino(), me(), body.id, body.seen, body.reason.strip())


@route("POST", "/requests/withdrawal")
@allow(*Role)
def withdraw_request(body: bodies.Withdrawal) -> None:
    """Of one's own request or call. One that has gone already is no error."""
    withdraw(casino(), me().username, body.id)


@route("POST", "/tables/<int:table_id>/call")
@allow(Role.DEALER)
def call_pit_boss(table_id: int) -> None:
    _check_is_on()
    inbox.call_pit_boss(casino(), me(), table_id)


def _check_is_on() -> None:
    message = "signing on one's own screen is turned off in this casino's settings"
    require(casino().settings.sign_on_own_screens, Code.CONFLICT, message)
