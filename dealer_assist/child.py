"""A second process, for long work that would otherwise hold the interpreter's lock."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any

from dealer_assist.errors import RefusalError


class ChildLostError(Exception):
    """It was killed, or it failed and has printed why."""


class Child:
    """It does one piece of work at a time, and ends with its parent, however that ends."""

    def __init__(self, *, yields: bool) -> None:
        """One that `yields` runs at a lower priority than the dealers' server."""
        processes = multiprocessing.get_context("spawn")
        self._pipe, theirs = processes.Pipe()
        self._process = processes.Process(target=_serve, args=[theirs, yields], daemon=True)
        with theirs:
            self._process.start()

    def start(self, work: Callable[..., object], *arguments: object) -> None:
        # If it has died, `result` will say so.
        with suppress(ConnectionError):
            self._pipe.send((work, arguments))

    def is_done(self, wait_seconds: float) -> bool:
        return self._pipe.poll(wait_seconds)

    def result(self) -> Any:
        """Waits for what the work returns, or for its refusal."""
        try:
            outcome = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise ChildLostError from error
        if isinstance(outcome, RefusalError):
            raise outcome
        return outcome

    def close(self) -> None:
        self._process.terminate()
        self._process.join()
        self._pipe.close()


def _serve(pipe: "Connection[Any, Any]", yields: bool) -> None:
    if yields and hasattr(os, "nice"):
        os.nice(10)
    # Ctrl+C is meant for the parent. Leaving by an exception removes temporary files.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    Thread(target=_end_with_parent, daemon=True).start()
    # A daemon may have no children, lest they be orphaned; ours end with it.
    multiprocessing.current_process().daemon = False
    with suppress(EOFError, ConnectionError):
        while True:
            work, arguments = pipe.recv()
            try:
                pipe.send(work(*arguments))
            except RefusalError as refusal:
                pipe.send(refusal)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
