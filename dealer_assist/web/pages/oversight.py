"""Exceptions with their reviews, and how each dealer has dealt."""

from functools import partial
from typing import Any

from flask import Blueprint, flash, redirect, render_template
from flask.typing import ResponseReturnValue

from dealer_assist.errors import RefusalError
from dealer_assist.floor.events import ExceptionsReviewed, ReviewWithdrawn
from dealer_assist.floor.reviews.queries import ExceptionFilter, find_exceptions, reviews_of
from dealer_assist.floor.reviews.rules import REVIEWERS
from dealer_assist.floor.shifts.queries import signatures_owed
from dealer_assist.floor.staff.dealer_comparison import compare_dealers
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting import (
    dealer_listings,
    exceptions_report,
    floor_listings,
    jobs,
    paged_lists,
    shift_history,
)
from dealer_assist.reporting.listing import Show
from dealer_assist.web import lists
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.downloads import job_download, listing_download, pdf_download
from dealer_assist.web.failures import status_of
from dealer_assist.web.forms import form_page, form_request, typed, typed_number, typed_numbers
from dealer_assist.web.reports import make_report, own_progress
from dealer_assist.web.shift_filters import exception_choices, typed_exception_filter

blueprint = Blueprint("oversight", __name__)


@blueprint.get("/exceptions")
@allow(*REPORT_READERS)
def exceptions() -> ResponseReturnValue:
    with casino().reading() as repo:
        owed = shift_history.absences(Show(repo), signatures_owed(repo))
    template = "oversight/exceptions.html"
    context = {"days": lists.last_seven_days(), "owed": owed, "choices": exception_choices()}
    try:
        if file := lists.named_csv("signatures", {"owed": owed}):
            return file
        chosen = typed_exception_filter()
        if typed("format") == "pdf":
            pdf = make_report(exceptions_report.exceptions_report, chosen, me().name)
            return pdf_download("exceptions", pdf)
        if lists.wants_csv():
            return job_download(
                "exceptions", jobs.list_file, partial(paged_lists.exceptions, chosen)
            )
        return form_page(template, _record_review, **context | _one_page(chosen))
    except RefusalError as refusal:
        return render_template(template, refusal=refusal, **context), status_of(refusal)


@blueprint.post("/exceptions")
@allow(*REVIEWERS)
def review() -> ResponseReturnValue:
    return exceptions()


def _one_page(chosen: ExceptionFilter) -> dict[str, Any]:
    number, size, reader = typed_number("page", "the page") or 1, lists.PAGE_SIZE, me().username
    with casino().reading() as repo:
        found = list(find_exceptions(casino(), repo, chosen, size + 1, (number - 1) * size))
        show, shown = Show(repo), found[:size]
        reviewer = reader if me().role in REVIEWERS else ""
        listing, reviews = exceptions_report.with_reviews(show, shown, reviewer), reviews_of(shown)
        return {
            "page": lists.Page(
                listing._replace(lines=list(listing.lines)), number, len(found) > size
            ),
            "to_review": sorted(each.line.entry.index for each in shown if each.awaits(reader)),
            "reviews": exceptions_report.reviews(show, reviews),
            "own_reviews": [
                (each.index, f"{each.index}, signed {show.moment(each.time).text}")
                for each in reviews
                if each.actor == reader
            ],
        }


def _record_review() -> ResponseReturnValue:
    """The form names the entries that it showed, so none that came later is covered."""
    if (withdrawn := typed_number("review", "the review")) is not None:
        record_event(casino(), form_request(), ReviewWithdrawn(withdrawn, typed("reason")))
        flash(f"Review {withdrawn} is withdrawn.")
    else:
        entries = typed_numbers("entries", "the entries")
        record_event(casino(), form_request(), ExceptionsReviewed(entries, typed("note")))
        flash(f"Your review is signed. It covers {len(entries)} of the exceptions.")
    return redirect(lists.url_with())


@blueprint.get("/dealers")
@allow(*REPORT_READERS)
def dealers() -> ResponseReturnValue:
    page = partial(render_template, "oversight/dealers.html", days=lists.last_seven_days())
    try:
        days = lists.typed_days()
    except RefusalError as refusal:
        return page(refusal=refusal), status_of(refusal)
    with casino().reading() as repo:
        show, found = Show(repo), compare_dealers(casino(), repo, days)
        parts = {
            "rates": dealer_listings.rates(show, found),
            "money": dealer_listings.money(show, found),
            "counts": floor_listings.dealers(show, (each.figures for each in found)),
        }
        if file := lists.named_csv("dealers", parts):
            return file
        if lists.wants_csv():
            return listing_download("dealers", parts["counts"])
        return page(parts=parts, method=dealer_listings.RATES_METHOD)


@blueprint.get("/progress")
@allow(*REPORT_READERS)
def progress() -> ResponseReturnValue:
    """For the bar that a page shows while its reader waits for an audit or an export."""
    return {"percent": own_progress()}
