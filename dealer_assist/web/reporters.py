"""Reports are made by other processes, since a busy thread would slow every dealer's request.

Each runs the same application, so it checks the sign-in again and answers as the server would.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from queue import Empty, LifoQueue
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from flask import Flask, Response, current_app, request
from werkzeug.test import EnvironBuilder
from werkzeug.wsgi import wrap_file

from dealer_assist.child import Child, ChildLostError
from dealer_assist.errors import RefusalError
from dealer_assist.floor.casino import Casino, database_of, system_clock
from dealer_assist.floor.model.events import CasinoFounded
from dealer_assist.floor.settings import Settings
from dealer_assist.ledger.database import Database
from dealer_assist.web import house_edge, logs
from dealer_assist.web.access import admits, casino
from dealer_assist.web.app import create_app
from dealer_assist.web.lists import wants_csv

MAX_REPORTS = 4
"""At once. Each keeps one of the server's threads waiting."""


class _Setup(NamedTuple):
    """As the server read it at its start, whatever the files say now."""

    folder: Path
    profile: CasinoFounded
    settings: Settings
    is_secure: bool


class Reporters:
    def __init__(self, app: Flask) -> None:
        # The one last used comes first, so that no more are started than have been needed.
        self._idle: LifoQueue[Child | None] = LifoQueue()
        for _ in range(MAX_REPORTS):
            self._idle.put(None)
        app.before_request(self._answer_if_a_report)

    def _answer_if_a_report(self) -> Response | None:
        if not _is_report():
            return None
        texts = {name: value for name, value in request.environ.items() if isinstance(value, str)}
        here, is_secure = casino(), current_app.config["SESSION_COOKIE_SECURE"]
        setup = _Setup(here.folder, here.profile, here.settings, is_secure)
        with (
            self._reporter() as child,
            TemporaryDirectory(dir=child.scratch, ignore_cleanup_errors=True) as scratch,
        ):
            body = Path(scratch, "body")
            child.start(_answer, setup, (here.notary.halt, here.notary.trouble), texts, body)
            status, headers = _unless_the_reader_leaves(child)
            file = wrap_file(request.environ, body.open("rb"))
            return Response(file, status, headers, direct_passthrough=True)

    @contextmanager
    def _reporter(self) -> Iterator[Child]:
        try:
            child = self._idle.get_nowait()
        except Empty:
            message = f"{MAX_REPORTS} reports are being made already; try again in a moment"
            raise RefusalError("busy", message) from None
        try:
            if child and not child.is_usable():
                child.close()
                child = None
            child = child or Child(yields=True)
            yield child
        except ChildLostError:
            if child:
                child.close()
            child = None
            raise RefusalError("busy", "the report was interrupted; try again") from None
        finally:
            self._idle.put(child)


def _unless_the_reader_leaves(child: Child) -> Any:
    while not request.environ.get("waitress.client_disconnected", bool)():
        with suppress(Empty):
            return child.result(wait_seconds=0.5)
    raise ChildLostError


def _is_report() -> bool:
    """Nothing that is open to anyone is one, so a stranger can start no process."""
    if request.method == "POST" or request.endpoint is None or admits(request.endpoint, None):
        return False
    is_download = request.path.endswith((".pdf", ".zip")) or wants_csv()
    return is_download or request.blueprint == house_edge.blueprint.name


def _answer(
    setup: _Setup, alarms: tuple[str | None, str | None], texts: dict[str, str], body: Path
) -> tuple[int, list[tuple[str, str]]]:
    app = _reporters_app(setup)
    notary = app.extensions["casino"].notary
    notary.halt, notary.trouble = alarms
    response = Response.from_app(app, EnvironBuilder(environ_overrides=texts).get_environ())
    with closing(response), body.open("wb") as file:
        file.writelines(response.iter_encoded())
    return response.status_code, response.headers.to_wsgi_list()


@cache
def _reporters_app(setup: _Setup) -> Flask:
    logs.log_to_standard_error()
    database = Database(database_of(setup.folder))
    app = create_app(Casino(setup.folder, database, setup.profile, setup.settings, system_clock))
    app.config["SESSION_COOKIE_SECURE"] = setup.is_secure
    return app
