"""A second process, for long work that would otherwise hold the interpreter's lock.

It is not from `multiprocessing`, whose children fail to start where the user may not enter the
working directory, as under `sudo -u`.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from subprocess import PIPE, Popen
from threading import Thread
from typing import IO, Any, cast

from dealer_assist.errors import RefusalError

_work_to_do: SimpleQueue[tuple[Callable[..., object], tuple[object, ...]]] = SimpleQueue()


class ChildLostError(Exception):
    """It was killed, or it failed and has printed why."""


class Child:
    """It does its work in order, and ends with its parent, however that ends."""

    def __init__(self, *, yields: bool) -> None:
        """One that `yields` runs at a lower priority than the dealers' server."""
        command = (sys.executable, "-P", "-c", f"import {__name__}; {__name__}.serve({yields})")
        # In a group of its own, since Ctrl+C is meant for the parent.
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, process_group=0)
        self._pipe = cast(IO[bytes], self._process.stdin)
        self._outcomes: SimpleQueue[object] = SimpleQueue()
        Thread(target=self._collect, daemon=True).start()

    def start(self, work: Callable[..., object], *arguments: object) -> None:
        # If it has died, `result` will say so.
        with suppress(OSError):
            pickle.dump((work, arguments), self._pipe)
            self._pipe.flush()

    def result(self, wait_seconds: float | None = None) -> Any:
        """What the oldest work returns. Raises its refusal, or `queue.Empty` after the wait."""
        outcome = self._outcomes.get(timeout=wait_seconds)
        if isinstance(outcome, ChildLostError):
            self._outcomes.put(outcome)
        if isinstance(outcome, ChildLostError | RefusalError):
            raise outcome
        return outcome

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()
        with suppress(OSError):
            self._pipe.close()

    def _collect(self) -> None:
        try:
            _receive(cast(IO[bytes], self._process.stdout), self._outcomes)
        finally:
            self._outcomes.put(ChildLostError())


def has_more_work() -> bool:
    """For work in a child: whether other work is waiting behind it."""
    return not _work_to_do.empty()


def serve(yields: bool) -> None:
    if yields and hasattr(os, "nice"):
        os.nice(10)
    # Leaving by an exception removes temporary files.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # The parent waits while its pipe is read, and each read waits for the interpreter's lock.
    sys.setswitchinterval(0.0002)
    Thread(target=_take_work, daemon=True).start()
    with suppress(BrokenPipeError), open(1, "wb") as outcomes:
        while True:
            work, arguments = _work_to_do.get()
            try:
                outcome = work(*arguments)
            except RefusalError as refusal:
                outcome = refusal
            pickle.dump(outcome, outcomes)
            outcomes.flush()


def _take_work() -> None:
    try:
        _receive(open(0, "rb"), _work_to_do)  # noqa: SIM115
    finally:
        os.kill(os.getpid(), signal.SIGTERM)


def _receive(pipe: IO[bytes], queue: SimpleQueue[Any]) -> None:
    """Until the other process has gone."""
    with pipe, suppress(EOFError, pickle.UnpicklingError):
        while True:
            queue.put(pickle.load(pipe))
