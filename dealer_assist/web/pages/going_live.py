"""The admin's first page: what leads to a first round, and what is still unsafe."""

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.floor.admin.going_live import readiness
from dealer_assist.floor.events import KeyHandedOver, Role
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.web.access import allow, casino
from dealer_assist.web.forms import View, figures_page, typed

blueprint = Blueprint("going_live", __name__)


@blueprint.route("/checklist", methods=["GET", "POST"])
@allow(Role.ADMIN)
def checklist() -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        ready = readiness(casino(), repo)
        return View(ready.key, {"ready": ready})

    def submit(asking: Request) -> ResponseReturnValue:
        record_event(casino(), asking, KeyHandedOver(typed("key"), typed("given_to")))
        flash("The handover of the key is on record.")
        return redirect(url_for(".checklist"))

    return figures_page("going_live/checklist.html", read, submit)
