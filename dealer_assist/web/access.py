"""Who is signed in, and which roles each route admits. A route that names none admits nobody."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, current_app, request
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.events import Role
from dealer_assist.floor.staff import sign_ins
from dealer_assist.floor.state import Person

V = TypeVar("V", bound=Callable[..., object])

REPORT_READERS = (Role.PIT_BOSS, Role.REGULATOR)
_ANYONE = "anyone"


class _SignedIn(UserMixin):  # type: ignore[misc]
    def __init__(self, token: str, person: Person) -> None:
        self.id = token
        self.person = person


def allow(*roles: Role) -> Callable[[V], V]:
    def mark(view: V) -> V:
        view.roles = roles  # type: ignore[attr-defined]
        return view

    return mark


def public(view: V) -> V:
    view.roles = _ANYONE  # type: ignore[attr-defined]
    return view


def admits(endpoint: str, role: Role | None) -> bool:
    roles = getattr(current_app.view_functions[endpoint], "roles", ())
    return endpoint == "static" or roles is _ANYONE or role in roles


def casino() -> Casino:
    opened: Casino = current_app.extensions["casino"]
    return opened


def visitor() -> Person | None:
    return current_user.person if current_user.is_authenticated else None


def me() -> Person:
    if (person := visitor()) is None:
        raise RefusalError(Code.SIGNED_OUT, "sign in first")
    return person


def is_api() -> bool:
    return request.path.startswith("/api/")


def start_sign_in(person: Person) -> None:
    """Sign in someone whose password has been checked, in place of whoever is signed in."""
    if visitor() == person:
        return
    end_sign_in(leave_table=False)
    login_user(_SignedIn(sign_ins.sign_in(casino(), person), person))


def end_sign_in(*, leave_table: bool) -> None:
    if person := visitor():
        sign_ins.sign_out(casino(), person, current_user.id, leave_table=leave_table)
    logout_user()


def guard(app: Flask) -> None:
    # Flask-Login's own protection ties a sign-in to an address, which a roaming tablet changes.
    logins = LoginManager(app)
    logins.session_protection = None
    logins.user_loader(_load)
    app.before_request(_check_role)
    app.jinja_env.globals.update(visitor=visitor, admits=admits)


def _load(token: str) -> _SignedIn | None:
    # A page that polls must not keep an unattended screen signed in.
    polling = request.method == "GET" and is_api()
    person = sign_ins.signed_in_person(casino(), token, is_activity=not polling)
    return _SignedIn(token, person) if person else None


def _check_role() -> None:
    if request.endpoint is None or admits(request.endpoint, None):
        return
    if not admits(request.endpoint, me().role):
        raise RefusalError(Code.FORBIDDEN, f"this is not open to the {me().role.label} role")
