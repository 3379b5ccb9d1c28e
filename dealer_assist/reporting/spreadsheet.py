"""Rows of values as CSV, for programs, or as XLSX, which opens alike in every locale."""

import codecs
import csv
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple


class IsoTime(str):
    """A day or a moment. CSV gets this text, and XLSX a real date."""


class Percent(Decimal):
    """In points. CSV gets 12.5, and XLSX 0.125 shown as 12.5%."""


Value = str | int | Decimal | None
Rows = Iterable[Sequence[Value]]

ENCODING = "utf-8-sig"
"""Without the byte order mark, Excel reads UTF-8 as a local code page."""
SHEET_ROWS = 1_048_576
"""Excel's limit, with the header. A longer list goes on in further sheets."""

_EXACT_DIGITS = 15
_WIDEST_COLUMN = 70


def csv_row(values: Sequence[Value]) -> list[Value]:
    """Numbers stay numbers. Text that would run as a formula gets an apostrophe in front."""
    return [
        f"'{value}"
        if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
        else value
        for value in values
    ]


def write_csv(file: IO[bytes], header: Sequence[str], rows: Rows) -> None:
    writer = csv.writer(codecs.getwriter(ENCODING)(file))
    writer.writerow(header)
    writer.writerows(map(csv_row, rows))


def write_xlsx(file: IO[bytes], header: Sequence[str], rows: Rows) -> None:
    """Each row goes to a temporary file as it comes, so memory does not grow with the list."""
    # Imported here, since every command loads this module and few write a workbook.
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with TemporaryDirectory() as scratch:
        book = Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        sheets = _Sheets(book, header)
        for values in rows:
            sheets.append(values)
        sheets.fit_columns()
        try:
            book.close()
        except FileCreateError as error:
            # It wraps the OSError, by which callers know a full disk.
            raise error.args[0] from None


class _Sheets:
    def __init__(self, book: Any, header: Sequence[str]) -> None:
        self._book, self._header = book, header
        self._widths = [len(title) for title in header]
        self._title = book.add_format({"bold": True, "bottom": 1})
        # The prefix keeps text from turning into a formula when someone edits its cell.
        self._text = book.add_format({"quote_prefix": True})
        self._shown_as = cache(lambda pattern: book.add_format({"num_format": pattern}))
        self._start_sheet()

    def append(self, values: Sequence[Value]) -> None:
        if self._row == SHEET_ROWS:
            self._start_sheet()
        for column, value in enumerate(values):
            if value is not None and value != "":
                self._write(column, value)
                self._widths[column] = max(self._widths[column], len(str(value)))
        self._row += 1

    def fit_columns(self) -> None:
        for sheet in self._book.worksheets():
            for column, width in enumerate(self._widths):
                # The extra is for group marks: a number that does not fit shows as ####.
                sheet.set_column(column, column, min(1.2 * width + 2, _WIDEST_COLUMN))

    def _start_sheet(self) -> None:
        self._sheet, self._row = self._book.add_worksheet(), 1
        self._sheet.freeze_panes(1, 0)
        for column, title in enumerate(self._header):
            self._sheet.write_string(0, column, title, self._title)

    def _write(self, column: int, value: str | int | Decimal) -> None:
        sheet, place = self._sheet, (self._row, column)
        if isinstance(value, IsoTime):
            when, pattern = _date_and_pattern(value)
            sheet.write_datetime(*place, when, self._shown_as(pattern))
        # A spreadsheet would round a longer number, so that stays text.
        elif isinstance(value, str) or len(Decimal(value).as_tuple().digits) > _EXACT_DIGITS:
            sheet.write_string(*place, str(value), self._text)
        else:
            number, pattern = _number_and_pattern(value)
            sheet.write_number(*place, number, self._shown_as(pattern))


def _date_and_pattern(value: IsoTime) -> tuple[date, str]:
    """A cell has no time zone, so its pattern shows the offset."""
    moment = datetime.fromisoformat(value)
    if moment.tzinfo is None:
        return moment.date(), "yyyy-mm-dd"
    return moment.replace(tzinfo=None), f'yyyy-mm-dd hh:mm:ss "{moment:%Z}"'


def _number_and_pattern(value: int | Decimal) -> tuple[int | Decimal, str]:
    if isinstance(value, int):
        return value, "0"
    decimals = ("." + "0" * -int(value.as_tuple().exponent)).rstrip(".")
    if isinstance(value, Percent):
        return value / 100, f"0{decimals}%"
    return value, f"#,##0{decimals}"


class FileType(NamedTuple):
    extension: str
    media_type: str
    write: Callable[[IO[bytes], Sequence[str], Rows], None]


CSV = FileType("csv", "text/csv", write_csv)
XLSX = FileType(
    "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write_xlsx
)
