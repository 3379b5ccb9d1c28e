"""Finding rounds, the newest first."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, or_, select

from dealer_assist.floor.reads.paging import paged
from dealer_assist.floor.reads.rounds import RoundFilter, RoundRecord, conditions, rounds_numbered
from dealer_assist.floor.schema import hands, rounds
from dealer_assist.floor.view import View

OUTCOMES = ("win", "lose", "push", "draw", "foul", "surrender", "void")


class RoundSearch(RoundFilter, frozen=True, kw_only=True):
    """Seat, player, outcome and amounts must all match one and the same hand."""

    number: int | None = None
    opened_from: str | None = None
    opened_before: str | None = None
    seat: int | None = None
    player: str | None = None
    outcome: str | None = None
    amount: int | None = None
    """Bet, won or lost."""
    won_at_least: int | None = None


def search_rounds(
    view: View, search: RoundSearch, count: int | None = None, skip: int = 0
) -> Iterator[RoundRecord]:
    numbers = select(rounds.c.number).order_by(rounds.c.number.desc())
    if of_hand := list(_hand_conditions(search)):
        # Ordered by the hand's own column, so that its indexes give the order too.
        numbers = select(hands.c.round).distinct().order_by(hands.c.round.desc())
        numbers = numbers.join(rounds, rounds.c.number == hands.c.round).where(*of_hand)
    numbers = numbers.where(*conditions(search), *_round_conditions(search))
    return rounds_numbered(view, paged(numbers, count, skip).correlate(None))


def _round_conditions(search: RoundSearch) -> Iterator[ColumnElement[bool]]:
    if search.number is not None:
        yield rounds.c.number == search.number
    if search.opened_from is not None:
        yield rounds.c.opened_at >= search.opened_from
    if search.opened_before is not None:
        yield rounds.c.opened_at < search.opened_before


def _hand_conditions(search: RoundSearch) -> Iterator[ColumnElement[bool]]:
    if search.seat is not None:
        yield hands.c.seat == search.seat
    if search.player is not None:
        yield hands.c.player == search.player.upper()
    if search.outcome is not None:
        yield hands.c.outcome == search.outcome
    if search.amount is not None:
        yield or_(
            hands.c.bet == abs(search.amount), hands.c.net.in_([search.amount, -search.amount])
        )
    if search.won_at_least is not None:
        yield hands.c.net >= search.won_at_least
