"""The gaming-day report over all tables."""

from datetime import date, timedelta

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.shifts.gaming_day import PERIODS, GamingDay, gaming_day
from dealer_assist.reporting import shift_listings
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.listing import Show, Shown
from dealer_assist.reporting.shift_report import counts_summary
from dealer_assist.reporting.style import WARN, for_print

METHOD = (
    "Win is the counted win, and hold is win / drop, which is not the house edge. "
    "A shift belongs to the gaming day on which it opened, unless that was amended. "
    "Month and year run up to this day."
)


def day_report(casino: Casino, repo: Repository, day: date, made_by: str) -> bytes:
    casino, repo = for_print(casino, repo)
    show, figures = Show(repo), gaming_day(casino, repo, day)
    title = f"Gaming-day report: {casino.formats.day(day)}"
    document = Document(casino, repo, title, day_period(casino, day), made_by)
    document.figures([(label, shown.cell()) for label, shown in day_headline(show, figures)])
    if not figures.shifts:
        document.text("There was no activity on this gaming day.", bold=True)
    if caveat := uncounted_caveat(figures):
        document.text(caveat, WARN, bold=True)
    for name, lines in (("Table", figures.by_table), ("Game", figures.by_game)):
        listing = shift_listings.takings(show, name, lines, figures.total)
        document.listing(f"By {name.lower()}", listing, size=6.5)
    document.note(METHOD)
    document.listing("Shifts", shift_listings.shifts(show, figures.shifts), size=6.5)
    document.heading("Exceptions")
    document.text(counts_summary(figures.exception_counts))
    document.signature_lines(["Manager", "Date"])
    document.seal()
    return document.build()


def day_period(casino: Casino, day: date) -> str:
    start, end = (timestamp(casino.day_start(each)) for each in (day, day + timedelta(1)))
    return f"Shifts opened from {casino.formats.moment(start)} to {casino.formats.moment(end)}"


def day_headline(show: Show, figures: GamingDay) -> list[tuple[str, Shown]]:
    today = figures.total.periods[0]
    drop, win, hold = shift_listings.takings_cells(show, today)
    return [
        ("Shifts", show.count(len(figures.shifts))),
        ("Drop", drop),
        ("Win", win),
        ("Hold (win / drop)", hold),
        ("Variance", show.variance(today.variance) if today.counted else win),
    ]


def uncounted_caveat(figures: GamingDay) -> str | None:
    left_out = [
        f"{period.lower()} {takings.uncounted}"
        for period, takings in zip(PERIODS, figures.total.periods, strict=True)
        if takings.uncounted
    ]
    if not left_out:
        return None
    return (
        f"Shifts that are open or awaiting drop are left out of the totals: {', '.join(left_out)}."
    )
