"""Comparing a CSV file with the released one by its figures, whatever its labels now say."""

import csv
import io
import json
import re
from functools import cache

from tests.released.fixtures import EDGES, stored_text

_FIGURE = re.compile(r"-?\d+(\.\d+)?|\d{4}-\d\d-\d\d([ T][\d:.+Z]+)?")
_AMOUNT = re.compile(r"-?£[\d,]+\.\d\d")
# Names, cards and digests are the casino's data, and no label of ours.
_LEDGER_TEXT = re.compile(r'"(?:name|username|player|title|cards|rules|outcome)":("[^"]*")')
_CARDS = re.compile(r"(([2-9TJQKA][cdhs]|Jk)( / | |$))+")
# These hold one named figure in each row, so a new figure is a new row.
_ONE_FIGURE_A_ROW = re.compile(r"/(summary|ledger|count|house-edge)\.csv")
# The first release left corrections out of these figures. Each is (released, right).
_CORRECTED = {
    "/shifts/1/": [
        ("798.50", "1408.50"),
        ("167.51", "170.01"),
        ("630.99", "1238.49"),
        ("577.51", "-29.99"),
    ],
    "/shifts/4/": [("hands,50.00", "hands,45.00")],
    "/shifts/5/": [("hands,105.00", "hands,110.00"), ("hands,90.00", "hands,85.00")],
    "/shifts/8/": [
        ("losing hands,1000000000.01", "losing hands,2000000000.00"),
        ("winning hands,2000000000.00", "winning hands,1000000000.01"),
        ("result,-999999999.99", "result,999999999.99"),
        ("Corrections,1999999999.98", "Corrections,0.00"),
    ],
    "/": [("966.01", "1578.51"), ("win → draw; taken", "win → draw; £0.00 → £10.00; taken")],
}


@cache
def released_csv_files(name):
    """The text that each URL answered in a released casino."""
    return json.loads(stored_text("csv.json", name))


def assert_figures_as_released(site, url, name=EDGES):
    answer = site.get("regulator", url)
    assert (answer.status_code, answer.mimetype) == (200, "text/csv"), url
    now = _figures(answer.data.decode("utf-8-sig"), name)
    released = _figures(_put_right(url) if name == EDGES else released_csv_files(name)[url], name)
    if _ONE_FIGURE_A_ROW.search(url):
        wanted, found = ([cell for row in rows for cell in row if cell] for rows in (released, now))
    else:
        assert len(now) == len(released), url
        wanted, found = ([*filter(any, zip(*rows, strict=True))] for rows in (released, now))
    # Each search goes on from where the last one stopped, so the order counts too.
    remaining = iter(found)
    for figure in wanted:
        assert figure in remaining, f"{url} no longer has {figure}"


def _put_right(url):
    text = released_csv_files(EDGES)[url]
    for start, changes in _CORRECTED.items():
        for released, right in changes if url.startswith(start) else ():
            text = text.replace(released, right)
    return text


def _figures(text, name):
    _header, *rows = csv.reader(io.StringIO(text, newline=""))
    return [[_figure(cell, name) for cell in row] for row in rows]


def _figure(cell, name):
    """The cell if it is data. Of a label or a sentence, only the amounts that it names."""
    if _FIGURE.fullmatch(cell) or _CARDS.fullmatch(cell) or cell in _ledger_texts(name):
        return cell
    return " ".join(sorted(_AMOUNT.findall(cell)))


@cache
def _ledger_texts(name):
    return set(map(json.loads, _LEDGER_TEXT.findall(stored_text("bundle/entries.jsonl", name))))
