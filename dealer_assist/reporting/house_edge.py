"""The house-edge audit as a PDF: what it established on page one, then the grounds."""

from reportlab.graphics.shapes import Drawing, Group, String
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import CondPageBreak

from dealer_assist.audit.edge.verdicts import DEFAULT_TOLERANCE
from dealer_assist.audit.verify.findings import Progress, no_progress
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.reporting.charts import Plot, plot_drawing
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.grid import Cell, Column, Row
from dealer_assist.reporting.house_edge_content import CHART_WIDTH, audit_content
from dealer_assist.reporting.house_edge_figures import Table
from dealer_assist.reporting.house_edge_words import CAVEATS, CHART_KEY, VERDICTS
from dealer_assist.reporting.listing import Listing
from dealer_assist.reporting.style import BAD, BOLD, INK, REGULAR, WARN, for_print, wrapped

_TABLE_SIZE, _CELL_PADDING = 7.2, 6.5


def house_edge_pdf(
    casino: Casino,
    repo: Repository,
    chosen: RoundFilter,
    made_by: str,
    tolerance: float = DEFAULT_TOLERANCE,
    progress: Progress = no_progress,
) -> bytes:
    casino, repo = for_print(casino, repo)
    content = audit_content(casino, repo, chosen, tolerance, progress)
    document = Document(casino, repo, "House-edge audit", content.filters, made_by)
    document.text(content.headline.text, content.headline.cell().colour, bold=True)
    if content.established:
        points = [Row([Cell(name, bold=True), text.cell()]) for name, text in content.established]
        document.table([Column("Established", 1), Column("", 6.5)], points, 8.4)
    if content.notes:
        document.note(" ".join(content.notes))
    for table in content.summary:
        document.heading(table.title)
        _add_table(document, table)
    for text in content.missing:
        document.text(text, WARN)
    for first in range(0, len(content.charts), 2):
        document.add(_side_by_side(content.charts[first : first + 2], document.width), gap=3)
    if content.charts:
        document.note(CHART_KEY)
    document.seal()

    for number, report in enumerate(content.findings, 1):
        document.add(CondPageBreak(130), gap=0)
        document.heading(f"Finding {number}: {report.game}")
        document.text(f"{report.title}.", BAD, bold=True)
        document.text(" ".join(report.evidence))
        document.note(report.listed)
    for table in content.details:
        document.add(CondPageBreak(min(75 + 15 * len(list(table.listing.lines)), 200)), gap=0)
        document.heading(table.title)
        _add_table(document, table)
    for section in content.sections:
        document.add(CondPageBreak(330), gap=0)
        document.heading(section.title)
        document.note(f"Rule version {section.digest}")
        for table in section.tables:
            document.add(CondPageBreak(min(55 + 15 * len(list(table.listing.lines)), 200)), gap=0)
            document.text(table.title, bold=True)
            _add_table(document, table)
    document.add(CondPageBreak(115), gap=0)
    document.heading("Method and limits")
    for caveat in CAVEATS:
        document.note(caveat)
    return document.build()


def _add_table(document: Document, table: Table) -> None:
    listing = table.listing
    rows = (
        Row([each.cell()._replace(bold=each in VERDICTS.values()) for each in cells], strong)
        for cells, strong in listing.lines
    )
    document.table(listing.columns, rows, _type_size(listing, document.width))
    if table.note:
        document.note(table.note)


def _type_size(listing: Listing, width: float) -> float:
    """Small enough that no figure is broken over two lines."""
    unit = width / sum(column.share for column in listing.columns)
    fitting = (
        (column.share * unit - _CELL_PADDING)
        / stringWidth(cell.text, BOLD if line.strong else REGULAR, 1)
        for line in listing.lines
        for column, cell in zip(listing.columns, line.cells, strict=True)
        if column.right and cell.text
    )
    return min([_TABLE_SIZE, *fitting])


def _side_by_side(charts: list[tuple[str, Plot]], width: float) -> Drawing:
    height = charts[0][1].height
    drawing = Drawing(width, height + 11)
    for left, (name, plot) in zip((0, width - CHART_WIDTH), charts, strict=False):
        title = wrapped(name, BOLD, 7.2, CHART_WIDTH)[0]
        caption = String(0, height + 2, title, fontName=BOLD, fontSize=7.2, fillColor=INK)
        chart = Group(*plot_drawing(plot).contents, caption)
        chart.translate(left, 0)
        drawing.add(chart)
    return drawing
