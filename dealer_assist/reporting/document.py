"""The frame that every PDF shares, and the blocks that go in it. All text is plain text."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any, Literal
from xml.sax.saxutils import escape

from reportlab.graphics.shapes import Drawing, Line, Rect, String
from reportlab.lib.colors import Color
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfdoc import (
    PDFArray,
    PDFDictionary,
    PDFName,
    PDFStream,
    PDFString,
    PDFZCompress,
)
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from dealer_assist.audit.verify.findings import casino_name
from dealer_assist.audit.verify.report import ReportLabel
from dealer_assist.floor.admin.verdict import standing_verdict
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.formats import ZONE_RULES
from dealer_assist.floor.repository import Repository
from dealer_assist.reporting.grid import Cell, Column, Row, grid
from dealer_assist.reporting.listing import Listing
from dealer_assist.reporting.seal import ledger_seal, source_of, verdict_warning
from dealer_assist.reporting.style import (
    BAD,
    BOLD,
    BRASS,
    FELT,
    INK,
    MUTED,
    REGULAR,
    TINT,
    WARN,
    drawable,
    wrapped,
)

_MARGIN, _TOP, _BOTTOM = 40.0, 54.0, 44.0


class Document:
    """Add blocks in order, `seal` once among them, then `build`, which signs the PDF."""

    def __init__(
        self,
        casino: Casino,
        repo: Repository,
        title: str,
        period: str,
        made_by: str,
        *,
        for_players: bool = False,
    ) -> None:
        self._casino, self._repo, self._title = casino, repo, title
        self._page = A4 if casino.settings.paper == "A4" else LETTER
        self._source = source_of(casino, repo)
        self._made = f"Made {casino.formats.moment(self._source.time)} by {made_by}"
        self._story: list[Flowable] = []
        self._attachments: dict[str, bytes] = {}
        self.width = self._page[0] - 2 * _MARGIN
        self._height = self._page[1] - _TOP - _BOTTOM
        self._paragraph(title, BOLD, 17, FELT, after=2)
        self._paragraph(period, REGULAR, 9, MUTED, after=8)
        if self._source.copy_notice:
            self._paragraph(self._source.copy_notice, REGULAR, 7.2, WARN, after=6)
        self._standing = standing_verdict(casino)
        self._warning = verdict_warning(casino, self._standing, for_players)
        if self._warning:
            self.text(self._warning, BAD if self._standing.alarming else WARN, bold=True)

    def add(self, block: Flowable, gap: float = 6) -> None:
        self._story += [block, Spacer(0, gap)]

    def attach(self, name: str, data: bytes) -> None:
        """A file that readers can save from the PDF, and that its signature covers."""
        self._attachments[name] = data

    def heading(self, text: str, room: float = 70) -> None:
        """On a new page, if this one has less than `room` left."""
        self._story.append(CondPageBreak(room))
        self._paragraph(text, BOLD, 10.5, FELT, before=6, after=3)

    def text(self, text: str, colour: Color = INK, bold: bool = False, size: float = 8.5) -> None:
        self._paragraph(text, BOLD if bold else REGULAR, size, colour, after=5)

    def note(self, text: str) -> None:
        self._paragraph(text, REGULAR, 7.2, MUTED, after=4)

    def table(
        self,
        columns: Sequence[Column],
        rows: Iterable[Row | Sequence[str | Cell]],
        size: float = 7.8,
    ) -> None:
        self.add(grid(columns, rows, self.width, size))

    def listing(self, heading: str, listing: Listing, size: float = 7.4) -> None:
        self.heading(heading)
        if rows := list(listing.pdf_rows()):
            self.table(listing.columns, rows, size)
        else:
            self.text("None.", MUTED)

    def side_by_side(self, left: Listing, right: Listing) -> None:
        gap = 18
        each = (self.width - gap) / 2
        first, second = (grid(side.columns, side.pdf_rows(), each, 7.8) for side in (left, right))
        pair = Table([[first, second]], [each + gap, each])
        unpadded = [(f"{edge}PADDING", (0, 0), (-1, -1), 0) for edge in ("LEFT", "RIGHT", "TOP")]
        pair.setStyle([("VALIGN", (0, 0), (-1, -1), "TOP"), *unpadded])
        self.add(pair, gap=2)

    def figures(self, figures: Sequence[tuple[str, str | Cell]]) -> None:
        """Headline figures side by side, each under its label."""
        gap, height = 6, 38
        each = (self.width + gap) / len(figures) - gap
        tiles = Drawing(self.width, height)
        for index, (label, value) in enumerate(figures):
            left = index * (each + gap)
            text, colour, _ = Cell(value) if isinstance(value, str) else value
            tile = Rect(left, 0, each, height, rx=4, ry=4)
            tile.fillColor, tile.strokeColor = TINT, None
            tiles.add(tile)
            tiles.add(_fitted(left + 7, 25, label, REGULAR, 7, each - 14, MUTED))
            tiles.add(_fitted(left + 7, 9, text, BOLD, 12, each - 14, colour))
        self.add(tiles)

    def signature_lines(self, captions: Sequence[str]) -> None:
        each = (self.width + 18) / len(captions)
        lines = Drawing(self.width, 40)
        for index, caption in enumerate(captions):
            left = index * each
            lines.add(Line(left, 12, left + each - 18, 12, strokeColor=INK, strokeWidth=0.5))
            lines.add(_fitted(left, 2, caption, REGULAR, 7, each - 18, MUTED))
        self.add(lines)

    def seal(self) -> None:
        self.add(ledger_seal(self._source, self._repo, self.width), gap=0)

    def room_on_first_page(self) -> float:
        """The height that the blocks so far leave free."""
        blocks = [block for block in self._story if not isinstance(block, CondPageBreak)]
        used = sum(
            block.wrap(self.width, self._height)[1] + block.getSpaceBefore() + block.getSpaceAfter()
            for block in blocks
        )
        return self._height - used

    def new_page(self) -> None:
        self._story.append(PageBreak())

    def build(self) -> bytes:
        while isinstance(self._story[-1], Spacer):
            self._story.pop()
        output, frame_page, attachments = BytesIO(), self._frame_page, self._attachments

        class CountingCanvas(Canvas):
            """Keeps every page until the last, so that each can say how many there are."""

            held: tuple[dict[str, Any], ...] = ()

            def showPage(self) -> None:  # noqa: N802
                self.held = (*self.held, dict(vars(self)))
                self._startPage()  # type: ignore[attr-defined]

            def save(self) -> None:
                pages = self.held
                for number, state in enumerate(pages, 1):
                    vars(self).update(state)
                    frame_page(self, f"Page {number} of {len(pages)}")
                    super().showPage()
                if attachments:
                    self.setCatalogEntry("Names", _embedded_files(attachments))
                super().save()

        frame = Frame(_MARGIN, _BOTTOM, self.width, self._height, 0, 0, 0, 0)
        BaseDocTemplate(
            output,
            pagesize=self._page,
            pageTemplates=[PageTemplate(frames=[frame])],
            title=self._title,
            author=self._casino.profile.name,
            creator="Dealer Assist",
            initialFontName=REGULAR,
            invariant=1,
        ).build(self._story, canvasmaker=CountingCanvas)
        return self._signed(output.getvalue())

    def _signed(self, pdf: bytes) -> bytes:
        if self._source.signer is None:
            return pdf
        # pyHanko is slow to import, and a server imports this module without making a PDF.
        from dealer_assist.reporting.pades import sign_pdf

        label = ReportLabel(
            casino_name(self._casino.profile),
            self._title,
            self._source.time,
            str(self._source.checkpoint),
            self._warning or "",
        )
        return sign_pdf(pdf, self._source.signer, label)

    def _paragraph(
        self, text: str, font: str, size: float, colour: Color, after: float, before: float = 0
    ) -> None:
        style = ParagraphStyle(
            "",
            fontName=font,
            fontSize=size,
            leading=size * 1.3,
            textColor=colour,
            spaceBefore=before,
            spaceAfter=after,
        )
        # Lines are broken here, since right-to-left text is put in order line by line.
        lines = wrapped(text, font, size, self.width)
        self._story.append(Paragraph("<br/>".join(map(escape, lines)), style))

    def _frame_page(self, canvas: Canvas, page_label: str) -> None:
        top, right = self._page[1] - 34, _MARGIN + self.width
        frame = Drawing(*self._page)
        frame.add(
            _fitted(_MARGIN, top, self._casino.profile.name, BOLD, 9.5, self.width * 0.7, FELT)
        )
        frame.add(Line(_MARGIN, top - 7, right, top - 7, strokeColor=BRASS, strokeWidth=1.2))
        footer = f"{self._title} · {self._made} · tzdata {ZONE_RULES}"
        frame.add(_fitted(_MARGIN, 26, footer, REGULAR, 6.8, self.width - 80, MUTED))
        frame.add(_fitted(right, 26, page_label, REGULAR, 6.8, 80, MUTED, "end"))
        if self._standing.alarming:
            mark = "NOT SOUND · the casino's record has faults"
            frame.add(_fitted(_MARGIN, top + 14, mark, BOLD, 9.5, self.width, BAD))
        if self._source.copy_notice:
            mark = "COPY · made from a verified export"
            frame.add(_fitted(_MARGIN, top + 14, mark, BOLD, 9.5, self.width, WARN))
        if self._casino.profile.demo:
            frame.add(_fitted(right, top, "DEMO · made-up play", BOLD, 9.5, 150, BRASS, "end"))
        frame.drawOn(canvas, 0, 0)


def _embedded_files(files: dict[str, bytes]) -> PDFDictionary:
    """ISO 32000-1, 7.11.4. ReportLab has the parts, but no call for it."""
    pairs: list[PDFString | PDFDictionary] = []
    for name, data in sorted(files.items()):
        kind = PDFDictionary({"Type": PDFName("EmbeddedFile")})
        contents = PDFDictionary({"F": PDFStream(kind, data, [PDFZCompress])})
        names = {"F": PDFString(name), "UF": PDFString(name)}
        pairs += (
            PDFString(name),
            PDFDictionary({"Type": PDFName("Filespec"), "EF": contents, **names}),
        )
    return PDFDictionary({"EmbeddedFiles": PDFDictionary({"Names": PDFArray(pairs)})})


def _fitted(
    x: float,
    y: float,
    text: str,
    font: str,
    size: float,
    room: float,
    colour: Color,
    anchor: Literal["start", "end"] = "start",
) -> String:
    """One line, set smaller if it would not fit."""
    text = drawable(text, font)
    size *= min(1, room / max(stringWidth(text, font, size), 1))
    return String(x, y, text, fontName=font, fontSize=size, fillColor=colour, textAnchor=anchor)
