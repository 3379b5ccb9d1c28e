"""Waiting no longer than a deadline for a folder that may be on a hung share."""

import errno
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

T = TypeVar("T")

DEADLINE_SECONDS = 4
_PAUSE_SECONDS = 20


class SlowStorage:
    """A call that hangs in the kernel cannot be stopped, so it is left behind in its thread."""

    def __init__(self) -> None:
        self._hung: list[Future[Any]] = []
        self._paused_until = 0.0

    def call(self, action: Callable[[], T]) -> T:
        """Returns or raises as `action` does. Raises TimeoutError, an OSError, at the deadline."""
        hung = [each for each in self._hung if not each.done()]
        if hung and monotonic() < self._paused_until:
            raise _timed_out()
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(action())
            except Exception as error:
                outcome.set_exception(error)

        Thread(target=run, name="storage", daemon=True).start()
        if not wait([outcome], DEADLINE_SECONDS).done:
            self._hung = [*hung, outcome]
            # Each pause is longer, so that a share that hangs for days costs few threads.
            self._paused_until = monotonic() + _PAUSE_SECONDS * len(self._hung)
            raise _timed_out()
        return outcome.result()


def _timed_out() -> OSError:
    return TimeoutError(errno.ETIMEDOUT, f"no answer within {DEADLINE_SECONDS} seconds")
