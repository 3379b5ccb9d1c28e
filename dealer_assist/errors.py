"""Refusals: errors with a code for programs and a message for people."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")


class Code(StrEnum):
    """Why something was refused, for programs. A released value never changes."""

    # What was typed, sent or saved cannot be used.
    BAD_AMOUNT = "bad-amount"
    BAD_DATE = "bad-date"
    BAD_FILE = "bad-file"
    BAD_KEY = "bad-key"
    BAD_LINE = "bad-line"
    BAD_NUMBER = "bad-number"
    BAD_PASSWORD = "bad-password"
    BAD_REQUEST = "bad-request"
    BAD_SEATS = "bad-seats"
    BAD_SETTING = "bad-setting"
    BAD_TABLE = "bad-table"
    BAD_TEXT = "bad-text"
    UNKNOWN_GAME = "unknown-game"

    # The cards cannot be settled as they were entered.
    BANKER_FOUL = "banker-foul"
    DUPLICATE_CARD = "duplicate-card"
    FOUL_UNCONFIRMED = "foul-unconfirmed"
    UNKNOWN_CARD = "unknown-card"
    WRONG_CARD_COUNT = "wrong-card-count"

    # This person may not do it, or not alone.
    APPROVAL_NEEDED = "approval-needed"
    AWAITING_SIGNATURES = "awaiting-signatures"
    BAD_APPROVER = "bad-approver"
    BAD_CREDENTIALS = "bad-credentials"
    FORBIDDEN = "forbidden"
    LOCKED_OUT = "locked-out"
    NOT_YOUR_TABLE = "not-your-table"
    REQUEST_LAPSED = "request-lapsed"
    REQUEST_REFUSED = "request-refused"
    ONE_TIME_PASSWORD = "one-time-password"
    SIGNATURE_NEEDED = "signature-needed"
    SIGNED_OUT = "signed-out"
    WRONG_DEALER = "wrong-dealer"
    WRONG_ROLE = "wrong-role"

    # The casino's state does not allow it now.
    BANK_SHORT = "bank-short"
    BANK_TURN = "bank-turn"
    CARRY_USED = "carry-used"
    CONFLICT = "conflict"
    DECK_CHANGE_NEEDED = "deck-change-needed"
    EXPLANATION_NEEDED = "explanation-needed"
    NOT_FOUND = "not-found"
    REQUEST_REUSED = "request-reused"
    ROUND_OPEN = "round-open"
    ROUND_OVER = "round-over"
    SHOE_SHORT = "shoe-short"
    STALE_PAGE = "stale-page"
    TABLE_CLOSED = "table-closed"
    TOO_MANY_CHANGES = "too-many-changes"

    # The installation cannot do it.
    BUSY = "busy"
    CANNOT_LISTEN = "cannot-listen"
    HALTED = "halted"
    MISSING_EXTRA = "missing-extra"
    NO_CASINO = "no-casino"
    NOT_A_DEMO = "not-a-demo"
    NOT_CHECKED = "not-checked"
    NOT_RECORDED = "not-recorded"

    # Only a forged or damaged ledger gives these.
    BAD_LEDGER = "bad-ledger"
    BAD_ORIGIN = "bad-origin"
    BAD_RULES = "bad-rules"
    BAD_SIGNATURE = "bad-signature"
    BAD_TIME = "bad-time"
    WRONG_CORRECTION = "wrong-correction"
    WRONG_SETTLEMENT = "wrong-settlement"


class RefusalError(Exception):
    """Input or an action that is not allowed. Nothing was recorded."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def require(holds: object, code: Code, message: str) -> None:
    if not holds:
        raise RefusalError(code, message)


def or_not_found(value: T | None, message: str) -> T:
    if value is None:
        raise RefusalError(Code.NOT_FOUND, message)
    return value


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
