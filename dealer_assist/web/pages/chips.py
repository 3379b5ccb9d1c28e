"""Fills, credits, the drop and what players are owed: the pages of the cage."""

from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.corrections.commands import PayAtCage, pay_at_cage
from dealer_assist.floor.corrections.payouts import payable_round
from dealer_assist.floor.corrections.queries import CLAIMS_LISTED_FOR, claim_of, recent_claims
from dealer_assist.floor.corrections.working import adjusted
from dealer_assist.floor.events import (
    CountAmended,
    DropCountEntered,
    Role,
    SlipKind,
    SlipSigned,
    SlipVoided,
)
from dealer_assist.floor.journal import shift_journal
from dealer_assist.floor.registry import describe
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.settlement import due
from dealer_assist.floor.shifts.commands import CountDrop, count_drop
from dealer_assist.floor.shifts.queries import latest_shifts, shifts_at, signatures_owed
from dealer_assist.floor.slips.commands import OrderSlip, order_slip
from dealer_assist.floor.slips.queries import find_slip
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting import paged_lists, shift_history, shift_listings
from dealer_assist.reporting.listing import Show
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.failures import status_of
from dealer_assist.web.forms import (
    View,
    figures_page,
    needed_signatory,
    signatory,
    typed,
    typed_amount,
    typed_count,
    typed_number,
)
from dealer_assist.web.lists import list_page
from dealer_assist.web.shift_filters import slip_choices, typed_slip_filter

blueprint = Blueprint("chips", __name__)

RECENT_SHIFTS = 20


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
        owed = [each for each in signatures_owed(repo) if each[1].role is Role.CAGE]
        wanted = typed_number("shift", "the shift")
        found = [repo.find_shift(wanted)] if wanted else latest_shifts(repo, RECENT_SHIFTS)
        return render_template(
            "chips/cage.html",
            slips=shift_listings.slips(Show(repo), unsigned),
            owed=shift_history.absences(Show(repo), owed),
            waiting=shifts_at(repo, "awaiting drop"),
            counted=[shift for shift in found if shift and shift.drop],
            claims=list(recent_claims(repo, casino().clock())),
            claims_days=CLAIMS_LISTED_FOR.days,
            show=Show(repo),
        )


@blueprint.route("/cage/pay", methods=["GET", "POST"])
@allow(Role.CAGE)
def pay() -> ResponseReturnValue:
    """The query names a round and a seat. The page asks for them until it names a payable one."""
    try:
        number, seat = typed_number("round", "the round"), typed_number("seat", "the seat")
        if number is None or seat is None:
            raise RefusalError(Code.BAD_REQUEST, "give the round's number and the player's seat")
        with casino().reading() as repo:
            payable_round(repo, number, seat)
    except RefusalError as refusal:
        return render_template("chips/pay.html", refusal=refusal), status_of(refusal)

    def read(repo: Repository) -> View:
        record = payable_round(repo, number, seat)
        claim, show = claim_of(record, seat), Show(repo)
        results = {result.seat: result for result in record.settlement.seats}
        figures = [
            ("Bet", show.money(results[seat].bet if seat in results else 0)),
            ("Result on record", show.result(due(record.settlement)[seat])),
            ("Written off, unpaid", show.money(claim.owed)),
            ("Paid at the cage", show.money(claim.paid)),
        ]
        shift = repo.shift(record.bets.data.shift)
        context = {"claim": claim, "shift": shift, "figures": figures}
        context["adjusted"] = adjusted(record)[seat] - claim.paid
        return View((figures, len(record.amendments)), context)

    def submit(asking: Request) -> ResponseReturnValue:
        command = PayAtCage(number, seat, typed_amount("total", "the amount"), typed("reason"))
        paid, money = pay_at_cage(casino(), asking, command).data, casino().formats.money
        if paid.now > paid.was:
            flash(f"Pay {money(paid.now - paid.was)} for seat {seat} of round {number}.")
        else:
            flash(f"The payment now stands at {money(paid.now)}, and was {money(paid.was)}.")
        return redirect(url_for(".cage"))

    return figures_page("chips/pay.html", read, submit)


