"""Finding rounds, the newest first, in a time that does not grow with the casino's age.

Either one filter names few rounds, and only those are read; or matches are common, and a walk
back through the rounds soon fills the page. SQLite keeps no figures to tell which, so we count.
"""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, exists, func, or_, select, union

from dealer_assist.floor.events import ClockSteppedBack
from dealer_assist.floor.paging import paged
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter, conditions, rounds_numbered
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.schema import MAX_NUMBER, hands, journal, rounds

OUTCOMES = ("win", "lose", "push", "draw", "foul", "surrender", "void")
FEW_ROWS = 10_000

Filter = ColumnElement[bool]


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
    repo: Repository, search: RoundSearch, count: int | None = None, skip: int = 0
) -> Iterator[RoundRecord]:
    # A range's own index is no use to the walk. Adding nothing to its column keeps SQLite off it.
    of_round = [*_round_equalities(search), *_period(search, rounds.c.opened_at + "")]
    of_hand = [*_hand_equalities(search), *_win(search, hands.c.net + 0)]
    if search.seat is not None:
        of_hand.append(hands.c.seat == search.seat)
    # One walk for each way to match an amount: with OR, every match would be gathered and sorted.
    walks = [[*of_hand, way] for way in _amount(search)] or [of_hand]

    # The indexes of the table whose column is ordered by give that order.
    by_hand = (search.player, search.outcome, search.amount) != (None, None, None)
    number = hands.c.round if by_hand else rounds.c.number
    numbers = select(number.label("number")).where(*of_round).order_by(number.desc())
    if walks[0]:
        numbers = numbers.distinct().select_from(
            hands.join(rounds, rounds.c.number == hands.c.round)
        )
    if (few := _rarest(repo, search)) is not None:
        numbers = numbers.where(number.in_(few.correlate(None)))
    elif search.opened_before and (last := _last_opened_before(repo, search.opened_before)):
        numbers = numbers.where(number <= last)
    numbers = numbers.limit(count and min(count + skip, MAX_NUMBER))
    found = union(*(select(numbers.where(*walk).subquery()) for walk in walks)).subquery()
    return rounds_numbered(repo, paged(select(found).order_by(found.c.number.desc()), count, skip))


def _rarest(repo: Repository, search: RoundSearch) -> Select[Any] | None:
    """The rounds of the filter with the fewest rows, if they are few."""
    of_round, of_hand = [*_round_equalities(search)], [*_hand_equalities(search)]
    of_hand += _win(search, hands.c.net)
    if period := [*_period(search, rounds.c.opened_at)]:
        of_round.append(and_(*period))
    if amount := _amount(search):
        of_hand.append(or_(*amount))
    rarest, fewest = None, FEW_ROWS
    for number, filters in ((rounds.c.number, of_round), (hands.c.round, of_hand)):
        for numbers in map(select(number).where, filters):
            counting = select(func.count()).select_from(numbers.limit(fewest).subquery())
            if (rows := repo.connection.scalar(counting) or 0) < fewest:
                rarest, fewest = numbers, rows
    return rarest


def _last_opened_before(repo: Repository, time: str) -> int | None:
    """Where the walk may start. None if the clock has since stepped back to before that time."""
    latest = (
        select(rounds.c.number, rounds.c.bets_entry)
        .where(rounds.c.opened_at < time)
        .order_by(rounds.c.opened_at.desc(), rounds.c.number.desc())
        .limit(1)
        .subquery()
    )
    stepped_back = exists().where(
        journal.c.type == ClockSteppedBack.TYPE,
        journal.c.entry > latest.c.bets_entry,
        journal.c.time < time,
    )
    last: int | None = repo.connection.scalar(select(latest.c.number).where(~stepped_back))
    return last


def _round_equalities(search: RoundSearch) -> Iterator[Filter]:
    if search.number is not None:
        yield rounds.c.number == search.number
    yield from conditions(search)


def _period(search: RoundSearch, opened_at: ColumnElement[str]) -> Iterator[Filter]:
    if search.opened_from is not None:
        yield opened_at >= search.opened_from
    if search.opened_before is not None:
        yield opened_at < search.opened_before


def _hand_equalities(search: RoundSearch) -> Iterator[Filter]:
    if search.player is not None:
        yield hands.c.player == search.player.upper()
    if search.outcome is not None:
        yield hands.c.outcome == search.outcome


def _win(search: RoundSearch, net: ColumnElement[int]) -> Iterator[Filter]:
    if search.won_at_least is not None:
        yield net >= search.won_at_least


def _amount(search: RoundSearch) -> list[Filter]:
    if (amount := search.amount) is None:
        return []
    return [hands.c.bet == abs(amount), hands.c.net == amount, hands.c.net == -amount]
