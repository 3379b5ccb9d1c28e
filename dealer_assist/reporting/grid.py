"""A table of plain text that repeats its header on every page.

ReportLab's own tables measure all remaining rows again at each page break, which is too slow
for a list of every hand, and its paragraphs read markup in users' text.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reportlab.lib.colors import Color
from reportlab.platypus import Flowable

from dealer_assist.reporting.style import BOLD, FELT, INK, LINE, MUTED, REGULAR, TINT, wrapped

_PADDING = 3.0


class Column(NamedTuple):
    title: str
    share: float = 1
    """Of the table's width, relative to the other columns."""
    right: bool = False


class Cell(NamedTuple):
    text: str
    colour: Color = INK
    bold: bool = False


class Row(NamedTuple):
    cells: Sequence[str | Cell]
    strong: bool = False
    """A total or a subheading: bold, on a tint."""


class _LaidRow(NamedTuple):
    cells: list[tuple[list[str], str, Color]]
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
        for column, width, (lines, font, colour) in zip(
            self._columns, widths, row.cells, strict=False
        ):
            self.canv.setFont(font, self._size)
            self.canv.setFillColor(colour)
            for number, line in enumerate(lines):
                baseline = top - _PADDING - self._size * (0.95 + 1.25 * number)
                if column.right:
                    self.canv.drawRightString(left + width - _PADDING, baseline, line)
                else:
                    self.canv.drawString(left + _PADDING, baseline, line)
            left += width


def grid(
    columns: Sequence[Column], rows: Iterable[Row | Sequence[str | Cell]], width: float, size: float
) -> Grid:
    """The last cell of a row that is short of cells spans the rest."""

    def lay(row: Row) -> _LaidRow:
        cells = []
        for cell, room in zip(row.cells, _widths(columns, width, len(row.cells)), strict=True):
            text, colour, bold = Cell(cell) if isinstance(cell, str) else cell
            font = BOLD if bold or row.strong else REGULAR
            cells.append((wrapped(text, font, size, room - 2 * _PADDING), font, colour))
        tallest = max(len(lines) for lines, _, _ in cells)
        return _LaidRow(cells, tallest * size * 1.25 + 2 * _PADDING, row.strong)

    header = None
    if any(column.title for column in columns):
        header = lay(Row([Cell(column.title, MUTED, bold=True) for column in columns]))
    laid = [
        part
        for row in rows
        for part in _page_sized(lay(row if isinstance(row, Row) else Row(row)), size)
    ]
    return Grid(columns, width, size, header, laid)


def _page_sized(row: _LaidRow, size: float, most_lines: int = 30) -> Iterable[_LaidRow]:
    """A row taller than a page could never be placed, so a long one goes on in further rows."""
    tallest = max(len(lines) for lines, _, _ in row.cells)
    for start in range(0, tallest, most_lines):
        cells = [(lines[start : start + most_lines], *look) for lines, *look in row.cells]
        height = min(most_lines, tallest - start) * size * 1.25 + 2 * _PADDING
        yield _LaidRow(cells, height, row.tinted)  # type: ignore[arg-type]


def _widths(columns: Sequence[Column], width: float, cells: int) -> list[float]:
    unit = width / sum(column.share for column in columns)
    widths = [column.share * unit for column in columns]
    return [*widths[: cells - 1], sum(widths[cells - 1 :])]
