"""The lists that grow with the ledger, to be read a page at a time or whole."""

from collections.abc import Callable

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.disputes.queries import open_first
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.reviews.queries import ExceptionFilter, find_exceptions
from dealer_assist.floor.rounds.search import RoundSearch, search_rounds
from dealer_assist.floor.shifts.queries import ShiftFilter, latest_shifts, shifts_by_day
from dealer_assist.floor.slips.queries import SlipFilter, latest_slips
from dealer_assist.reporting import dispute_listings, floor_listings, shift_listings
from dealer_assist.reporting.exceptions_report import with_reviews
from dealer_assist.reporting.listing import Listing, Show

PagedList = Callable[[Casino, Repository, int | None, int], Listing]
"""Given how many lines are wanted (None for all) and how many to skip. `partial` binds a filter."""


def shifts(
    chosen: ShiftFilter, _: Casino, repo: Repository, count: int | None, skip: int
) -> Listing:
    return shift_listings.shifts(Show(repo), latest_shifts(repo, count, skip, chosen))


def accounting(
    chosen: ShiftFilter, _: Casino, repo: Repository, count: int | None, skip: int
) -> Listing:
    return shift_listings.accounting(Show(repo), shifts_by_day(repo, count, skip, chosen))


def slips(chosen: SlipFilter, _: Casino, repo: Repository, count: int | None, skip: int) -> Listing:
    return shift_listings.slips(Show(repo), latest_slips(repo, count, skip, chosen))


def rounds(
    search: RoundSearch, _: Casino, repo: Repository, count: int | None, skip: int
) -> Listing:
    return floor_listings.rounds(Show(repo), search_rounds(repo, search, count, skip))


def disputes(_: Casino, repo: Repository, count: int | None, skip: int) -> Listing:
    return dispute_listings.disputes(Show(repo), open_first(repo)[skip:][:count])


def exceptions(
    chosen: ExceptionFilter, casino: Casino, repo: Repository, count: int | None, skip: int
) -> Listing:
    return with_reviews(Show(repo), find_exceptions(casino, repo, chosen, count, skip))
