"""Importing staff from a spreadsheet, and the slips with their one-time passwords."""

from io import BytesIO

import msgspec
from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.events import Role
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff.one_time import (
    AddPeople,
    IssuePasswords,
    add_people,
    awaiting_first_sign_in,
    issue_passwords,
    password_slips,
)
from dealer_assist.floor.staff.rules import TRUSTED_ROLES
from dealer_assist.floor.staff.staff_file import NewPerson, StaffFile, read_staff_file
from dealer_assist.web.access import allow, casino, sign_in_secret
from dealer_assist.web.downloads import download
from dealer_assist.web.forms import View, figures_page, form_page, form_request, typed
from dealer_assist.web.uploads import takes_a_file

blueprint = Blueprint("new_staff", __name__, url_prefix="/staff")


@blueprint.route("/import", methods=["GET", "POST"])
@allow(Role.ADMIN)
@takes_a_file
def upload() -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        require(request.files.get("file"), Code.BAD_FILE, "choose a file")
        with casino().reading() as repo:
            people = repo.people()
        found = read_staff_file(request.files["file"].stream, people)
        return render_template(
            "staff/preview.html", **_preview(found)
        ), 422 if found.faulty else 200

    # With no author the form is never held: a file cannot be given back.
    return form_page("staff/upload.html", submit, author=None)


@blueprint.route("/import/confirm", methods=["GET", "POST"])
@allow(Role.ADMIN)
@takes_a_file
def confirm() -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        asking = form_request()
        add_people(casino(), asking, AddPeople(people, sign_in_secret()))
        return to_slips(asking)

    if not typed("people"):
        return redirect(url_for(".upload"))
    try:
        people = msgspec.json.decode(typed("people"), type=tuple[NewPerson, ...])
    except msgspec.DecodeError:
        raise RefusalError(Code.BAD_REQUEST, "the list is damaged; choose the file again") from None
    return form_page("staff/preview.html", submit, **_preview(StaffFile(list(people), [], [], [])))


def _preview(found: StaffFile) -> dict[str, object]:
    with casino().reading() as repo:
        has_dealt = repo.counters.last_round > 0
    return {
        "found": found,
        "people": msgspec.json.encode(found.new).decode(),
        "needs_approval": has_dealt and any(each.role in TRUSTED_ROLES for each in found.new),
    }


@blueprint.get("/import/blank.csv")
@allow(Role.ADMIN)
def blank() -> Response:
    return download(
        "staff", "csv", "text/csv", BytesIO("Username,Name,Role\r\n".encode("utf-8-sig"))
    )


@blueprint.route("/slips", methods=["GET", "POST"])
@allow(Role.ADMIN)
def slips() -> ResponseReturnValue:
    """All that this sign-in can still print, or those of one request."""

    def read(repo: Repository) -> View:
        own = list(password_slips(repo, sign_in_secret(), casino().clock()))
        printable = {slip.person for slip in own}
        others = [each for each in awaiting_first_sign_in(repo) if each not in printable]
        context = {
            "slips": [slip for slip in own if typed("issued") in ("", slip.request)],
            "others": [] if typed("issued") else others,
            "has_dealt": repo.counters.last_round > 0,
        }
        return View(others, context)

    def submit(asking: Request) -> ResponseReturnValue:
        usernames = tuple(typed("usernames").split())
        issue_passwords(casino(), asking, IssuePasswords(usernames, sign_in_secret()))
        return to_slips(asking)

    return figures_page("staff/slips.html", read, submit)


def to_slips(asking: Request) -> ResponseReturnValue:
    return redirect(url_for("new_staff.slips", issued=asking.id))
