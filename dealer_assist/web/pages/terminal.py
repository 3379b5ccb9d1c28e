"""The table picker, the terminal's page, and the form for settling by hand in an outage."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.floor import events as ev
from dealer_assist.floor.events import Role
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.games import MAX_SEATS
from dealer_assist.web.access import allow, casino, me
from dealer_assist.web.forms import form_page, form_request, typed_number

blueprint = Blueprint("terminal", __name__)


@blueprint.route("/deal", methods=["GET", "POST"])
@allow(Role.DEALER)
def pick_table() -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        taken = ev.TableTaken(typed_number("table", "the table") or 0)
        record_event(casino(), form_request(), taken)
        return redirect(url_for(".terminal"))

    with casino().reading() as repo:
        if repo.table_of(me().username):
            return redirect(url_for(".terminal"))
        tables = [(table, repo.game(table.settings.rules)) for table in repo.tables()]
    return form_page("terminal/pick_table.html", submit, tables=tables)


@blueprint.get("/terminal")
@allow(Role.DEALER)
def terminal() -> ResponseReturnValue:
    with casino().reading() as repo:
        table = repo.table_of(me().username)
    if table is None:
        return redirect(url_for(".pick_table"))
    config = {
        "table": table.id,
        "casino": casino().profile.name,
        "demo": casino().profile.demo,
        **casino().formats.for_scripts(),
        "chips": casino().chips,
        "idleSeconds": casino().settings.terminal_idle_minutes * 60,
        "pages": {
            "picker": url_for(".pick_table"),
            "signIn": url_for("account.sign_in"),
            "signOut": url_for("account.sign_out"),
            "pin": url_for("account.pin") if casino().settings.sign_with_pins else None,
            "outageForm": url_for(".outage_form"),
        },
    }
    return render_template("terminal/terminal.html", table=table, config=config)


@blueprint.get("/outage-form")
@allow(Role.DEALER, Role.PIT_BOSS)
def outage_form() -> ResponseReturnValue:
    return render_template("terminal/outage_form.html", seats=range(1, MAX_SEATS + 1))
