"""A month's figures, the bases, the explanation of departures, and the close."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import refusals_about
from dealer_assist.floor import events as ev
from dealer_assist.floor.months import commands, queries
from dealer_assist.floor.months.calendar import first_day, last_day, read_month
from dealer_assist.floor.months.figures import hold_per_mille
from dealer_assist.floor.months.state import Month, standing_close
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting import month_listings
from dealer_assist.reporting.listing import Show
from dealer_assist.reporting.month_report import month_report
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.downloads import pdf_download
from dealer_assist.web.forms import View, figures_page, typed
from dealer_assist.web.lists import named_csv
from dealer_assist.web.reports import make_report

blueprint = Blueprint("months", __name__, url_prefix="/month")


@blueprint.get("", endpoint="month")
@allow(*REPORT_READERS)
def show_month() -> ResponseReturnValue:
    chosen = _chosen_month()
    with casino().reading() as repo:
        show, month = Show(repo), Month(repo, chosen)
        parts = month_listings.parts(show, month)
        files = {name: part.listing for name, part in parts.items()}
        return named_csv(f"month-{chosen}", files) or render_template(
            "months/month.html",
            month=month,
            choices=_choices(repo, chosen),
            days={"first_day": first_day(chosen), "last_day": last_day(chosen)},
            has_ended=queries.has_ended(casino(), chosen),
            period=month_listings.period(show, month),
            headline=month_listings.headline(show, month),
            standing=month_listings.standing(show, month),
            warnings=month_listings.warnings(month),
            method=month_listings.method(show, month),
            parts=parts,
        )


@blueprint.get("/report.pdf")
@allow(*REPORT_READERS)
def report() -> ResponseReturnValue:
    chosen = _chosen_month()
    return pdf_download(f"month-{chosen}", make_report(month_report, chosen, me().name))


@blueprint.route("/bases", methods=["GET", "POST"])
@allow(ev.Role.MANAGER)
def bases() -> ResponseReturnValue:
    chosen = _chosen_month()

    def read(repo: Repository) -> View:
        current, games = queries.bases_to_set(repo)
        holds = {base.game: base.hold for base in current.bases}
        context = {"chosen": chosen, "games": games, "holds": holds, "bases": current}
        return View((current, games), context)

    def submit(asking: Request) -> ResponseReturnValue:
        with casino().reading() as repo:
            _, games = queries.bases_to_set(repo)
        holds = tuple(
            ev.GameBase(game, _typed_points(f"base_{game}", name))
            for game, name in games.items()
            if typed(f"base_{game}")
        )
        threshold = _typed_points("threshold", "the threshold")
        record_event(casino(), asking, ev.BasesSet(holds, threshold))
        flash("The bases are set for every month that is not closed.")
        return redirect(url_for(".month", month=chosen))

    return figures_page("months/bases.html", read, submit)


@blueprint.route("/explain", methods=["GET", "POST"])
@allow(ev.Role.PIT_BOSS)
def explain() -> ResponseReturnValue:
    def record(asking: Request, month: str) -> object:
        ticked = tuple(name.removeprefix("of_") for name in request.form if name.startswith("of_"))
        command = commands.ExplainDepartures(month, ticked, typed("explanation"))
        return commands.explain_departures(casino(), asking, command)

    return _month_form("months/explain.html", record, "The explanation is on record.")


@blueprint.route("/close", methods=["GET", "POST"])
@allow(ev.Role.MANAGER)
def close() -> ResponseReturnValue:
    def record(asking: Request, month: str) -> object:
        return commands.close_month(casino(), asking, commands.CloseMonth(month))

    return _month_form("months/close.html", record, "The month is closed.")


@blueprint.route("/reopen", methods=["GET", "POST"])
@allow(ev.Role.MANAGER)
def reopen() -> ResponseReturnValue:
    def record(asking: Request, month: str) -> object:
        return record_event(casino(), asking, ev.MonthReopened(month, typed("reason")))

    return _month_form("months/reopen.html", record, "The month is open again.")


def _month_form(
    template: str, record: Callable[[Request, str], object], done: str
) -> ResponseReturnValue:
    chosen = _chosen_month()

    def read(repo: Repository) -> View:
        show, month = Show(repo), Month(repo, chosen)
        context = {
            "month": month,
            "headline": month_listings.headline(show, month),
            "parts": month_listings.parts(show, month),
            "hold_of": hold_per_mille,
        }
        return View((month.now, month.closed and month.closed.index), context)

    def submit(asking: Request) -> ResponseReturnValue:
        record(asking, chosen)
        flash(done)
        return redirect(url_for(".month", month=chosen))

    return figures_page(template, read, submit)


def _chosen_month() -> str:
    if typed("month"):
        return read_month(typed("month"))
    with casino().reading() as repo:
        return queries.latest_month(casino(), repo)


def _choices(repo: Repository, chosen: str) -> list[tuple[str, str]]:
    entries = repo.month_end_entries()
    return [
        (each, repo.formats.month(each) + (" (closed)" if standing_close(entries, each) else ""))
        for each in sorted({chosen, *queries.months_with_play(repo)}, reverse=True)
    ]


def _typed_points(name: str, what: str) -> int:
    with refusals_about(what):
        return casino().formats.parse_points(typed(name))
