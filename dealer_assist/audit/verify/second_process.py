"""Vouching for entries on a second core, a batch ahead of the replay.

The second process only ever spares the replay some work. What it has not vouched for, because it
was behind or has died, the replay checks in full, so the findings are the same without it.
"""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, repeat
from typing import Generic, TypeVar, cast

from dealer_assist.audit.verify.vouching import Voucher
from dealer_assist.child import Child, ChildLostError, has_more_work

Row = TypeVar("Row")

FEWEST_ENTRIES = 10_000
"""In a shorter ledger, starting the process costs about what it saves."""
BATCH_BYTES = 1_000_000
_ENTRIES_BETWEEN_LOOKS = 32
_voucher = Voucher()


def vouched_for(
    rows: Iterable[Row], body_of: Callable[[Row], bytes], count: int
) -> Generator[tuple[Row, bool], None, None]:
    """Each of about `count` rows, with whether its entry is vouched for. Close it when done."""
    if count < FEWEST_ENTRIES or (os.cpu_count() or 1) == 1:
        yield from zip(rows, repeat(False))
        return
    batches = _Batches(rows, body_of)
    with closing(Child(yields=False)) as child:
        child.start(_vouch, [])
        behind: list[Row] = []
        for ahead in chain(batches, [[]]):
            child.start(_vouch, list(map(body_of, ahead)))
            yield from zip(behind, chain(_answers(child), repeat(False)), strict=False)
            behind = ahead
    if batches.failure:
        raise batches.failure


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


def _answers(child: Child) -> list[bool]:
    try:
        return cast(list[bool], child.result())
    except ChildLostError:
        return []


def _vouch(bodies: list[bytes]) -> list[bool]:
    """In the second process: the answers for as many as it reaches."""
    _voucher.learn_rules(bodies)
    answers: list[bool] = []
    while some := bodies[len(answers) : len(answers) + _ENTRIES_BETWEEN_LOOKS]:
        answers += map(_voucher.vouches_for, some)
        # The replay has caught up, and had better take the rest than wait.
        if has_more_work():
            break
    return answers
