"""Fills, credits and the drop: the pages that the pit shares with the cage."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.floor.events import Role, SlipKind, SlipSigned, SlipVoided
from dealer_assist.floor.requests import Request
from dealer_assist.floor.shifts.commands import CountDrop, count_drop
from dealer_assist.floor.shifts.queries import shifts_at
from dealer_assist.floor.slips.commands import OrderSlip, order_slip
from dealer_assist.floor.slips.queries import find_slip
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting import paged_lists, shift_listings
from dealer_assist.reporting.listing import Show
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.forms import (
    form_page,
    form_request,
    needed_signatory,
    signatory,
    typed,
    typed_count,
)
from dealer_assist.web.lists import list_page
from dealer_assist.web.pages.shifts import read_shift

blueprint = Blueprint("chips", __name__)


@blueprint.get("/cage")
@allow(Role.CAGE)
def cage() -> ResponseReturnValue:
    with casino().reading() as repo:
        unsigned = [
            (shift, slip)
            for shift in shifts_at(repo, "open")
            for slip in shift.slips
            if slip.status == "unsigned"
        ]
        return render_template(
            "chips/cage.html",
            slips=shift_listings.slips(Show(repo), unsigned),
            boxes=shifts_at(repo, "awaiting drop", "awaiting sign-off"),
        )


@blueprint.route("/shifts/<int:number>/drop", methods=["GET", "POST"])
@allow(Role.CAGE)
def drop(number: int) -> ResponseReturnValue:
    """The count is blind: the page never shows what the ledger expects."""

    def submit() -> ResponseReturnValue:
        command = CountDrop(number, typed_count(casino().notes), typed("reason"))
        cash = count_drop(casino(), form_request(), command).data.cash
        flash(f"The drop of shift {number} is {casino().formats.money(cash.total)}.")
        return redirect(url_for(".cage"))

    return form_page("chips/drop.html", submit, shift=read_shift(number))


@blueprint.route("/shifts/<int:number>/<any(fill, credit):kind>", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def order(number: int, kind: SlipKind) -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        command = OrderSlip(number, kind, typed_count(casino().chips))
        ordered = order_slip(casino(), form_request(), command).data
        return redirect(url_for(".slip", number=ordered.slip))

    return form_page("chips/order.html", submit, shift=read_shift(number), kind=kind)


@blueprint.get("/slips")
@allow(*REPORT_READERS, Role.CAGE)
def slip_list() -> ResponseReturnValue:
    return list_page("chips/slips.html", "slips", lambda: paged_lists.slips)


@blueprint.get("/slips/<int:number>", endpoint="slip")
@allow(*REPORT_READERS, Role.CAGE)
def show_slip(number: int) -> ResponseReturnValue:
    return _slip_page(number)


@blueprint.post("/slips/<int:number>")
@allow(Role.PIT_BOSS, Role.CAGE)
def sign(number: int) -> ResponseReturnValue:
    return _slip_page(number)


def _slip_page(number: int) -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        signer = needed_signatory("signer", "the cage or the dealer")
        record_event(
            casino(), Request(signer, typed("request_id")), SlipSigned(shift.number, number)
        )
        return redirect(url_for(".slip", number=number))

    with casino().reading() as repo:
        show, (shift, slip) = Show(repo), find_slip(repo, number)
        chips = shift_listings.denominations(show, {"Chips": slip.chips})
        return form_page("chips/slip.html", submit, shift=shift, slip=slip, chips=chips, show=show)


@blueprint.route("/slips/<int:number>/void", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def void(number: int) -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        signers = signatory("cage", "the cage"), signatory("dealer", "the dealer")
        voiding = SlipVoided(shift.number, number, typed("reason"), *signers)
        record_event(casino(), form_request(), voiding)
        return redirect(url_for(".slip", number=number))

    with casino().reading() as repo:
        shift, slip = find_slip(repo, number)
    return form_page("chips/void.html", submit, shift=shift, slip=slip)
