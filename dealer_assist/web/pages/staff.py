"""The list of staff with their rights, and the admin's changes to it."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, require
from dealer_assist.floor.events import LockoutLifted, Role, StaffAccessChanged
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff.commands import (
    AddStaff,
    AmendName,
    SetPassword,
    add_staff,
    amend_name,
    change_access,
    lift_lockout,
    set_password,
)
from dealer_assist.floor.staff.lockouts import lockouts
from dealer_assist.reporting import floor_listings
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.downloads import listing_download
from dealer_assist.web.forms import View, figures_page, form_page, form_request, typed
from dealer_assist.web.lists import wants_csv
from dealer_assist.web.pages.account import new_password

blueprint = Blueprint("staff", __name__, url_prefix="/staff")


@blueprint.get("")
@allow(Role.ADMIN, *REPORT_READERS)
def staff_list() -> ResponseReturnValue:
    with casino().reading() as repo:
        listing, locked = floor_listings.staff(repo.people()), lockouts(casino(), repo)
    if wants_csv():
        return listing_download("staff", listing)
    return render_template("staff/list.html", listing=listing, lockouts=locked)


@blueprint.post("/lift-lockout")
@allow(Role.ADMIN, Role.PIT_BOSS)
def lift() -> ResponseReturnValue:
    lift_lockout(casino(), form_request(), LockoutLifted(typed("username")))
    flash("The lockout is lifted.")
    return redirect(url_for(".staff_list"))


@blueprint.route("/new", methods=["GET", "POST"])
@allow(Role.ADMIN)
def add() -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        require(typed("role") in list(Role), Code.BAD_TEXT, "choose a role")
        command = AddStaff(typed("username"), typed("name"), Role(typed("role")), new_password())
        added = add_staff(casino(), form_request(), command).data
        flash(f"{added.name} can now sign in as {added.username}.")
        return redirect(url_for(".staff_list"))

    with casino().reading() as repo:
        has_dealt = repo.counters.last_round > 0
    roles = [(role.value, role.label) for role in Role]
    return form_page("staff/add.html", submit, roles=roles, has_dealt=has_dealt)


@blueprint.route("/person/<username>", methods=["GET", "POST"])
@allow(Role.ADMIN)
def manage(username: str) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        person = repo.person(username)
        return View(person, {"member": person, "has_dealt": repo.counters.last_round > 0})

    def submit(asking: Request) -> ResponseReturnValue:
        with casino().reading() as repo:
            name = repo.person(username).name
        if (change := typed("change")) in ("enable", "disable"):
            change_access(casino(), asking, StaffAccessChanged(username, change == "enable"))
            flash(f"{name} is {change}d.")
        elif change == "name":
            amend_name(casino(), asking, AmendName(username, typed("name"), typed("reason")))
            flash(f"The name of {username} is now {typed('name')}.")
        else:
            set_password(casino(), asking, SetPassword(username, new_password()))
            flash(f"{name} has a new password.")
        return redirect(url_for(".staff_list"))

    return figures_page("staff/manage.html", read, submit)
