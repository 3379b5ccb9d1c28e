"""Reading named columns from a CSV file or an XLSX workbook, as people save them."""

import csv
import re
import unicodedata
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from io import BytesIO, StringIO
from itertools import islice
from typing import IO, NamedTuple
from zipfile import ZipFile

from dealer_assist.errors import Code, RefusalError, require

MAX_FILE_BYTES = 1024 * 1024
MAX_ROWS = 10_000
_MAX_UNPACKED_BYTES = 8 * MAX_FILE_BYTES
_MAX_COLUMNS = 100
_SEPARATORS = ",;\t|"
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_SAVE_AGAIN = "save it as an Excel workbook (.xlsx) or as CSV UTF-8"

Grid = list[list[str]]


class Row(NamedTuple):
    number: int
    """As a spreadsheet numbers it."""
    cells: dict[str, str]
    stray: list[str]
    """Cells beyond the header's last, as when a comma has split a name."""


class Sheet(NamedTuple):
    rows: list[Row]
    ignored_columns: list[str]


def letters_of(text: str) -> str:
    """What stays the same between "Pit boss", "PIT-BOSS" and "pit_boss"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def read_sheet(file: IO[bytes], columns: Mapping[str, Sequence[str]]) -> Sheet:
    """The rows under the header. `columns` gives each column's title, and its other titles."""
    data = file.read(MAX_FILE_BYTES + 1)
    require(len(data) <= MAX_FILE_BYTES, Code.BAD_FILE, "the file is larger than 1 MiB")
    titles = {
        letters_of(each): name for name, others in columns.items() for each in (name, *others)
    }
    is_workbook = data.startswith(b"PK\3\4")
    grids = _worksheets(data) if is_workbook else _readings_of_csv(data)
    found: dict[str, Sheet] = {}
    nearest: set[str] = set()
    for place, grid in grids.items():
        for index, cells in enumerate(grid):
            named = {titles[key] for key in map(letters_of, cells) if key in titles}
            nearest = max(nearest, named, key=len)
            if len(named) == len(columns):
                found[place] = _under_header(grid, index, titles)
                break
    if not found:
        missing = [name for name in columns if name not in nearest]
        fault = f"the header lacks {' and '.join(missing)}" if nearest else "there is no header"
        raise RefusalError(Code.BAD_FILE, f"{fault}; one row must name {', '.join(columns)}")
    message = f"the sheets {' and '.join(found)} each hold a list; keep only one"
    require(len(found) == 1 or not is_workbook, Code.BAD_FILE, message)
    return next(iter(found.values()))


def _under_header(grid: Grid, start: int, titles: Mapping[str, str]) -> Sheet:
    header = grid[start]
    names = [titles.get(letters_of(cell)) for cell in header]
    for name in filter(None, names):
        require(names.count(name) == 1, Code.BAD_FILE, f"two columns are headed {name}")
    rows = []
    for number, cells in enumerate(grid[start + 1 :], start + 2):
        # Lists that were joined or printed repeat their header.
        if any(cells) and cells != header:
            padded = [*cells, *[""] * len(header)]
            named = {name: cell for name, cell in zip(names, padded, strict=False) if name}
            rows.append(Row(number, named, list(filter(None, cells[len(header) :]))))
    return Sheet(
        rows, [cell for name, cell in zip(names, header, strict=True) if cell and not name]
    )


def _readings_of_csv(data: bytes) -> dict[str, Grid]:
    """One for each separator. Only the right one shows the header."""
    try:
        text = data.decode("utf-8-sig")
        require("\0" not in text, Code.BAD_FILE, f"the file is not UTF-8 text; {_SAVE_AGAIN}")
        return {
            each: _grid(
                csv.reader(StringIO(text, newline=""), delimiter=each, skipinitialspace=True)
            )
            for each in _SEPARATORS
        }
    except UnicodeDecodeError:
        raise RefusalError(Code.BAD_FILE, f"the file is not UTF-8 text; {_SAVE_AGAIN}") from None
    except csv.Error as error:
        raise RefusalError(Code.BAD_FILE, f"the file is not CSV ({error})") from None


def _worksheets(data: bytes) -> dict[str, Grid]:
    # It is slow to import, and only a workbook needs it.
    from openpyxl import load_workbook

    try:
        unpacked = sum(part.file_size for part in ZipFile(BytesIO(data)).infolist())
        require(unpacked <= _MAX_UNPACKED_BYTES, Code.BAD_FILE, "the workbook holds over 8 MiB")
        grids = {}
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(BytesIO(data), read_only=True, data_only=True)) as book,
        ):
            for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
                # Some programs misstate a sheet's size, which would lose its last rows.
                sheet.reset_dimensions()
                grids[sheet.title] = _grid(sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True))
        return grids
    except RefusalError:
        raise
    # A damaged workbook fails in whichever parser meets the damage.
    except Exception:
        raise RefusalError(Code.BAD_FILE, f"the workbook cannot be read; {_SAVE_AGAIN}") from None


def _grid(rows: Iterator[Sequence[object]]) -> Grid:
    grid = [list(map(_plain, row)) for row in islice(rows, MAX_ROWS + 1)]
    require(len(grid) <= MAX_ROWS, Code.BAD_FILE, f"the file has over {MAX_ROWS:,} rows")
    return grid


def _plain(cell: object) -> str:
    if cell is None:
        return ""
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
