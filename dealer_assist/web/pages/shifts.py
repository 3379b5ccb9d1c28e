"""Shifts: the list, one shift's reconciliation and reports, its close and its sign-off."""

import re
from functools import partial

from flask import Blueprint, abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, require
from dealer_assist.floor.admin.clock import unlikely_day
from dealer_assist.floor.events import Limits, Role, ShiftClosed
from dealer_assist.floor.players.commands import ShareCarry, share_carry
from dealer_assist.floor.players.rules import share_out
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.shifts import commands
from dealer_assist.floor.shifts.details import ShiftDetails, shift_details
from dealer_assist.floor.shifts.queries import shift_with_figures
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.tables.state import TableState, limits_in_words
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting import (
    dispute_listings,
    floor_listings,
    jobs,
    paged_lists,
    shift_history,
    shift_listings,
)
from dealer_assist.reporting.listing import Listing, Show
from dealer_assist.reporting.shift_report import amendment_summary, shift_period
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.downloads import listing_download, pdf_download
from dealer_assist.web.forms import (
    View,
    figures_page,
    signatory,
    typed,
    typed_amount,
    typed_count,
    typed_number,
)
from dealer_assist.web.lists import list_page
from dealer_assist.web.reports import make_report
from dealer_assist.web.shift_filters import shift_choices, typed_shift_filter

blueprint = Blueprint("shifts", __name__, url_prefix="/shifts")


def read_shift(number: int) -> Shift:
    with casino().reading() as repo:
        return shift_with_figures(repo, number)


@blueprint.get("")
@allow(*REPORT_READERS)
def shift_list() -> ResponseReturnValue:
    return list_page(
        "shifts/list.html",
        "shifts",
        lambda: partial(paged_lists.shifts, typed_shift_filter()),
        choices=shift_choices(),
    )


@blueprint.get("/accounting")
@allow(*REPORT_READERS)
def accounting() -> ResponseReturnValue:
    return list_page(
        "shifts/accounting.html",
        "accounting",
        lambda: partial(paged_lists.accounting, typed_shift_filter()),
        choices=shift_choices(),
    )


@blueprint.get("/<int:number>")
@allow(*REPORT_READERS)
def detail(number: int) -> ResponseReturnValue:
    with casino().reading() as repo:
        show, details = Show(repo), shift_details(casino(), repo, shift_with_figures(repo, number))
        return render_template(
            "shifts/detail.html",
            shift=details.shift,
            period=shift_period(show, details.shift),
            headline=shift_listings.headline(show, details.shift),
            amendment=amendment_summary(show, details) if details.amendments else None,
            warnings=shift_history.warnings(show, details.shift),
            disputed=dispute_listings.open_summary(show, details.disputes),
            explanations=shift_history.explanations(details.shift),
            open_round=not details.shift.closed and repo.table(details.shift.table_id).open_round,
            parts=_parts(show, details),
        )


@blueprint.get("/<int:number>/<part>.csv")
@allow(*REPORT_READERS)
def part_csv(number: int, part: str) -> ResponseReturnValue:
    with casino().reading() as repo:
        parts = _parts(Show(repo), shift_details(casino(), repo, shift_with_figures(repo, number)))
        if part not in parts:
            abort(404)
        return listing_download(f"shift-{number}-{part}", parts[part])


def _parts(show: Show, details: ShiftDetails) -> dict[str, Listing]:
    shift = details.shift
    return {
        "summary": shift_listings.summary(show, shift),
        "ledger": shift_listings.ledger_side(show, shift),
        "count": shift_listings.counted_side(show, shift),
        "versions": shift_history.versions(show, shift),
        "absences": shift_history.shift_absences(show, shift),
        "amendments": floor_listings.exceptions(show, details.amendments),
        "slips": shift_listings.slips(show, [(shift, slip) for slip in shift.slips]),
        "exceptions": floor_listings.exceptions(show, details.exceptions),
        "disputes": dispute_listings.disputes(show, details.disputes),
        "dealers": floor_listings.dealers(show, details.dealers),
        "denominations": shift_listings.shift_counts(show, shift),
        "signatures": shift_history.signatures(show, details),
    }


@blueprint.get("/<int:number>/report.pdf")
@allow(*REPORT_READERS)
def report(number: int) -> ResponseReturnValue:
    pdf = make_report(jobs.shift_pdf, number, me().name, hands=typed("hands") == "yes")
    return pdf_download(f"shift-{number}", pdf)


def _before_the_closer(number: int, repo: Repository) -> View:
    show, shift = Show(repo), shift_with_figures(repo, number)
    figures = [
        ("Rounds", show.count(shift.tally.rounds)),
        ("Fills", show.money(shift.slip_total("fill"))),
        ("Credits", show.money(shift.slip_total("credit"))),
    ]
    context = {"shift": shift, "table": repo.table(shift.table_id), "figures": figures}
    return View((figures, shift.carry_out), context)


