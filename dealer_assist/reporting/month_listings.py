"""The lists and words of a month's report, which its page and its PDF share."""

from collections.abc import Sequence
from typing import NamedTuple

from dealer_assist.floor import events as ev
from dealer_assist.floor.months.calendar import first_day, last_day
from dealer_assist.floor.months.figures import ALL, PER_MILLE, departs, departure, hold_per_mille
from dealer_assist.floor.months.queries import changes, later_amendments
from dealer_assist.floor.months.state import Month
from dealer_assist.floor.registry import describe
from dealer_assist.reporting import floor_listings
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import NOTHING, Line, Listing, Show, Shown, line, pending


class Part(NamedTuple):
    title: str
    listing: Listing


def period(show: Show, month: Month) -> str:
    first, last = (show.formats.day(end(month.month)) for end in (first_day, last_day))
    return f"Gaming days from {first} to {last}"


def headline(show: Show, month: Month) -> list[tuple[str, Shown]]:
    total = next(each for each in month.reported.lines if each.of == ALL)
    drop, win, variance = _amounts(show, total.figures if total.figures.shifts else None)
    return [
        ("Shifts", show.count(total.figures.shifts)),
        *(("Drop", drop), ("Win", win), ("Variance", variance)),
        ("Hold (win / drop)", hold_cell(show, hold_per_mille(total.figures))),
        ("Base", hold_cell(show, total.base)),
    ]


def standing(show: Show, month: Month) -> str:
    if closed := month.closed:
        return (
            f"Closed by {show.person(closed.actor).text} on {show.moment(closed.time).text}, "
            f"in entry {closed.index}. These are the signed figures."
        )
    if not month.shifts:
        return "There was no activity in this month."
    return "This month has not been closed, so its figures may still change."


def warnings(month: Month) -> list[str]:
    if month.closed:
        signed, now = month.closed.data, month.now
        if changes(signed.lines, now.lines):
            return ["Amendments since the close have changed this month's figures; see below."]
        if changes(signed.year_to_date, now.year_to_date):
            return ["Changes to an earlier month have since moved the year to date; see below."]
    elif uncounted := sum(not shift.drop for shift in month.shifts):
        return [f"Shifts that are open or awaiting drop are left out of the totals: {uncounted}."]
    return []


def method(show: Show, month: Month) -> str:
    set_by = ""
    if entry := month.bases_set:
        set_by = (
            f" {show.person(entry.actor).text} set the bases and the threshold on "
            f"{show.moment(entry.time).text}."
        )
    return (
        "Win is the counted win, and variance is that less the expected win. Hold is win / drop, "
        "which is not the house edge. The base is the hold a year before; without one it is the "
        "manager's figure for each game, weighted by drop. A day has the base of all tables. "
        "The month's hold of a table, of a game or of all tables needs an explanation if it is "
        f"over {show.formats.points(month.reported.threshold)} points from its base.{set_by}"
    )


def parts(show: Show, month: Month) -> dict[str, Part]:
    """By the name of each list's file, in the order of the report. Empty lists are left out."""
    lines, year = month.reported.lines, month.reported.year_to_date
    amendments = floor_listings.exceptions(show, later_amendments(show.repo, month))
    every = {
        "changes": Part("Changed since the close", _changes(show, month)),
        "amendments": Part("Recorded since the close", amendments),
        "tables": Part("By table", _compared(show, month, "table", lines)),
        "games": Part("By game", _compared(show, month, "game", lines)),
        "departures": Part("Departures from the base", _departures(show, month)),
        "days": Part("By day", _compared(show, month, "day", lines)),
        "year-tables": Part("Year to date, by table", _compared(show, month, "table", year)),
        "year-games": Part("Year to date, by game", _compared(show, month, "game", year)),
        "history": Part("Explanations and closes on record", _history(show, month)),
    }
    return {
        name: Part(title, listing._replace(lines=listed))
        for name, (title, listing) in every.items()
        if (listed := list(listing.lines))
    }


def hold_cell(show: Show, per_mille: int | None) -> Shown:
    return show.percent(None if per_mille is None else per_mille / PER_MILLE)


def _amounts(show: Show, figures: ev.MonthFigures | None) -> tuple[Shown, Shown, Shown]:
    if figures is None:
        return NOTHING, NOTHING, NOTHING
    return show.money(figures.drop), show.result(figures.win), show.variance(figures.variance)


