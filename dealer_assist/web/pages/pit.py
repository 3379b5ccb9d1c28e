"""The live floor, and opening a table."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.floor.admin.clock import clock_trouble, unlikely_day
from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.events import Role
from dealer_assist.floor.findings.queries import unreviewed_findings
from dealer_assist.floor.live_floor import live_floor
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.shifts.commands import OpenShift, open_shift
from dealer_assist.floor.staff.lockouts import lockouts
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.forms import View, figures_page, signatory, typed, typed_count
from dealer_assist.web.pages import findings
from dealer_assist.web.pages.shifts import check_the_day_is_confirmed, read_shift

blueprint = Blueprint("pit", __name__)
blueprint.register_blueprint(findings.blueprint)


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
        return render_template(
            template,
            floor=live_floor(casino(), repo),
            findings=unreviewed_findings(repo),
            audit_is_failing=findings.auditor().is_failing,
            clock=clock_trouble(casino(), repo),
            pictures_full=PictureStore(casino().folder).is_full(),
            locked_out=sorted({each.username for each in lockouts(casino(), repo)} - {""}),
        )


@blueprint.route("/tables/<int:table_id>/open", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def open_table(table_id: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        table, doubt = repo.table(table_id), unlikely_day(casino(), repo)
        context = {"table": table, "doubt": doubt, "today": casino().gaming_day(casino().clock())}
        return View((table.settings, table.last_closer), context)

    def submit(asking: Request) -> ResponseReturnValue:
        check_the_day_is_confirmed()
        opener, dealer = typed_count(casino().chips), signatory("dealer", "the dealer")
        command = OpenShift(table_id, opener, dealer or "", typed("note"), typed("absent"))
        shift = read_shift(open_shift(casino(), asking, command).data.shift)
        flash(f"{shift.settings.name} is open: shift {shift.number}.")
        return redirect(url_for(".floor"))

    return figures_page("pit/open.html", read, submit)
