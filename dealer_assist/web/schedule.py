"""What a server does by itself, so that nobody has to think of it."""

import logging
from collections.abc import Callable
from threading import Thread
from time import sleep

from flask import Flask

from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.casino import Casino

_log = logging.getLogger(__name__)


def chores(app: Flask) -> dict[str, tuple[int, Callable[[], object]]]:
    """Each by its name in the log, with the seconds between two turns."""
    casino: Casino = app.extensions["casino"]
    pictures = PictureStore(casino.folder)
    return {
        "starting the daily verification": (60, app.extensions["verifier"].start_if_due),
        "auditing new play": (60, app.extensions["auditor"].audit_if_due),
        "deleting old pictures": (3600, lambda: pictures.delete_oldest_day(casino.clock().date())),
    }


def follow_schedule(app: Flask) -> None:
    """For as long as the process lives. A chore that hangs holds up no other."""
    for name, (seconds, chore) in chores(app).items():
        Thread(target=_repeat, args=[name, seconds, chore], name=name, daemon=True).start()


def _repeat(name: str, seconds: int, chore: Callable[[], object]) -> None:
    while True:
        sleep(seconds)
        try:
            chore()
        except Exception:
            _log.exception("%s failed, and will be tried again", name)