def _against_base(show: Show, each: ev.MonthLine, is_flagged: bool) -> tuple[Shown, Shown, Shown]:
    gap = hold_cell(show, points := departure(each))
    if points is not None:
        text = ("+" if points > 0 else "") + show.formats.points(points)
        gap = gap._replace(text=text, tone="pending" if is_flagged else "")
    return hold_cell(show, hold_per_mille(each.figures)), hold_cell(show, each.base), gap


_AGAINST_BASE = (
    Column("Hold %", 0.75, True),
    Column("Base %", 0.75, True),
    Column("Points off", 0.7, True),
)


def _compared(show: Show, month: Month, by: str, lines: Sequence[ev.MonthLine]) -> Listing:
    chosen = [each for each in lines if each.of.startswith(f"{by}:")]
    chosen += [each for each in lines if chosen and each.of == ALL]
    has_year_before = by != "day" and any(each.year_before for each in chosen)
    amounts = ("Drop", "Win", "Variance")
    columns = [
        *(Column(by.title(), 1.9), Column("Shifts", 0.72, True)),
        *(Column(title, 1.15, True) for title in amounts),
        *_AGAINST_BASE,
        *(Column(f"{title} a year before", 1.15, True) for title in amounts if has_year_before),
    ]

    def compared(each: ev.MonthLine) -> Line:
        is_flagged = lines is month.reported.lines and departs(each, month.reported.threshold)
        return line(
            _name(show, month, each.of),
            show.count(each.figures.shifts),
            *_amounts(show, each.figures),
            *_against_base(show, each, is_flagged),
            *(_amounts(show, each.year_before) if has_year_before else ()),
            strong=each.of == ALL,
        )

    return Listing(columns, map(compared, chosen))


def _name(show: Show, month: Month, of: str) -> Shown | str:
    return show.day(of.removeprefix("day:")) if of.startswith("day:") else month.name_of(of)


def _departures(show: Show, month: Month) -> Listing:
    columns = [
        *(Column("Of", 1.7), *_AGAINST_BASE, Column("Explanation", 4)),
        *(Column("By", 1.2), Column("Countersigned", 1.3)),
    ]
    countersigned = show.person(month.closed.actor) if month.closed else pending("not yet")

    first_of: dict[int, str] = {}

    def explained(each: ev.MonthLine) -> Line:
        words: tuple[Shown | str, ...] = (pending("none yet"), NOTHING, NOTHING)
        if entry := month.explanation(each):
            first = first_of.setdefault(entry.index, each.of)
            text = entry.data.explanation if first == each.of else f"As for {month.name_of(first)}"
            words = (text, show.person(entry.actor), countersigned)
        return line(month.name_of(each.of), *_against_base(show, each, True), *words)

    return Listing(columns, map(explained, month.departures))


def _changes(show: Show, month: Month) -> Listing:
    titles = (
        f"{figure} {when}" for figure in ("Drop", "Win", "Variance") for when in ("signed", "now")
    )
    columns = [Column("Of", 1.9), *(Column(title, 1.1, True) for title in titles)]
    columns += [Column("Hold % signed", 0.75, True), Column("Hold % now", 0.75, True)]
    signed, now = month.reported, month.now
    named = [(_name(show, month, each.of), each) for each in changes(signed.lines, now.lines)]
    named += [
        ("Year to date", each)
        for each in changes(signed.year_to_date, now.year_to_date)
        if each.of == ALL
    ]
    lines = []
    for name, change in named:
        before, after = (
            (*_amounts(show, figures), hold_cell(show, hold_per_mille(figures)))
            for figures in (change.signed, change.now)
        )
        lines.append(
            line(name, *(cell for pair in zip(before, after, strict=True) for cell in pair))
        )
    return Listing(columns, lines)


def _history(show: Show, month: Month) -> Listing:
    columns = [Column("Time", 1.5), Column("Entry", 0.5), Column("What", 5), Column("By", 1.2)]
    lines = (
        line(
            show.moment(entry.time),
            Shown(str(entry.index), entry.index),
            describe(show.repo, entry),
            show.person(entry.actor),
        )
        for entry in month.history
    )
    return Listing(columns, lines)
