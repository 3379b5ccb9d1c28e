"""The files that pages offer."""

import csv
import re
from datetime import datetime, timedelta
from decimal import Decimal
from html import unescape
from io import BytesIO, StringIO

from openpyxl import load_workbook

from dealer_assist.catalog import load_games
from tests.support.evidence import play_an_evening

PAGES = {
    "regulator": "/shifts /shifts/1 /slips /rounds?table=1 /exceptions /dealers /gaming-day "
    "/house-edge /integrity /staff",
    "admin": "/tables",
}


def links(html, label):
    return [unescape(url) for url in re.findall(f'href="([^"]*)"[^>]*>[A-Za-z ]*{label}<', html)]


def says_the_same(cell, text):
    if isinstance(cell.value, datetime):
        written = datetime.fromisoformat(text).replace(tzinfo=None)
        return abs(cell.value - written) <= timedelta(milliseconds=1)
    if isinstance(cell.value, int | float):
        return Decimal(str(cell.value)) * (100 if "%" in cell.number_format else 1) == Decimal(text)
    is_a_time = re.fullmatch(r"\d{4}-\d\d-\d\d([ T][0-9:.+Z-]+)?", text)
    return not is_a_time and text in (cell.value or "", f"'{cell.value}")


def test_every_csv_file_has_an_xlsx_file_with_the_same_rows(floor, visit):
    play_an_evening(floor)
    for user, paths in PAGES.items():
        visitor = visit(user)
        for path in paths.split():
            html = visitor.get(path).text
            assert links(html, "CSV"), path
            for csv_url, xlsx_url in zip(links(html, "CSV"), links(html, "XLSX"), strict=True):
                with visitor.get(csv_url) as plain, visitor.get(xlsx_url) as book:
                    name = plain.headers["Content-Disposition"].replace(".csv", ".xlsx")
                    assert book.headers["Content-Disposition"] == name
                    sheet = load_workbook(BytesIO(book.data)).active
                    rows = csv.reader(StringIO(plain.data.decode("utf-8-sig")))
                    for cells, texts in zip(sheet.rows, rows, strict=True):
                        assert all(map(says_the_same, cells, texts)), (xlsx_url, texts)


def test_a_file_made_afresh_is_sent_whole_whatever_range_is_asked(floor, visit):
    floor.open_table()
    regulator = visit("regulator")
    for path in ("/shifts/1/report.pdf", "/staff?format=xlsx", "/staff?format=csv"):
        response = regulator.client.get(path, headers={"Range": "bytes=10-19"})
        assert response.status_code == 200
        assert len(response.data) == response.content_length > 10
        assert not {"Accept-Ranges", "Content-Range"} & set(response.headers.keys())


def test_the_game_math_figures_come_as_a_spreadsheet(visit):
    path = f"/game-math/{load_games()['swedish-brag'].digest}.csv?format=xlsx"
    with visit("regulator").get(path) as response:
        rows = list(load_workbook(BytesIO(response.data)).active.values)
    assert ("Three cards", "All", "Combinations", 22_100) in rows
    assert ("Three cards", "Prial", "Probability", round(52 / 22_100, 6)) in rows
