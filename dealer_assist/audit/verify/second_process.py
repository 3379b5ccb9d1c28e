"""Vouching for entries on a second core, a batch ahead of the replay.

The second process only ever spares the replay some work. What it has not vouched for, because it
was behind or has died, the replay checks in full, so the findings are the same without it.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain, repeat
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from dealer_assist.audit.verify.vouching import Voucher

Row = TypeVar("Row")

FEWEST_ENTRIES = 10_000
"""In a shorter ledger, starting the process costs about what it saves."""
BATCH_BYTES = 1_000_000
_ENTRIES_BETWEEN_LOOKS = 32


def vouched_for(
    rows: Iterable[Row], body_of: Callable[[Row], bytes], count: int
) -> Generator[tuple[Row, bool], None, None]:
    """Each of about `count` rows, with whether its entry is vouched for. Close it when done."""
    if count < FEWEST_ENTRIES or not _may_have_a_child():
        yield from zip(rows, repeat(False))
        return
    batches = _Batches(rows, body_of)
    with closing(_SecondProcess()) as second:
        behind: list[Row] = []
        for ahead in chain(batches, [[]]):
            answers = second.exchange(list(map(body_of, ahead)))
            yield from zip(behind, chain(answers, repeat(False)), strict=False)
            behind = ahead
    if batches.failure:
        raise batches.failure


def _may_have_a_child() -> bool:
    return (
        (os.cpu_count() or 1) > 1
        and not multiprocessing.current_process().daemon
        and threading.current_thread() is threading.main_thread()
    )


class _Batches(Generic[Row]):
    """Keeps back an error in reading, so that the rows before it are still checked."""

    def __init__(self, rows: Iterable[Row], body_of: Callable[[Row], bytes]) -> None:
        self._rows, self._body_of = rows, body_of
        self.failure: Exception | None = None

    def __iter__(self) -> Iterator[list[Row]]:
        batch, size = [], 0
        try:
            for row in self._rows:
                # A row takes memory even if its body is empty.
                size += len(self._body_of(row)) + 100
                batch.append(row)
                if size >= BATCH_BYTES:
                    yield batch
                    batch, size = [], 0
        except Exception as error:
            self.failure = error
        yield batch


class _SecondProcess:
    def __init__(self) -> None:
        processes = multiprocessing.get_context("spawn")
        self._pipe, far_end = processes.Pipe()
        self._process = processes.Process(target=_serve, args=[far_end], daemon=True)
        # Ctrl+C is for this process alone. A child inherits the ignoring, even while it starts.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            with far_end, suppress(OSError):
                self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)

    def exchange(self, bodies: list[bytes]) -> list[bool]:
        """Hands over a batch, for the answers to as much of the last one as was reached."""
        try:
            self._pipe.send(bodies)
            answers: list[bool] = self._pipe.recv()
        except (EOFError, OSError):
            # A later answer could be taken for another batch's.
            self._pipe.close()
            return []
        return answers

    def close(self) -> None:
        self._pipe.close()
        if self._process.is_alive():
            self._process.kill()
            self._process.join()


def _serve(pipe: "Connection[list[bool], list[bytes]]") -> None:
    """Ends when the pipe closes, as it does however the first process ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    voucher = Voucher()
    answers: list[bool] = []
    with suppress(EOFError, OSError):
        while True:
            bodies = pipe.recv()
            pipe.send(answers)
            voucher.learn_rules(bodies)
            answers = []
            while bodies_left := bodies[len(answers) : len(answers) + _ENTRIES_BETWEEN_LOOKS]:
                answers += map(voucher.vouches_for, bodies_left)
                # The replay has caught up, and had better take the rest than wait.
                if pipe.poll():
                    break
