"""Signing in and out, and changing one's own password."""

import re

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.approvals.rules import SIGNING_ROLES
from dealer_assist.floor.events import Role
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff.commands import SetPassword, set_password
from dealer_assist.floor.staff.one_time import ChoosePassword, choose_password, is_recorded
from dealer_assist.floor.staff.passwords import check_new_password
from dealer_assist.floor.staff.pins import SetPin, check_new_pin, set_pin
from dealer_assist.web.access import (
    allow,
    casino,
    check_password,
    end_sign_in,
    me,
    on_shift,
    public,
    start_sign_in,
)
from dealer_assist.web.forms import form_page, form_request, typed
from dealer_assist.web.held_forms import back_to_held_form
from dealer_assist.web.navigation import menu

blueprint = Blueprint("account", __name__)

_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")


@blueprint.get("/")
@allow(*Role)
def home() -> ResponseReturnValue:
    return redirect(url_for(menu(me().role)[0][0]))


@blueprint.route("/sign-in", methods=["GET", "POST"])
@public
def sign_in() -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        password = request.form.get("password", "")
        person = check_password(typed("username"), password, may_be_one_time=True)
        if person.has_one_time_password:
            return render_template("first_sign_in.html", one_time_password=password)
        start_sign_in(person)
        wanted = typed("next") if _OWN_PAGE.fullmatch(typed("next")) else url_for(".home")
        return back_to_held_form(person) or redirect(wanted)

    return form_page("sign_in.html", submit)


@blueprint.route("/welcome", methods=["GET", "POST"])
@public
def first_sign_in() -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        check_new_password(new := new_password())
        wants_pin = casino().settings.sign_with_pins and (typed("pin") or typed("pin_again"))
        chosen_pin = _new_pin() if wants_pin else None
        # After a double tap the slip is used up, and the password is the new one.
        is_repeat = is_recorded(casino(), typed("request_id"))
        password = new if is_repeat else typed("one_time_password")
        person = check_password(typed("username"), password, may_be_one_time=not is_repeat)
        if not is_repeat:
            command = ChoosePassword(person.username, new, person.password_entry)
            choose_password(casino(), Request(person.username, typed("request_id")), command)
            if chosen_pin and person.role in SIGNING_ROLES:
                set_pin(casino(), Request(person.username), SetPin(chosen_pin))
        start_sign_in(person)
        return redirect(url_for(".home"))

    return form_page("first_sign_in.html", submit, author=None)


@blueprint.post("/sign-out")
@allow(*Role)
@on_shift
def sign_out() -> ResponseReturnValue:
    end_sign_in(leave_table=True)
    return redirect(url_for(".sign_in"))


@blueprint.route("/password", methods=["GET", "POST"])
@allow(*Role)
def password() -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        new = new_password()
        check_password(me().username, request.form.get("current", ""))
        set_password(casino(), form_request(), SetPassword(me().username, new))
        flash("Password changed. Sign in with the new one.")
        return redirect(url_for(".sign_in"))

    # With no author the form is never held: it has nothing but passwords.
    return form_page("password.html", submit, author=None)


@blueprint.route("/pin", methods=["GET", "POST"])
@allow(*SIGNING_ROLES)
def pin() -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        require(casino().settings.sign_with_pins, Code.CONFLICT, "this casino does not use PINs")
        chosen_pin = _new_pin()
        # Otherwise anyone at an unattended screen could give themselves its owner's signature.
        check_password(me().username, request.form.get("current", ""))
        set_pin(casino(), form_request(), SetPin(chosen_pin))
        flash("Your PIN is set. It signs and approves while you are signed in.")
        return redirect(url_for(".home"))

    return form_page("pin.html", submit, author=None)


def _new_pin() -> str:
    require(typed("pin") == typed("pin_again"), Code.BAD_PASSWORD, "the two PINs differ")
    check_new_pin(typed("pin"))
    return typed("pin")


def new_password() -> str:
    if request.form.get("password") != request.form.get("password_again"):
        raise RefusalError(Code.BAD_PASSWORD, "the two passwords differ")
    return request.form.get("password", "")
