"""Exceptions, and how each dealer has dealt."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from dealer_assist.floor.model.exceptions import KINDS
from dealer_assist.floor.reads.dealers import dealer_figures
from dealer_assist.floor.reads.journal import exceptions_between
from dealer_assist.floor.reads.rounds import RoundFilter
from dealer_assist.reporting import floor_listings
from dealer_assist.reporting.listing import Listing, Show
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.forms import typed
from dealer_assist.web.lists import last_seven_days, list_page, typed_days

blueprint = Blueprint("oversight", __name__)


@blueprint.get("/exceptions")
@allow(*REPORT_READERS)
def exceptions() -> ResponseReturnValue:
    def fetch(count: int | None, skip: int) -> Listing:
        found = exceptions_between(casino(), view, typed_days(), typed("kind"), count, skip)
        return floor_listings.exceptions(Show(view), found)

    with casino().reading() as view:
        kinds = [(kind, kind) for kind in KINDS]
        return list_page(
            "oversight/exceptions.html", "exceptions", fetch, days=last_seven_days(), kinds=kinds
        )


@blueprint.get("/dealers")
@allow(*REPORT_READERS)
def dealers() -> ResponseReturnValue:
    def fetch(count: int | None, skip: int) -> Listing:
        first, last = typed_days()
        figures = dealer_figures(view, RoundFilter(first_day=first, last_day=last))
        return floor_listings.dealers(Show(view), figures[skip:][:count])

    with casino().reading() as view:
        return list_page("oversight/dealers.html", "dealers", fetch, days=last_seven_days())
