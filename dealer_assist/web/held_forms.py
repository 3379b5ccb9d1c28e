"""A form that is sent after its author's sign-in has ended waits for them to sign in again.

It travels encrypted in a field of the sign-in page. So it fits whatever its length, any server can
take the next request, and nobody else can read it. A form that waits for signatures travels in the
same way, in the page that waits.
"""

from base64 import urlsafe_b64encode
from hashlib import sha256

import msgspec
from cryptography.fernet import Fernet, InvalidToken
from flask import current_app, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import CombinedMultiDict, ImmutableMultiDict

from dealer_assist.errors import Code, require
from dealer_assist.floor.state import Person
from dealer_assist.web.access import admits, visitor

# Well past the time in which a request lapses, so that the form still comes back as it was typed.
_SEAL_SECONDS = 3600


class _HeldForm(msgspec.Struct):
    url: str
    fields: dict[str, str]


def hold_or_restore() -> ResponseReturnValue | None:
    """Runs before each request. `form_page` names the author in every form that it shows."""
    if request.method != "POST" or request.endpoint is None or admits(request.endpoint, None):
        return None
    if "held" in request.form:
        held = _held_form()
        _replace_form(held.fields if held else {})
        g.is_restored = True
    elif "sealed" in request.form:
        _unseal()
    author, person = request.form.get("author"), visitor()
    if not author or (person and person.username == author):
        return None
    kept = {name: text for name, text in request.form.items() if "password" not in name}
    held = _HeldForm(request.script_root + request.full_path.rstrip("?"), kept)
    _replace_form({"held": _cipher().encrypt(msgspec.json.encode(held)).decode()})
    return render_template("sign_in.html"), 401


def back_to_held_form(person: Person) -> ResponseReturnValue | None:
    """With status 307 the browser sends the held form on to its page, which shows it."""
    held = _held_form()
    return redirect(held.url, 307) if held and held.fields["author"] == person.username else None


def sealed_form() -> str:
    """With its passwords, since it is sent again untouched once it is signed."""
    fields = [(request.path, ""), *request.form.items(multi=True)]
    return _cipher().encrypt(msgspec.json.encode(fields)).decode()


def _unseal() -> None:
    try:
        plain = _cipher().decrypt(request.form["sealed"].encode(), _SEAL_SECONDS)
        (path, _), *fields = msgspec.json.decode(plain, type=list[tuple[str, str]])
    except (InvalidToken, ValueError):
        path, fields = "", []
    require(path == request.path, Code.STALE_PAGE, "this page is out of date; start the form again")
    _replace_form(fields + [("withdraw_request", "")] * ("withdraw_request" in request.form))


def is_restored() -> bool:
    return "is_restored" in g


def _held_form() -> _HeldForm | None:
    try:
        plain = _cipher().decrypt(request.form.get("held", "").encode())
    except InvalidToken:
        return None
    return msgspec.json.decode(plain, type=_HeldForm)


def _replace_form(fields: dict[str, str] | list[tuple[str, str]]) -> None:
    request.form = ImmutableMultiDict(fields)
    request.values = CombinedMultiDict([request.args, request.form])


def _cipher() -> Fernet:
    key = sha256(b"held form" + current_app.config["SECRET_KEY"]).digest()
    return Fernet(urlsafe_b64encode(key))
