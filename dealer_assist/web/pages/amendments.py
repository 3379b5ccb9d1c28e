"""Amending a signed count, the explanation of a sign-off, or a shift's gaming day."""

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.events import Count, DropCountEntered, Figure, Role
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.shifts.amending import SIGNERS, compared_with
from dealer_assist.floor.shifts.commands import (
    AmendCount,
    AmendExplanation,
    AmendGamingDay,
    amend_count,
    amend_explanation,
    amend_gaming_day,
)
from dealer_assist.floor.shifts.state import Matter
from dealer_assist.web.access import allow, casino, me
from dealer_assist.web.forms import View, figures_page, signatory, typed, typed_count, typed_day
from dealer_assist.web.pages.chips import after_a_blind_count

blueprint = Blueprint("amendments", __name__, url_prefix="/shifts/<int:number>/amend")


@blueprint.route("/<any(opener, closer, drop, fill, credit):figure>", methods=["GET", "POST"])
@blueprint.route("/<any(fill, credit):figure>/<int:slip>", methods=["GET", "POST"])
@allow(Role.PIT_BOSS, Role.CAGE)
def count(number: int, figure: Figure, slip: int | None = None) -> ResponseReturnValue:
    """A fill or a credit with no number is one that was missed. The drop stays blind."""
    author, *signers = SIGNERS[figure]
    require(me().role is author, Code.FORBIDDEN, f"the {author.label} amends the {figure}")

    def read(repo: Repository) -> View:
        shift = repo.shift(number)
        if slip is not None:
            is_right = shift.slip(slip).kind == figure
            require(is_right, Code.NOT_FOUND, f"shift {number} has no {figure} {slip}")
        was, other = shift.count_of(figure, slip), compared_with(repo, shift, figure)
        # A void slip counts as nothing, but is restored from what was written on it.
        written = was if slip is None else shift.slip(slip).chips
        usual = casino().notes if figure == "drop" else casino().chips
        context = {
            "shift": shift,
            "matter": Matter(figure, slip),
            "signers": signers,
            "was": was,
            "written": written,
            "compared_with": other,
            "denominations": sorted({*usual, *(stack.value for stack in written.stacks)}),
        }
        # Two people must not both add the same missed slip.
        slips = len(shift.slips) if Role.CAGE in signers and slip is None else None
        return View((was, other, bool(shift.sign_off), slips), context)

    def submit(asking: Request) -> ResponseReturnValue:
        with casino().reading() as repo:
            denominations = read(repo).context["denominations"]
        now = Count() if slip and typed("void") else typed_count(denominations)
        signed = signatory("cage", "the cage"), signatory("dealer", "the dealer")
        command = AmendCount(number, figure, now, typed("reason"), slip, *signed, typed("absent"))
        amended = amend_count(casino(), asking, command).data
        if isinstance(amended, DropCountEntered):
            return after_a_blind_count(amended)
        name, total = str(Matter(figure, amended.slip)), casino().formats.money(now.total)
        flash(f"{name.capitalize()} of shift {number} is now {total}.")
        if amended.slip:
            return redirect(url_for("chips.slip", number=amended.slip))
        if figure == "drop":
            return redirect(url_for("chips.cage"))
        return redirect(url_for("shifts.detail", number=number))

    return figures_page("amendments/count.html", read, submit)


@blueprint.route("/explanation", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def explanation(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        shift = repo.shift(number)
        return View(shift.sign_off, {"shift": shift})

    def submit(asking: Request) -> ResponseReturnValue:
        command = AmendExplanation(number, typed("explanation"), typed("reason"))
        amend_explanation(casino(), asking, command)
        flash("The explanation is amended.")
        return redirect(url_for("shifts.detail", number=number))

    return figures_page("amendments/explanation.html", read, submit)


@blueprint.route("/gaming-day", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def gaming_day(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        shift, today = repo.shift(number), casino().gaming_day(casino().clock())
        return View(shift.gaming_day, {"shift": shift, "today": today.isoformat()})

    def submit(asking: Request) -> ResponseReturnValue:
        if (day := typed_day("day", "the gaming day")) is None:
            raise RefusalError(Code.BAD_DATE, "give the shift's real gaming day")
        amend_gaming_day(casino(), asking, AmendGamingDay(number, day, typed("reason")))
        flash(f"Shift {number} is now in the gaming day of {casino().formats.day(day)}.")
        return redirect(url_for("shifts.detail", number=number))

    return figures_page("amendments/gaming_day.html", read, submit)
