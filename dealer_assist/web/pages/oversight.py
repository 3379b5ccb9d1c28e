"""Exceptions, and how each dealer has dealt."""

from functools import partial

from flask import Blueprint
from flask.typing import ResponseReturnValue

from dealer_assist.floor.registry import EXCEPTION_LABELS
from dealer_assist.floor.shifts.queries import signatures_owed
from dealer_assist.reporting import paged_lists, shift_history
from dealer_assist.reporting.listing import Show
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.forms import typed
from dealer_assist.web.lists import last_seven_days, list_page, named_csv, typed_days
from dealer_assist.web.reports import own_progress

blueprint = Blueprint("oversight", __name__)


@blueprint.get("/exceptions")
@allow(*REPORT_READERS)
def exceptions() -> ResponseReturnValue:
    with casino().reading() as repo:
        owed = shift_history.absences(Show(repo), signatures_owed(repo))
    return named_csv("signatures", {"owed": owed}) or list_page(
        "oversight/exceptions.html",
        "exceptions",
        lambda: partial(paged_lists.exceptions, typed_days(), typed("kind")),
        days=last_seven_days(),
        owed=owed,
        kinds=sorted(EXCEPTION_LABELS.items(), key=lambda kind: kind[1]),
    )


@blueprint.get("/dealers")
@allow(*REPORT_READERS)
def dealers() -> ResponseReturnValue:
    return list_page(
        "oversight/dealers.html",
        "dealers",
        lambda: partial(paged_lists.dealers, typed_days()),
        days=last_seven_days(),
    )


@blueprint.get("/progress")
@allow(*REPORT_READERS)
def progress() -> ResponseReturnValue:
    """For the bar that a page shows while its reader waits for an audit or an export."""
    return {"percent": own_progress()}
