"""The gaming day over all tables."""

from datetime import date, timedelta

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from dealer_assist.floor.shifts.gaming_day import gaming_day, latest_closed_day
from dealer_assist.reporting import day_report, shift_listings
from dealer_assist.reporting.listing import Show
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.downloads import pdf_download
from dealer_assist.web.forms import typed_day
from dealer_assist.web.lists import named_csv
from dealer_assist.web.reports import make_report

blueprint = Blueprint("gaming_day", __name__, url_prefix="/gaming-day")


@blueprint.get("")
@allow(*REPORT_READERS)
def day() -> ResponseReturnValue:
    chosen = _chosen_day()
    with casino().reading() as repo:
        show, figures = Show(repo), gaming_day(casino(), repo, chosen)
        parts = {
            "tables": shift_listings.takings(show, "Table", figures.by_table, figures.total),
            "games": shift_listings.takings(show, "Game", figures.by_game, figures.total),
            "shifts": shift_listings.shifts(show, figures.shifts),
        }
        return named_csv(f"gaming-day-{chosen}", parts) or render_template(
            "gaming_day.html",
            day=chosen,
            neighbours=(chosen - timedelta(1), chosen + timedelta(1)),
            period=day_report.day_period(casino(), chosen),
            headline=day_report.day_headline(show, figures),
            caveat=day_report.uncounted_caveat(figures),
            method=day_report.METHOD,
            parts=parts,
        )


@blueprint.get("/report.pdf")
@allow(*REPORT_READERS)
def report() -> ResponseReturnValue:
    chosen = _chosen_day()
    pdf = make_report(day_report.day_report, chosen, me().name)
    return pdf_download(f"gaming-day-{chosen}", pdf)


def _chosen_day() -> date:
    if chosen := typed_day("day", "the day"):
        return chosen
    with casino().reading() as repo:
        return latest_closed_day(casino(), repo)
