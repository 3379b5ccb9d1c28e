"""A second process, for long work that would otherwise hold the interpreter's lock.

It is not from `multiprocessing`, whose children fail to start where the user may not enter the
working directory, as under `sudo -u`.
"""

import os
import pickle
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from shutil import rmtree
from subprocess import PIPE, Popen
from threading import Thread
from traceback import print_exc
from typing import IO, Any, cast

from dealer_assist.errors import RefusalError

_GONE = object()
_work_to_do: SimpleQueue[tuple[Callable[..., object], tuple[object, ...]]] = SimpleQueue()


class ChildLostError(Exception):
    """It was killed, or its work failed and it has printed why."""


class Child:
    """It does its work in order, and ends with its parent, however that ends."""

    def __init__(self, *, yields: bool) -> None:
        """One that `yields` runs at a lower priority than the dealers' server."""
        # Its temporary files go here, so that it can be killed and leave nothing behind.
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.scratch = Path(self._scratch.name)
        call = f"import {__name__}; {__name__}.serve({yields}, {self._scratch.name!r})"
        # In a group of its own, since Ctrl+C is meant for the parent.
        self._process = Popen(
            (sys.executable, "-P", "-c", call), stdin=PIPE, stdout=PIPE, process_group=0
        )
        self._pipe = cast(IO[bytes], self._process.stdin)
        self._outcomes: SimpleQueue[object] = SimpleQueue()
        Thread(target=self._collect, daemon=True).start()

    def is_usable(self) -> bool:
        """One that has stood idle may have been killed, or had its folder swept away."""
        return self._process.poll() is None and self.scratch.is_dir()

    def start(self, work: Callable[..., object], *arguments: object) -> None:
        # If it has died, `result` will say so.
        with suppress(OSError):
            pickle.dump((work, arguments), self._pipe)
            self._pipe.flush()

    def result(self, wait_seconds: float | None = None) -> Any:
        """What the oldest work returns. Raises its refusal, or `queue.Empty` after the wait."""
        outcome = self._outcomes.get(timeout=wait_seconds)
        if outcome is _GONE:
            self._outcomes.put(_GONE)
            raise ChildLostError
        if isinstance(outcome, ChildLostError | RefusalError):
            raise outcome
        return outcome

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._scratch.cleanup()
        with suppress(OSError):
            self._pipe.close()

    def _collect(self) -> None:
        try:
            _receive(cast(IO[bytes], self._process.stdout), self._outcomes)
        finally:
            self._outcomes.put(_GONE)


def serve(yields: bool, scratch: str) -> None:
    if yields and hasattr(os, "nice"):
        os.nice(10)
    tempfile.tempdir = scratch
    # The parent waits while its pipe is read, and each read waits for the interpreter's lock.
    sys.setswitchinterval(0.0002)
    # Not a daemon, so that it clears up even if the work ends first.
    Thread(target=_take_work, args=[scratch]).start()
    with suppress(BrokenPipeError), open(1, "wb") as outcomes:
        while True:
            pickle.dump(_outcome_of(*_work_to_do.get()), outcomes)
            outcomes.flush()


def _outcome_of(work: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return work(*arguments)
    except RefusalError as refusal:
        return refusal
    except Exception:
        print_exc()
        return ChildLostError()


def _take_work(scratch: str) -> None:
    try:
        _receive(open(0, "rb"), _work_to_do)  # noqa: SIM115
    except Exception:
        print_exc()
    rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _receive(pipe: IO[bytes], queue: SimpleQueue[Any]) -> None:
    """Until the other process has gone."""
    with pipe, suppress(EOFError, pickle.UnpicklingError):
        while True:
            queue.put(pickle.load(pipe))
