"""The live floor, and opening a table."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.floor.events import Role
from dealer_assist.floor.live_floor import live_floor
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.shifts.commands import OpenShift, open_shift
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.forms import View, figures_page, signatory, typed, typed_count
from dealer_assist.web.pages.shifts import read_shift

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
    def read(repo: Repository) -> View:
        table = repo.table(table_id)
        return View((table.settings, table.last_closer), {"table": table})

    def submit(asking: Request) -> ResponseReturnValue:
        opener, dealer = typed_count(casino().chips), signatory("dealer", "the dealer")
        command = OpenShift(table_id, opener, dealer or "", typed("note"), typed("absent"))
        shift = read_shift(open_shift(casino(), asking, command).data.shift)
        flash(f"{shift.settings.name} is open: shift {shift.number}.")
        return redirect(url_for(".floor"))

    return figures_page("pit/open.html", read, submit)
