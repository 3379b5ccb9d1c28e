"""Refusals and HTTP errors, as a page for people and as JSON under /api/."""

from flask import (
    Flask,
    current_app,
    jsonify,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from dealer_assist.errors import RefusalError
from dealer_assist.web.access import is_api

_STATUS = {
    "bad-request": 400,
    "signed-out": 401,
    "forbidden": 403,
    "not-your-table": 403,
    "not-found": 404,
    "conflict": 409,
    "halted": 409,
    "request-reused": 409,
    "round-open": 409,
    "round-over": 409,
    "busy": 503,
    "not-recorded": 503,
}


def status_of(refusal: RefusalError) -> int:
    return _STATUS.get(refusal.code, 422)


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + ("" if message.endswith(".") else ".")


def handle(app: Flask) -> None:
    app.register_error_handler(RefusalError, _refused)
    app.register_error_handler(HTTPException, _http_error)


def _refused(refusal: RefusalError) -> ResponseReturnValue:
    if refusal.code == "signed-out" and not is_api():
        wanted = request.full_path.rstrip("?") if request.method == "GET" else None
        return redirect(url_for("account.sign_in", next=None if wanted == "/" else wanted))
    return _failure(refusal.code, refusal.message, status_of(refusal))


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, CSRFError):
        return _failure("stale-page", "this page is out of date; reload it and try again", 400)
    code = error.name.lower().replace(" ", "-")
    return _failure(code, error.description or error.name, error.code or 500)


def _failure(code: str, message: str, status: int) -> ResponseReturnValue:
    if is_api():
        return jsonify(error={"code": code, "message": message}), status
    try:
        return render_template("failure.html", message=message), status
    except RefusalError as refusal:
        # Not `render_template`, whose context would ask the database for the visitor once more.
        page = current_app.jinja_env.get_template("unavailable.html")
        return page.render(message=refusal.message), status_of(refusal)
