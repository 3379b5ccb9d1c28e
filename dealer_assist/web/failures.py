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

from dealer_assist.errors import Code, RefusalError
from dealer_assist.web.access import is_api

_STATUS = {
    Code.BAD_REQUEST: 400,
    Code.SIGNED_OUT: 401,
    Code.FORBIDDEN: 403,
    Code.NOT_YOUR_TABLE: 403,
    Code.NOT_FOUND: 404,
    Code.CONFLICT: 409,
    Code.HALTED: 409,
    Code.REQUEST_REUSED: 409,
    Code.ROUND_OPEN: 409,
    Code.ROUND_OVER: 409,
    Code.BUSY: 503,
    Code.NOT_RECORDED: 503,
}


def status_of(refusal: RefusalError) -> int:
    return _STATUS.get(refusal.code, 422)


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + ("" if message.endswith(".") else ".")


def handle(app: Flask) -> None:
    app.register_error_handler(RefusalError, _refused)
    app.register_error_handler(HTTPException, _http_error)


def _refused(refusal: RefusalError) -> ResponseReturnValue:
    if refusal.code == Code.SIGNED_OUT and not is_api():
        wanted = request.full_path.rstrip("?") if request.method == "GET" else None
        return redirect(url_for("account.sign_in", next=None if wanted == "/" else wanted))
    return _failure(refusal.code, refusal.message, status_of(refusal))


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, CSRFError):
        return _failure(Code.STALE_PAGE, "this page is out of date; reload it and try again", 400)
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
