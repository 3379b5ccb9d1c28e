"""Paged lists, each of which is also a CSV and an XLSX file."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.reporting import jobs
from dealer_assist.reporting.listing import Listing, Subject
from dealer_assist.reporting.paged_lists import PagedList
from dealer_assist.web.access import admits, casino, me
from dealer_assist.web.downloads import job_download, listing_download
from dealer_assist.web.failures import status_of
from dealer_assist.web.forms import typed, typed_day, typed_number

PAGE_SIZE = 50

_PAGES: dict[Subject, tuple[str, str]] = {
    "round": ("rounds.replay", "number"),
    "dispute": ("disputes.detail", "number"),
    "shift": ("shifts.detail", "number"),
    "slip": ("chips.slip", "number"),
    "signature": ("absences.signature", "entry"),
    "person": ("staff.manage", "username"),
    "player": ("players.rating", "player"),
    "table": ("tables.configure", "table_id"),
    "rules": ("house_edge.game_math", "digest"),
}


class Page(NamedTuple):
    listing: Listing
    number: int
    has_more: bool


def link_to(subject: Subject, key: int | str) -> str | None:
    """None if the page is not open to the reader."""
    endpoint, parameter = _PAGES[subject]
    values: dict[str, Any] = {parameter: key}
    return url_for(endpoint, **values) if admits(endpoint, me().role) else None


def url_with(**changes: object) -> str:
    """This page's address with some of its query changed."""
    return f"{request.script_root}{request.path}?{urlencode(request.args.to_dict() | changes)}"


def wants_csv() -> bool:
    """A page with several files names one in `csv`."""
    return typed("format") in ("csv", "xlsx") or bool(typed("csv"))


def named_csv(name: str, parts: Mapping[str, Listing]) -> Response | None:
    """The file that `csv` asks for, if any, on a page of several short lists."""
    part = typed("csv")
    return listing_download(f"{name}-{part}", parts[part]) if part in parts else None


def list_page(
    template: str, name: str, typed_list: Callable[[], PagedList], **context: Any
) -> ResponseReturnValue:
    """A filter that `typed_list` cannot read is refused on the page, still as it was typed."""
    try:
        if wants_csv():
            return job_download(name, jobs.list_file, typed_list())
        number = typed_number("page", "the page") or 1
        with casino().reading() as repo:
            listing = typed_list()(casino(), repo, PAGE_SIZE + 1, (number - 1) * PAGE_SIZE)
            lines = list(listing.lines)
    except RefusalError as refusal:
        return render_template(template, refusal=refusal, **context), status_of(refusal)
    page = Page(listing._replace(lines=lines[:PAGE_SIZE]), number, len(lines) > PAGE_SIZE)
    return render_template(template, page=page, **context)


def last_seven_days() -> tuple[date, date]:
    today = casino().gaming_day(casino().clock())
    return date.fromordinal(today.toordinal() - 6), today


def typed_days(usual: tuple[date, date] | None = None) -> tuple[date, date]:
    usual_first, usual_last = usual or last_seven_days()
    first = typed_day("first_day", "the first day") or usual_first
    last = typed_day("last_day", "the last day") or usual_last
    require(first <= last, Code.BAD_DATE, "the first day is after the last")
    return first, last
