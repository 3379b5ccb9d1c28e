"""The web server, set up for a floor of terminals."""

import logging
from typing import Any

from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.staff.passwords import MAX_STRANGERS_WAITING
from dealer_assist.pool import Pool
from dealer_assist.web import logs
from dealer_assist.web.app import MAX_REQUEST_BYTES, create_app
from dealer_assist.web.reports import MAX_FRAMES, MAX_RECEIPTS, MAX_REPORTS
from dealer_assist.web.schedule import follow_schedule
from dealer_assist.web.uploads import MAX_PICTURE_REQUEST_BYTES

_DEALERS_THREADS = 4
WAITRESS_SETTINGS: dict[str, Any] = {
    "threads": _DEALERS_THREADS + MAX_REPORTS + MAX_RECEIPTS + MAX_FRAMES + MAX_STRANGERS_WAITING,
    "connection_limit": 1000,
    "asyncore_use_poll": True,
    # So that a report whose reader has gone is noticed, and given up.
    "channel_request_lookahead": 1,
    # Above the application's own limit, so that its clearer refusal is the usual one.
    "max_request_body_size": MAX_PICTURE_REQUEST_BYTES + MAX_REQUEST_BYTES,
}


def listen(
    casino: Casino, pool: Pool, host: str, port: int, proxy: str | None, *, log_requests: bool
) -> BaseWSGIServer | MultiSocketServer:
    app = create_app(casino, pool)
    follow_schedule(app)
    if log_requests:
        logs.log_requests(app)
    trust: dict[str, Any] = {}
    if proxy:
        app.config["SESSION_COOKIE_SECURE"] = True
        trust = {
            "trusted_proxy": proxy,
            "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
        }
    # Waitress warns of every request that waits for a thread, which is normal on a busy floor.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        return create_server(app, host=host, port=port, **WAITRESS_SETTINGS, **trust)
    except (OSError, ValueError) as error:
        message = f"cannot listen on {host}:{port} ({error}); choose another with --port"
        raise RefusalError(Code.CANNOT_LISTEN, message) from None
