"""The list of staff with their rights, and the admin's changes to it."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, require
from dealer_assist.floor.events import Role, StaffAccessChanged
from dealer_assist.floor.staff.commands import (
    AddStaff,
    SetPassword,
    add_staff,
    change_access,
    set_password,
)
from dealer_assist.reporting import floor_listings
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.downloads import listing_download
from dealer_assist.web.forms import form_page, form_request, typed
from dealer_assist.web.lists import wants_csv
from dealer_assist.web.pages.account import new_password

blueprint = Blueprint("staff", __name__, url_prefix="/staff")


@blueprint.get("")
@allow(Role.ADMIN, *REPORT_READERS)
def staff_list() -> ResponseReturnValue:
    with casino().reading() as repo:
        people = repo.people()
    if wants_csv():
        return listing_download("staff", floor_listings.staff(people))
    return render_template("staff/list.html", people=people, rights=floor_listings.RIGHTS)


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
    def submit() -> ResponseReturnValue:
        if (change := typed("change")) in ("enable", "disable"):
            change_access(
                casino(), form_request(), StaffAccessChanged(username, change == "enable")
            )
            flash(f"{person.name} is {change}d.")
        else:
            command = SetPassword(username, new_password())
            set_password(casino(), form_request(), command)
            flash(f"{person.name} has a new password.")
        return redirect(url_for(".staff_list"))

    with casino().reading() as repo:
        person, has_dealt = repo.person(username), repo.counters.last_round > 0
    return form_page("staff/manage.html", submit, member=person, has_dealt=has_dealt)
