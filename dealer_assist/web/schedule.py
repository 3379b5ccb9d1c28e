"""What a server does by itself, so that nobody has to think of it."""

import logging
from collections.abc import Callable
from datetime import timedelta
from threading import Thread
from time import sleep

from flask import Flask

from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.disputes.queries import rounds_in_dispute
from dealer_assist.floor.entries import timestamp

_log = logging.getLogger(__name__)


def chores(app: Flask) -> dict[str, tuple[int, Callable[[], object]]]:
    """Each by its name in the log, with the seconds between two turns."""
    casino: Casino = app.extensions["casino"]
    return {
        "starting the daily verification": (60, app.extensions["verifier"].start_if_due),
        "auditing new play": (60, app.extensions["auditor"].audit_if_due),
        "deleting old pictures": (3600, lambda: _delete_old_pictures(casino)),
    }


def _delete_old_pictures(casino: Casino) -> None:
    """A dispute's file is made after its decision, so the days start again from there."""
    now = casino.clock()
    with casino.reading() as repo:
        spared = rounds_in_dispute(repo, timestamp(now - timedelta(casino.settings.picture_days)))
    PictureStore(casino.folder).delete_oldest_day(now.date(), spared)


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
