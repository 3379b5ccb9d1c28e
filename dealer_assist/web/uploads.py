"""The few routes that take a picture or a spreadsheet, and so a larger request than any other."""

from flask import current_app, request

from dealer_assist.web.access import V

MAX_PICTURE_REQUEST_BYTES = 12 * 1024 * 1024


def takes_a_file(view: V) -> V:
    view.takes_a_file = True  # type: ignore[attr-defined]
    return view


def raise_the_limit() -> None:
    """Must run before anything reads the request, which fixes its limit."""
    if hasattr(current_app.view_functions.get(request.endpoint or ""), "takes_a_file"):
        request.max_content_length = MAX_PICTURE_REQUEST_BYTES
