import errno
import gc
import tracemalloc
from datetime import datetime
from decimal import Decimal
from io import BytesIO

import pytest
from openpyxl import load_workbook

from dealer_assist.reporting import spreadsheet
from dealer_assist.reporting.spreadsheet import IsoTime, Percent, write_xlsx


def workbook(values):
    file = BytesIO()
    write_xlsx(file, ["Title"], ([value] for value in values))
    return load_workbook(file)


@pytest.mark.parametrize(
    ("value", "stored", "pattern"),
    [
        (Decimal("-1250.50"), -1250.5, "#,##0.00"),
        (Decimal("0.000"), 0, "#,##0.000"),
        (Decimal("1250"), 1250, "#,##0"),
        (12, 12, "0"),
        (Percent("12.5"), 0.125, "0.0%"),
        (IsoTime("2026-10-25"), datetime.fromisoformat("2026-10-25"), "yyyy-mm-dd"),
        (
            IsoTime("2026-10-25 01:30:00+01:00"),
            datetime.fromisoformat("2026-10-25 01:30"),
            'yyyy-mm-dd hh:mm:ss "UTC+01:00"',
        ),
        (Decimal("12345678901234.56"), "12345678901234.56", "General"),
    ],
)
def test_numbers_and_dates_are_real_and_exact(value, stored, pattern):
    cell = workbook([value]).active["A2"]
    assert (cell.value, cell.number_format) == (stored, pattern)


def test_users_text_stays_text():
    texts = ["=1+1", "{=A1}", "+44 20", "@x", "007", "2026-10-03", "https://example.com", " a\nb "]
    texts += ["<r>&</r>", "<r><t>x</t></r>", "שלום 桌"]
    _, *cells = workbook(texts).active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]
    assert not any(cell.hyperlink for cell in cells)


def test_a_list_too_long_for_a_sheet_goes_on_in_the_next(monkeypatch):
    monkeypatch.setattr(spreadsheet, "SHEET_ROWS", 3)
    sheets = [[cell.value for cell in sheet["A"]] for sheet in workbook(range(5))]
    assert sheets == [["Title", 0, 1], ["Title", 2, 3], ["Title", 4]]


def test_memory_does_not_grow_with_the_list():
    held = []

    def texts():
        for number in range(3001):
            if number % 1500 == 0:
                held.append(tracemalloc.get_traced_memory()[0])
            yield [f"{number:0200}"]

    tracemalloc.start()
    try:
        write_xlsx(BytesIO(), ["Title"], texts())
    finally:
        tracemalloc.stop()
    assert held[2] - held[1] < 50_000


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_full_disk_is_known_as_one():
    class FullDisk(BytesIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space left"):
        write_xlsx(FullDisk(), ["Title"], [[1]])
    # The half-written archive complains when it is collected, which must not be in another test.
    gc.collect()
