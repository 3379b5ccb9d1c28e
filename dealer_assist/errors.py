"""The one exception that is meant for a person to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class RefusalError(Exception):
    """Input or an action that is not allowed. Nothing was recorded.

    `code` is a stable name for programs; the message names the cause for people.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def quoted(text: object) -> str:
    """Echo a user's input in a message, cut short if it is long."""
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:40] + "…")


@contextmanager
def refusals_about(subject: str) -> Iterator[None]:
    """Start the message of any refusal raised inside with what it is about."""
    try:
        yield
    except RefusalError as refusal:
        raise RefusalError(refusal.code, f"{subject}: {refusal.message}") from None
