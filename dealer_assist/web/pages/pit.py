"""The live floor, and opening a table."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.floor.events import Role
from dealer_assist.floor.live_floor import live_floor
from dealer_assist.floor.shifts.commands import OpenShift, open_shift
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.forms import form_page, form_request, needed_signatory, typed, typed_count

blueprint = Blueprint("pit", __name__)


@blueprint.get("/floor")
@allow(*REPORT_READERS)
def floor() -> ResponseReturnValue:
    return _render("pit/floor.html")


@blueprint.get("/api/floor")
@allow(*REPORT_READERS)
def floor_update() -> ResponseReturnValue:
    return _render("pit/live.html")


def _render(template: str) -> str:
    with casino().reading() as repo:
        return render_template(template, floor=live_floor(casino(), repo))


@blueprint.route("/tables/<int:table_id>/open", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def open_table(table_id: int) -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        opener = typed_count(casino().chips)
        command = OpenShift(
            table_id, opener, needed_signatory("dealer", "the dealer"), typed("note")
        )
        shift = open_shift(casino(), form_request(), command).data.shift
        flash(f"{table.settings.name} is open: shift {shift}.")
        return redirect(url_for(".floor"))

    with casino().reading() as repo:
        table = repo.table(table_id)
    return form_page("pit/open.html", submit, table=table)
