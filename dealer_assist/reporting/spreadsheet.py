"""CSV that a spreadsheet opens as it was meant."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import IO

Value = str | int | Decimal | None

ENCODING = "utf-8-sig"
"""Without the byte order mark, Excel reads UTF-8 as a local code page."""


def csv_row(values: Sequence[Value]) -> list[Value]:
    """Numbers stay numbers. Text that would run as a formula gets an apostrophe in front."""
    return [
        f"'{value}"
        if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
        else value
        for value in values
    ]


def write_csv(file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Value]]) -> None:
    writer = csv.writer(codecs.getwriter(ENCODING)(file))
    writer.writerow(header)
    writer.writerows(map(csv_row, rows))
