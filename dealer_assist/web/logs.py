"""The server's log: a JSON object a line, with no query, form or cookie in it."""

import json
import logging
from datetime import UTC, datetime
from time import monotonic

from flask import Flask, Response, g, request

from dealer_assist.floor.entries import timestamp

_requests = logging.getLogger("dealer_assist.requests")


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": timestamp(datetime.fromtimestamp(record.created, UTC)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def log_to_standard_error() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(handlers=[handler])


def log_requests(app: Flask) -> None:
    _requests.setLevel(logging.INFO)
    # First of all, so that a request that the guards turn away is timed too.
    app.before_request_funcs.setdefault(None, []).insert(0, _start_timing)
    app.after_request(_log_request)


def _start_timing() -> None:
    g.started = monotonic()


def _log_request(response: Response) -> Response:
    fields = {
        "method": request.method,
        # The route's pattern, since a password can be mistyped into a path or a query.
        "route": request.url_rule and request.url_rule.rule,
        "status": response.status_code,
        "ms": round(1000 * (monotonic() - g.started), 1),
        "client": request.remote_addr,
    }
    _requests.info("request", extra={"fields": fields})
    return response