@blueprint.route("/<int:number>/close", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def close(number: int) -> ResponseReturnValue:
    def submit(asking: Request) -> ResponseReturnValue:
        closer, dealer = typed_count(casino().chips), signatory("dealer", "the dealer")
        table = read_shift(number).table_id
        closing = ShiftClosed(table, number, closer, dealer or "", typed("absent"))
        record_event(casino(), asking, closing)
        flash("The shift is closed. It now awaits the count of its drop.")
        return redirect(url_for(".detail", number=number))

    return figures_page("shifts/close.html", partial(_before_the_closer, number), submit)


@blueprint.route("/<int:number>/roll-over", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def roll_over(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        view, today = _before_the_closer(number, repo), casino().gaming_day(casino().clock())
        context = {"rolls_over": True, "today": today, "doubt": unlikely_day(casino(), repo)}
        return View((view.figures, today), view.context | context)

    def submit(asking: Request) -> ResponseReturnValue:
        check_the_day_is_confirmed()
        count, dealer = typed_count(casino().chips), signatory("dealer", "the dealer")
        command = commands.RollOver(number, count, dealer or "", typed("absent"))
        shift = read_shift(commands.roll_over(casino(), asking, command).data.shift)
        flash(
            f"{shift.settings.name} plays on in shift {shift.number}. "
            f"Send the drop box of shift {number} to be counted."
        )
        return redirect(url_for("pit.floor"))

    return figures_page("shifts/close.html", read, submit)


def check_the_day_is_confirmed() -> None:
    """A released client, which does not say what it saw, cannot be asked."""
    with casino().reading() as repo:
        doubt = unlikely_day(casino(), repo)
    if doubt and typed("seen"):
        message = f"confirm that the gaming day really is {casino().formats.day(doubt.today)}"
        require(typed("confirmed_day") == doubt.today.isoformat(), Code.CONFLICT, message)


@blueprint.route("/<int:number>/limits", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def limits(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        shift = repo.shift(number)
        table = repo.table(shift.table_id)
        holders = [(seat or "", _limits_of(table, seat)) for seat in (None, *sorted(table.players))]
        game = repo.game(table.settings.rules)
        context = {"shift": shift, "table": table, "game": game, "holders": holders}
        return View(holders, context)

    def submit(asking: Request) -> ResponseReturnValue:
        with casino().reading() as repo:
            table = repo.table(repo.shift(number).table_id)
        seat = typed_number("seat", "the seat")
        now = _typed_limits(table.limits())
        commands.change_limits(casino(), asking, commands.ChangeLimits(number, now, seat))
        whose = f"{table.settings.name}, seat {seat}" if seat else table.settings.name
        flash(f"{whose}: {limits_in_words(casino().formats, now)} from the next round.")
        return redirect(url_for("pit.floor"))

    return figures_page("shifts/limits.html", read, submit)


def _limits_of(table: TableState, seat: int | None) -> str:
    player = table.players.get(seat or 0)
    whose = f"Seat {seat}{f', {player}' if player else ''}" if seat else "The whole table"
    return f"{whose}: now {limits_in_words(casino().formats, table.limits(seat))}"


def _typed_limits(usual: Limits) -> Limits:
    if typed("stake"):
        stake = typed_amount("stake", "the stake")
        return Limits(stake, stake)
    return Limits(
        typed_amount("min_bet", "the minimum bet") if typed("min_bet") else usual.min_bet,
        typed_amount("max_bet", "the maximum bet") if typed("max_bet") else usual.max_bet,
    )


@blueprint.route("/<int:number>/share-carry", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def share(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        shift = repo.shift(number)
        table = repo.table(shift.table_id)
        shares = share_out(table, casino().chips[0])
        players = {seat: table.players.get(seat, "") for seat in shares.seats}
        context = {"shift": shift, "table": table, "shares": shares, "players": players}
        return View((table.shift, shares, list(players.values())), context)

    def submit(asking: Request) -> ResponseReturnValue:
        shift = read_shift(number)
        require(not shift.closed, Code.CONFLICT, f"shift {number} is closed")
        shared = share_carry(casino(), asking, ShareCarry(shift.table_id)).data
        money, seats = casino().formats.money, ", ".join(map(str, shared.seats))
        pay = f"Pay {money(shared.share)} to each of seats {seats}. " if seats else ""
        flash(f"{pay}{money(shared.unclaimed)} goes to the tray, unclaimed.")
        return redirect(url_for(".detail", number=number))

    return figures_page("shifts/share.html", read, submit)


@blueprint.route("/<int:number>/sign-off", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def sign_off(number: int) -> ResponseReturnValue:
    def submit(asking: Request) -> ResponseReturnValue:
        win = typed("counted_win")
        message = f"shift {number} had no counted win when this page was opened"
        require(re.fullmatch("-?[0-9]{1,15}", win), Code.CONFLICT, message)
        command = commands.SignOffShift(number, int(win), typed("explanation"))
        commands.sign_off_shift(casino(), asking, command)
        waits = read_shift(number).stage == "awaiting manager"
        flash("The shift is signed off." + waits * " A manager must now countersign its variance.")
        return redirect(url_for(".detail", number=number))

    return figures_page("shifts/sign_off.html", partial(_reconciled, number), submit)


@blueprint.route("/<int:number>/countersign", methods=["GET", "POST"])
@allow(Role.MANAGER)
def countersign(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        view, shift = _reconciled(number, repo), repo.shift(number)
        explanations = list(shift_history.explanations(shift))
        shown = {"explanations": explanations, "show": Show(repo)}
        return View((view.figures, shift.sign_off, shift.review), view.context | shown)

    def submit(asking: Request) -> ResponseReturnValue:
        command = commands.ReviewVariance(number, not typed("send_back"), typed("note"))
        commands.review_variance(casino(), asking, command)
        flash("The variance is countersigned." if command.countersigned else "It is sent back.")
        return redirect(url_for(".detail", number=number))

    return figures_page("shifts/countersign.html", read, submit)


def _reconciled(number: int, repo: Repository) -> View:
    show, shift = Show(repo), shift_with_figures(repo, number)
    shown = {
        "headline": shift_listings.headline(show, shift)[2:],
        "warnings": list(shift_history.warnings(show, shift)),
    }
    return View(shown, shown | {"shift": shift})
