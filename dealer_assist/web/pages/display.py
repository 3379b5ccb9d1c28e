"""The screen that faces a table's players, and the pit boss's page that pairs it."""

from contextlib import suppress
from datetime import timedelta

from flask import (
    Blueprint,
    current_app,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from itsdangerous import BadSignature, Signer

from dealer_assist.floor import events as ev
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.tables.display_view import display_view
from dealer_assist.floor.tables.displays import new_code, parse_code, spaced, table_showing_on
from dealer_assist.floor.tables.state import TableState
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting import for_players
from dealer_assist.rules.cards import setting_faces
from dealer_assist.web.access import (
    REPORT_READERS,
    allow,
    casino,
    end_sign_in,
    me,
    public,
    unattended,
)
from dealer_assist.web.downloads import pdf_download
from dealer_assist.web.forms import form_page, form_request, typed
from dealer_assist.web.pages.player_receipts import token_for
from dealer_assist.web.reports import make_report

blueprint = Blueprint("display", __name__)

_COOKIE = "dealer_assist_display"
# The longest that browsers keep a cookie. Each poll starts it again.
_COOKIE_LIFE = timedelta(days=400)
_WATCHERS = (ev.Role.DEALER, *REPORT_READERS)


@blueprint.get("/display")
@public
def screen() -> str:
    return render_template("display/screen.html", source=url_for(".live"))


@blueprint.get("/display/live")
@public
def live() -> ResponseReturnValue:
    """The code is no secret. A screen proves that it is its own by the server's signature."""
    signer, code = Signer(current_app.config["SECRET_KEY"], salt="display"), new_code()
    with suppress(BadSignature):
        code = signer.unsign(request.cookies.get(_COOKIE, "")).decode()
    with casino().reading() as repo:
        table = table_showing_on(repo, code)
        page = _table_page(repo, table) if table else None
    if page:
        end_sign_in(leave_table=False)
    response = make_response(page or render_template("display/unpaired.html", code=spaced(code)))
    response.set_cookie(
        _COOKIE,
        signer.sign(code).decode(),
        max_age=_COOKIE_LIFE,
        path=url_for(".screen"),
        secure=current_app.config["SESSION_COOKIE_SECURE"],
        httponly=True,
        samesite="Strict",
    )
    return response


@blueprint.get("/displays/<int:table_id>/preview")
@allow(*_WATCHERS)
def preview(table_id: int) -> str:
    with casino().reading() as repo:
        source = url_for(".preview_live", table_id=repo.table(table_id).id)
    return render_template("display/screen.html", source=source)


@blueprint.get("/displays/<int:table_id>/preview/live")
@allow(*_WATCHERS)
@unattended
def preview_live(table_id: int) -> str:
    with casino().reading() as repo:
        return _table_page(repo, repo.table(table_id))


def _table_page(repo: Repository, table: TableState) -> str:
    view = display_view(repo, table, casino().clock())
    token = view.receipt and token_for(view.receipt)
    return render_template("display/table.html", view=view, token=token, faces=setting_faces)


@blueprint.route("/displays/<int:table_id>", methods=["GET", "POST"])
@allow(ev.Role.PIT_BOSS)
def pair(table_id: int) -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        if revoked := typed("revoke"):
            record_event(casino(), form_request(), ev.DisplayRevoked(table_id, revoked))
            flash(f"Display {spaced(revoked)} is revoked.")
        else:
            code = parse_code(typed("code"))
            record_event(casino(), form_request(), ev.DisplayPaired(table_id, code))
            flash(f"Display {spaced(code)} is paired. Check that it shows this table.")
        return redirect(url_for(".pair", table_id=table_id))

    with casino().reading() as repo:
        table = repo.table(table_id)
        pairings = [repo.entry(ev.DisplayPaired, index) for index in table.displays.values()]
    return form_page("display/pair.html", submit, table=table, pairings=pairings, spaced=spaced)


@blueprint.get("/displays/<int:table_id>/rules.pdf")
@allow(*REPORT_READERS)
def rules_card(table_id: int) -> ResponseReturnValue:
    card = make_report(for_players.rules_card, table_id, me().name)
    return pdf_download(f"rules-table-{table_id}", card)
