"""The list of staff with their rights, and the admin's changes to it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, require
from dealer_assist.floor.events import LockoutLifted, Role, StaffAccessChanged
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff.commands import (
    AddStaff,
    AmendName,
    ChangeRole,
    SetPassword,
    add_staff,
    amend_name,
    change_access,
    change_role,
    lift_lockout,
    set_password,
)
from dealer_assist.floor.staff.lockouts import lockouts
from dealer_assist.floor.staff.one_time import (
    AddPeople,
    IssuePasswords,
    add_people,
    issue_passwords,
)
from dealer_assist.floor.staff.passwords import plain_username
from dealer_assist.floor.staff.staff_file import NewPerson
from dealer_assist.reporting import floor_listings
from dealer_assist.web.access import REPORT_READERS, allow, casino, sign_in_secret
from dealer_assist.web.downloads import listing_download
from dealer_assist.web.forms import View, figures_page, form_page, form_request, typed
from dealer_assist.web.lists import wants_csv
from dealer_assist.web.pages.account import new_password
from dealer_assist.web.pages.new_staff import to_slips

blueprint = Blueprint("staff", __name__, url_prefix="/staff")

_ROLES = [(role.value, role.label) for role in Role]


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
        username, name, role = plain_username(typed("username")), typed("name"), _typed_role()
        if not _is_password_typed():
            asking, person = form_request(), NewPerson(username, name, role)
            add_people(casino(), asking, AddPeople((person,), sign_in_secret()))
            return to_slips(asking)
        command = AddStaff(username, name, role, new_password())
        added = add_staff(casino(), form_request(), command).data
        flash(f"{added.name} can now sign in as {added.username}.")
        return redirect(url_for(".staff_list"))

    with casino().reading() as repo:
        has_dealt = repo.counters.last_round > 0
    return form_page("staff/add.html", submit, roles=_ROLES, has_dealt=has_dealt)


@blueprint.route("/person/<username>", methods=["GET", "POST"])
@allow(Role.ADMIN)
def manage(username: str) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        person = repo.person(username)
        context = {"member": person, "roles": _ROLES, "has_dealt": repo.counters.last_round > 0}
        return View(person, context)

    def submit(asking: Request) -> ResponseReturnValue:
        with casino().reading() as repo:
            name = repo.person(username).name
        if (change := typed("change")) in ("enable", "disable"):
            change_access(casino(), asking, StaffAccessChanged(username, change == "enable"))
            flash(f"{name} is {change}d.")
        elif change == "name":
            amend_name(casino(), asking, AmendName(username, typed("name"), typed("reason")))
            flash(f"The name of {username} is now {typed('name')}.")
        elif change == "role":
            command = ChangeRole(username, _typed_role(), typed("role_reason"))
            change_role(casino(), asking, command)
            flash(f"The role of {name} is now {command.now.label}. They must sign in again.")
        elif not _is_password_typed():
            issue_passwords(casino(), asking, IssuePasswords((username,), sign_in_secret()))
            return to_slips(asking)
        else:
            set_password(casino(), asking, SetPassword(username, new_password()))
            flash(f"{name} has a new password.")
        return redirect(url_for(".staff_list"))

    return figures_page("staff/manage.html", read, submit)


def _typed_role() -> Role:
    require(typed("role") in list(Role), Code.BAD_TEXT, "choose a role")
    return Role(typed("role"))


def _is_password_typed() -> bool:
    """The field is on the form only where one-time passwords are off. Released clients send it."""
    return "password" in request.form