@blueprint.route("/shifts/<int:number>/drop", methods=["GET", "POST"])
@allow(Role.CAGE)
def drop(number: int) -> ResponseReturnValue:
    """The count is blind: the page never shows what the ledger expects."""

    def read(repo: Repository) -> View:
        shift = repo.shift(number)
        return View(shift.drop, {"shift": shift})

    def submit(asking: Request) -> ResponseReturnValue:
        command = CountDrop(number, typed_count(casino().notes), typed("reason"), typed("absent"))
        counted = count_drop(casino(), asking, command).data
        if isinstance(counted, DropCountEntered):
            return after_a_blind_count(counted)
        flash(f"The drop of shift {number} is {casino().formats.money(counted.cash.total)}.")
        return redirect(url_for(".cage"))

    return figures_page("chips/drop.html", read, submit)


def after_a_blind_count(entered: DropCountEntered) -> ResponseReturnValue:
    with casino().reading() as repo:
        shift = repo.shift(entered.shift)
    if entered.differs:
        # The form says where the counts differ, and takes the next one.
        return redirect(request.script_root + request.path)
    if shift.drop and not shift.blind_counts:
        flash(f"The drop of shift {shift.number} stands as it is on record.")
    else:
        flash(f"Your count of shift {shift.number} is in. A second clerk must now count the box.")
    return redirect(url_for("chips.cage"))


@blueprint.route("/shifts/<int:number>/<any(fill, credit):kind>", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def order(number: int, kind: SlipKind) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        shift = repo.shift(number)
        # Two people must not both order the same chips unawares.
        return View(len(shift.slips), {"shift": shift, "kind": kind})

    def submit(asking: Request) -> ResponseReturnValue:
        command = OrderSlip(number, kind, typed_count(casino().chips))
        ordered = order_slip(casino(), asking, command).data
        return redirect(url_for(".slip", number=ordered.slip))

    return figures_page("chips/order.html", read, submit)


@blueprint.get("/slips")
@allow(*REPORT_READERS, Role.CAGE)
def slip_list() -> ResponseReturnValue:
    return list_page(
        "chips/slips.html",
        "slips",
        lambda: partial(paged_lists.slips, typed_slip_filter()),
        choices=slip_choices(),
    )


@blueprint.get("/slips/<int:number>", endpoint="slip")
@allow(*REPORT_READERS, Role.CAGE)
def show_slip(number: int) -> ResponseReturnValue:
    return _slip_page(number)


@blueprint.post("/slips/<int:number>")
@allow(Role.PIT_BOSS, Role.CAGE)
def sign(number: int) -> ResponseReturnValue:
    return _slip_page(number)


def _slip_page(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        show, (shift, slip) = Show(repo), find_slip(repo, number)
        amendments = [
            (line.entry, describe(repo, line.entry))
            for line in shift_journal(repo, shift.number)
            if isinstance(line.entry.data, CountAmended) and line.entry.data.slip == number
        ]
        context = {
            "show": show,
            "shift": shift,
            "slip": slip,
            "status": shift_listings.slip_status(shift, slip),
            "chips": shift_listings.denominations(show, {"Chips": slip.chips}),
            "amendments": amendments,
        }
        # The cage and the dealer may sign at once, each on a screen of their own.
        return View((slip.chips, slip.status), context)

    def submit(asking: Request) -> ResponseReturnValue:
        if not typed("absent"):
            asking = replace(asking, actor=needed_signatory("signer", "the cage or the dealer"))
        record_event(casino(), asking, SlipSigned(_shift_of(number), number, typed("absent")))
        return redirect(url_for(".slip", number=number))

    return figures_page("chips/slip.html", read, submit)


@blueprint.route("/slips/<int:number>/void", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def void(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        shift, slip = find_slip(repo, number)
        return View(slip, {"shift": shift, "slip": slip})

    def submit(asking: Request) -> ResponseReturnValue:
        signers = signatory("cage", "the cage"), signatory("dealer", "the dealer")
        voiding = SlipVoided(_shift_of(number), number, typed("reason"), *signers, typed("absent"))
        record_event(casino(), asking, voiding)
        return redirect(url_for(".slip", number=number))

    return figures_page("chips/void.html", read, submit)


def _shift_of(slip: int) -> int:
    with casino().reading() as repo:
        return find_slip(repo, slip)[0].number
