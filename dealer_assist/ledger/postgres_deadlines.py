"""A connection that gives up on a silent PostgreSQL. Imported only where psycopg is installed."""

from time import monotonic
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")


class SilenceError(psycopg.OperationalError):
    pass


class ImpatientConnection(psycopg.Connection[Any]):
    """A frozen backend obeys no `statement_timeout`, and its machine still answers keepalives."""

    patience: float | None = None
    """The seconds of silence after which the connection is closed."""

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        try:
            return super().wait(self._while_answered(gen), *args, **kwargs)
        except SilenceError:
            # Not cancelled: a commit that awaits its standby would then count as made without it.
            self.pgconn.finish()
            raise

    def _while_answered(self, steps: PQGen[T]) -> PQGen[T]:
        heard_at = monotonic()
        try:
            wanted = next(steps)
            while True:
                # psycopg sends a false value whenever a tenth of a second has passed in silence.
                if ready := (yield wanted):
                    heard_at = monotonic()
                elif self.patience and monotonic() - heard_at > self.patience:
                    raise SilenceError(
                        f"no answer for {self.patience:g} s: PostgreSQL is frozen or overloaded, "
                        "or waits for a synchronous standby"
                    )
                wanted = steps.send(ready)
        except StopIteration as done:
            result: T = done.value
            return result
