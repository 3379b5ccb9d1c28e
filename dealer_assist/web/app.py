"""The application factory."""

from flask import Flask, Response
from flask_wtf import CSRFProtect

from dealer_assist.floor.casino import Casino
from dealer_assist.pool import Pool
from dealer_assist.web import (
    access,
    downloads,
    failures,
    forms,
    health,
    held_forms,
    lists,
    navigation,
    uploads,
)
from dealer_assist.web.api import approvals as approval_routes
from dealer_assist.web.api import camera as camera_routes
from dealer_assist.web.api import corrections as correction_routes
from dealer_assist.web.api import rounds as round_routes
from dealer_assist.web.api import routing as api
from dealer_assist.web.api import tables as table_routes
from dealer_assist.web.pages import (
    absences,
    account,
    amendments,
    cameras,
    chips,
    display,
    disputes,
    gaming_day,
    going_live,
    house_edge,
    integrity,
    months,
    new_staff,
    oversight,
    pit,
    player_receipts,
    players,
    rounds,
    settings,
    shifts,
    staff,
    tables,
    teaching,
    terminal,
)
from dealer_assist.web.reports import JobRunner

MAX_REQUEST_BYTES = 64 * 1024

API_ROUTES = (approval_routes, camera_routes, correction_routes, round_routes, table_routes)
"""Importing these modules puts their routes on the API's blueprint."""
_WITH_BLUEPRINTS = (
    *(absences, account, amendments, api, cameras, chips),
    *(display, player_receipts),
    *(disputes, gaming_day, going_live, new_staff, health, house_edge, integrity),
    *(months, oversight, pit, players, rounds, settings, shifts, staff, tables, teaching, terminal),
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(casino: Casino, pool: Pool | None = None) -> Flask:
    app = Flask(__name__)
    app.config.update(
        SECRET_KEY=casino.cookie_secret(),
        SESSION_COOKIE_NAME="dealer_assist",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        # The default of an hour is shorter than a shift.
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.extensions["casino"] = casino
    app.extensions["jobs"] = JobRunner(casino, pool)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        casino=casino,
        formats=casino.formats,
        new_request_id=forms.new_request_id,
        denominations_of=forms.denominations_of,
        menu=navigation.menu,
        menu_groups=navigation.menu_groups,
        link_to=lists.link_to,
        url_with=lists.url_with,
        xlsx_url=downloads.xlsx_url,
    )
    app.jinja_env.filters.update(
        money=casino.formats.money,
        signed_money=casino.formats.signed_money,
        moment=casino.formats.moment,
        day=casino.formats.day,
        number=casino.formats.count,
        sentence=failures.sentence,
    )
    app.before_request(uploads.raise_the_limit)
    CSRFProtect(app)
    app.before_request(held_forms.hold_or_restore)
    access.guard(app)
    failures.handle(app)
    for module in _WITH_BLUEPRINTS:
        app.register_blueprint(module.blueprint)
    app.after_request(_add_headers)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
