"""The month's report as a PDF."""

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.months.state import Month
from dealer_assist.floor.repository import Repository
from dealer_assist.reporting import month_listings
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.listing import Show
from dealer_assist.reporting.style import INK, WARN, for_print


def month_report(casino: Casino, repo: Repository, chosen: str, made_by: str) -> bytes:
    casino, repo = for_print(casino, repo)
    show, month = Show(repo), Month(repo, chosen)
    title = f"Month report: {casino.formats.month(chosen)}"
    document = Document(casino, repo, title, month_listings.period(show, month), made_by)
    headline = month_listings.headline(show, month)
    document.figures([(label, shown.cell()) for label, shown in headline])
    document.text(month_listings.standing(show, month), INK if month.closed else WARN, bold=True)
    for warning in month_listings.warnings(month):
        document.text(warning, WARN, bold=True)
    for part in month_listings.parts(show, month).values():
        document.listing(*part, size=6.5)
    document.note(month_listings.method(show, month))
    document.seal()
    return document.build()
