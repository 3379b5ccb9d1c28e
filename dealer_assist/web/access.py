"""Who is signed in, and which roles each route admits. A route that names none admits nobody."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from flask import Flask, Request, current_app, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.approvals.rules import SIGNING_ROLES
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.events import Role
from dealer_assist.floor.staff import sign_ins
from dealer_assist.floor.staff.lockouts import Source, screen_of
from dealer_assist.floor.staff.passwords import authenticate
from dealer_assist.floor.staff.pins import check_pin_or_password, has_pin
from dealer_assist.floor.state import Person

V = TypeVar("V", bound=Callable[..., object])

REPORT_READERS = (Role.PIT_BOSS, Role.MANAGER, Role.REGULATOR)
_ANYONE = "anyone"
# Keys of the cookie. Browsers hold the first from released servers.
_TOKEN, _LAST_USER = "_user_id", "last_user"


class _AgelessCookies(SecureCookieSessionInterface):
    """Flask drops a cookie that is old, or a second ahead of its clock, and the CSRF token with it.

    The server ends sign-ins itself, so the cookie's age need not count.
    """

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        serializer = self.get_signing_serializer(app)
        if serializer and (cookie := request.cookies.get(self.get_cookie_name(app))):
            with suppress(BadSignature):
                return self.session_class(serializer.loads(cookie))
        return self.session_class()


def allow(*roles: Role) -> Callable[[V], V]:
    def mark(view: V) -> V:
        view.roles = roles  # type: ignore[attr-defined]
        return view

    return mark


def public(view: V) -> V:
    view.roles = _ANYONE  # type: ignore[attr-defined]
    return view


def unattended(view: V) -> V:
    """For a POST that a page sends by itself, which is no sign that anyone is there."""
    view.is_unattended = True  # type: ignore[attr-defined]
    return view


def on_shift(view: V) -> V:
    """For seeing and answering requests, which a sign-in that has idled out may still do."""
    view.admits_idle = True  # type: ignore[attr-defined]
    return view


def admits(endpoint: str, role: Role | None) -> bool:
    roles = getattr(current_app.view_functions[endpoint], "roles", ())
    return endpoint == "static" or roles is _ANYONE or role in roles


def casino() -> Casino:
    opened: Casino = current_app.extensions["casino"]
    return opened


def visitor() -> Person | None:
    if "visitor" not in g:
        token, may_be_idle = session.get(_TOKEN), hasattr(_view(), "admits_idle")
        g.visitor = token and sign_ins.signed_in_person(
            casino(), token, is_activity=not _is_polling(), may_be_idle=may_be_idle
        )
    person: Person | None = g.visitor
    return person


def person_on_shift() -> Person | None:
    """The visitor, or whoever's sign-in at this browser has only idled out."""
    if visitor() or not (token := session.get(_TOKEN)):
        return visitor()
    return sign_ins.signed_in_person(casino(), token, is_activity=False, may_be_idle=True)


def lacks_pin() -> bool:
    """Whether the visitor could sign with a PIN, and has yet to choose one."""
    person = visitor()
    if not person or not casino().settings.sign_with_pins or person.role not in SIGNING_ROLES:
        return False
    with casino().reading() as repo:
        return not has_pin(casino(), repo, person)


def _view() -> object:
    return current_app.view_functions.get(request.endpoint or "")


def _is_polling() -> bool:
    """A page that polls must not keep an unattended screen signed in."""
    return hasattr(_view(), "is_unattended") or (request.method == "GET" and is_api())


def me() -> Person:
    if (person := visitor()) is None:
        raise RefusalError(Code.SIGNED_OUT, "sign in first")
    return person


def is_api() -> bool:
    return request.path.startswith("/api/")


def sign_in_secret() -> str:
    """Only this browser holds it, and only for this sign-in. The server keeps its digest."""
    token: str = session[_TOKEN]
    return token


def check_password(username: str, password: str, *, may_be_one_time: bool = False) -> Person:
    """The person whose password this is. A wrong one counts against this request's source."""
    return authenticate(casino(), username, password, _source(), may_be_one_time=may_be_one_time)


def check_signature(username: str, secret: str) -> Person:
    """The person whose password or PIN this is. It is for signing, never for signing in."""
    return check_pin_or_password(casino(), username, secret, _source())


def _source() -> Source:
    """A browser is named after a person, so that clearing its cookie gives no fresh guesses."""
    if person := visitor():
        return screen_of(person.username)
    if last_user := session.get(_LAST_USER):
        return Source(f"a browser last used by {last_user}")
    # A careless proxy passes on any text as the address, and this goes into the ledger.
    return Source(f"the address {(request.remote_addr or '')[:45]}", is_stranger=True)


def start_sign_in(person: Person) -> None:
    """Sign in someone whose password has been checked, in place of whoever is signed in."""
    if visitor() == person:
        return
    end_sign_in(leave_table=False)
    session[_TOKEN], session[_LAST_USER] = sign_ins.sign_in(casino(), person), person.username
    g.visitor = person


def end_sign_in(*, leave_table: bool) -> None:
    if person := person_on_shift():
        sign_ins.sign_out(casino(), person, session[_TOKEN], leave_table=leave_table)
    session.pop(_TOKEN, None)
    g.visitor = None


def guard(app: Flask) -> None:
    app.session_interface = _AgelessCookies()
    app.before_request(_check_role)
    app.jinja_env.globals.update(
        visitor=visitor, person_on_shift=person_on_shift, lacks_pin=lacks_pin, admits=admits
    )


def _check_role() -> None:
    if request.endpoint is None or admits(request.endpoint, None):
        return
    if not admits(request.endpoint, me().role):
        raise RefusalError(Code.FORBIDDEN, f"this is not open to the {me().role.label} role")
