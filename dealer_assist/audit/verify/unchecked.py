"""A verification that cannot finish says so, and gives no verdict."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from dealer_assist.errors import Code, RefusalError
from dealer_assist.ledger.database import first_line
from dealer_assist.ledger.trouble import is_machine_trouble

_ADVICE = "look at the room in the temporary folder, the memory and the limits on files"


@contextmanager
def could_not_check() -> Iterator[None]:
    """Refuse for whatever stops the check. An exception would exit 1, which means faults."""
    try:
        yield
    except RefusalError as refusal:
        # The database's refusals speak to a dealer, or seem to blame the file.
        cause = refusal.__context__ or refusal
        is_trouble = isinstance(cause, DBAPIError) and is_machine_trouble(cause)
        if refusal.code == Code.NOT_CHECKED or not (
            is_trouble or refusal.code == Code.NOT_RECORDED
        ):
            raise
        raise unchecked(_cause(cause)) from refusal
    except Exception as error:
        raise unchecked(_cause(error)) from error


def unchecked(cause: str) -> RefusalError:
    return RefusalError(Code.NOT_CHECKED, f"could not check: {cause}")


def _cause(error: BaseException) -> str:
    if isinstance(error, DBAPIError):
        if error.connection_invalidated or getattr(error.orig, "sqlstate", "") is None:
            return "the database is out of reach"
        return f"{first_line(error)}; {_ADVICE}"
    return f"{str(error) or type(error).__name__}; {_ADVICE}"
