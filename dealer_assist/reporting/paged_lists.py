"""The lists that grow with the ledger, to be read a page at a time or whole."""

from collections.abc import Callable
from datetime import date

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.reads.dealers import dealer_figures
from dealer_assist.floor.reads.journal import exceptions_between
from dealer_assist.floor.reads.rounds import RoundFilter
from dealer_assist.floor.reads.search import RoundSearch, search_rounds
from dealer_assist.floor.reads.shifts import latest_shifts, latest_slips
from dealer_assist.floor.view import View
from dealer_assist.reporting import floor_listings, shift_listings
from dealer_assist.reporting.listing import Listing, Show

PagedList = Callable[[Casino, View, int | None, int], Listing]
"""Given how many lines are wanted (None for all) and how many to skip. `partial` binds a filter."""


def shifts(_: Casino, view: View, count: int | None, skip: int) -> Listing:
    return shift_listings.shifts(Show(view), latest_shifts(view, count, skip))


def slips(_: Casino, view: View, count: int | None, skip: int) -> Listing:
    return shift_listings.slips(Show(view), latest_slips(view, count, skip))


def rounds(search: RoundSearch, _: Casino, view: View, count: int | None, skip: int) -> Listing:
    return floor_listings.rounds(Show(view), search_rounds(view, search, count, skip))


def exceptions(
    days: tuple[date, date], kind: str, casino: Casino, view: View, count: int | None, skip: int
) -> Listing:
    found = exceptions_between(casino, view, days, kind, count, skip)
    return floor_listings.exceptions(Show(view), found)


def dealers(
    days: tuple[date, date], _: Casino, view: View, count: int | None, skip: int
) -> Listing:
    figures = dealer_figures(view, RoundFilter(first_day=days[0], last_day=days[1]))
    return floor_listings.dealers(Show(view), figures[skip:][:count])
