"""A table of plain text that repeats its header on every page.

ReportLab's own tables measure all remaining rows again at each page break, which is too slow
for a list of every hand, and its paragraphs read markup in users' text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from reportlab.lib.colors import Color
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from dealer_assist.reporting.style import (
    BAD,
    BOLD,
    FELT,
    INK,
    LINE,
    MUTED,
    REGULAR,
    TINT,
    drawable,
    wrapped,
)

_PADDING, _LEADING, _MOST_LINES = 3.0, 1.25, 30
_RED_CARD = re.compile("((?:10|[2-9JQKA])[♥♦])")
_FIGURE = re.compile(r"[^ ]{0,6}[0-9][0-9.,'’\xa0\u202f]{0,24}[^ ]{0,6}")


class Column(NamedTuple):
    title: str
    share: float = 1
    """The column's width, relative to the other columns."""
    right: bool = False


class Cell(NamedTuple):
    text: str
    colour: Color = INK
    bold: bool = False


class Row(NamedTuple):
    cells: Sequence[str | Cell]
    strong: bool = False
    """A total or a subheading: bold, on a tint."""


class _LaidCell(NamedTuple):
    lines: list[str]
    font: str
    size: float
    colour: Color


class _LaidRow(NamedTuple):
    cells: list[_LaidCell]
    height: float
    tinted: bool


class Grid(Flowable):
    def __init__(
        self,
        columns: Sequence[Column],
        width: float,
        size: float,
        header: _LaidRow | None,
        rows: list[_LaidRow],
    ) -> None:
        super().__init__()
        self._columns, self._size, self._header, self._rows = columns, size, header, rows
        self.width = width
        self.height = sum(row.height for row in (header, *rows) if row)

    def split(self, aW: float, aH: float) -> list[Flowable]:  # noqa: N803
        room, fitting = aH - (self._header.height if self._header else 0), 0
        while fitting < len(self._rows) and (room := room - self._rows[fitting].height) >= 0:
            fitting += 1
        if not fitting:
            return []
        parts = self._rows[:fitting], self._rows[fitting:]
        return [
            Grid(self._columns, self.width, self._size, self._header, part)
            for part in parts
            if part
        ]

    def draw(self) -> None:
        top = self.height
        for row in filter(None, (self._header, *self._rows)):
            if row.tinted:
                self.canv.setFillColor(TINT)
                self.canv.rect(0, top - row.height, self.width, row.height, stroke=0, fill=1)
            self._draw_cells(row, top)
            top -= row.height
            self.canv.setStrokeColor(FELT if row is self._header else LINE)
            self.canv.setLineWidth(0.8 if row is self._header else 0.3)
            self.canv.line(0, top, self.width, top)

    def _draw_cells(self, row: _LaidRow, top: float) -> None:
        left = 0.0
        widths = _widths(self._columns, self.width, len(row.cells))
        for column, width, cell in zip(self._columns, widths, row.cells, strict=False):
            for number, line in enumerate(cell.lines):
                start = left + _PADDING
                if column.right:
                    start = left + width - _PADDING - stringWidth(line, cell.font, cell.size)
                baseline = top - _PADDING - self._size * (0.95 + _LEADING * number)
                self._draw_line(start, baseline, line, cell)
            left += width

    def _draw_line(self, x: float, y: float, line: str, cell: _LaidCell) -> None:
        text = self.canv.beginText(x, y)
        text.setFont(cell.font, cell.size)
        for index, part in enumerate(_RED_CARD.split(line)):
            text.setFillColor(BAD if index % 2 else cell.colour)
            text.textOut(part)
        self.canv.drawText(text)


def grid(
    columns: Sequence[Column], rows: Iterable[Row | Sequence[str | Cell]], width: float, size: float
) -> Grid:
    """Lay out a table. In a row with too few cells, the last spans the remaining columns."""

    def lay(row: Row) -> Iterator[_LaidRow]:
        rooms = _widths(columns, width, len(row.cells))
        cells = [
            _lay_cell(Cell(cell) if isinstance(cell, str) else cell, row.strong, size, room)
            for cell, room in zip(row.cells, rooms, strict=True)
        ]
        # A row taller than a page could never be placed, so a long one goes on in further rows.
        for start in range(0, max(len(cell.lines) for cell in cells), _MOST_LINES):
            part = [cell._replace(lines=cell.lines[start:][:_MOST_LINES]) for cell in cells]
            tallest = max(len(cell.lines) for cell in part)
            yield _LaidRow(part, tallest * size * _LEADING + 2 * _PADDING, row.strong)

    header = None
    if any(column.title for column in columns):
        header = next(lay(Row([Cell(column.title, MUTED, bold=True) for column in columns])))
    laid = [part for row in rows for part in lay(row if isinstance(row, Row) else Row(row))]
    return Grid(columns, width, size, header, laid)


def _lay_cell(cell: Cell, strong: bool, size: float, room: float) -> _LaidCell:
    font, room = BOLD if cell.bold or strong else REGULAR, room - 2 * _PADDING
    if _FIGURE.fullmatch(cell.text):
        # A figure broken over two lines would be misread, so a wide one is set smaller.
        text = drawable(cell.text, font)
        fitting = size * min(1, room / stringWidth(text, font, size))
        return _LaidCell([text], font, fitting, cell.colour)
    return _LaidCell(wrapped(cell.text, font, size, room), font, size, cell.colour)


def _widths(columns: Sequence[Column], width: float, cells: int) -> list[float]:
    unit = width / sum(column.share for column in columns)
    widths = [column.share * unit for column in columns]
    return [*widths[: cells - 1], sum(widths[cells - 1 :])]
