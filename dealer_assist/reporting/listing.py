"""A list defined once, to be shown as a page's table, a PDF's table or a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from dealer_assist.floor.repository import Repository
from dealer_assist.reporting.grid import Cell, Column, Row
from dealer_assist.reporting.spreadsheet import IsoTime, Percent, Value
from dealer_assist.reporting.style import BAD, GOOD, INK, MUTED, WARN
from dealer_assist.rules.money import major_units

Tone = Literal["", "gain", "loss", "pending", "muted", "code"]
Subject = Literal[
    "dispute", "round", "shift", "slip", "signature", "person", "player", "table", "rules"
]

_COLOURS = {"": INK, "gain": GOOD, "loss": BAD, "pending": WARN, "muted": MUTED, "code": INK}


class Shown(NamedTuple):
    text: str
    value: Value
    """What a spreadsheet gets."""
    tone: Tone = ""
    links_to: tuple[Subject, int | str] | None = None

    def cell(self) -> Cell:
        return Cell(self.text, _COLOURS[self.tone])


class Line(NamedTuple):
    cells: Sequence[Shown]
    strong: bool = False


class Listing(NamedTuple):
    columns: Sequence[Column]
    lines: Iterable[Line]

    def header(self) -> list[str]:
        return [column.title for column in self.columns]

    def rows(self) -> Iterator[list[Value]]:
        return ([shown.value for shown in line.cells] for line in self.lines)

    def pdf_rows(self) -> Iterator[Row]:
        return (Row([shown.cell() for shown in line.cells], line.strong) for line in self.lines)


def line(*cells: Shown | str, strong: bool = False) -> Line:
    return Line([Shown(cell, cell) if isinstance(cell, str) else cell for cell in cells], strong)


def pending(words: str) -> Shown:
    """Stands where a figure is not known yet, so that it is never taken for zero."""
    return Shown(words, words, "pending")


NOTHING = Shown("–", None, "muted")


class Show:
    """Makes cells in one casino's formats, with its names for people and tables."""

    def __init__(self, repo: Repository) -> None:
        self.repo, self.formats = repo, repo.formats

    def money(self, amount: int) -> Shown:
        return Shown(self.formats.money(amount), major_units(amount, self.formats.digits))

    def result(self, amount: int) -> Shown:
        tone: Tone = "gain" if amount > 0 else "loss" if amount < 0 else ""
        return Shown(self.formats.signed_money(amount), self.money(amount).value, tone)

    def variance(self, amount: int) -> Shown:
        """Too much in the tray is as wrong as too little."""
        return self.result(amount)._replace(tone="loss" if amount else "")

    def count(self, number: float | None) -> Shown:
        return (
            NOTHING if number is None else Shown(self.formats.count(round(number)), round(number))
        )

    def percent(self, ratio: float | None) -> Shown:
        if ratio is None:
            return NOTHING
        return Shown(self.formats.percent(ratio, 1), Percent(f"{100 * ratio:.1f}"))

    def moment(self, timestamp: str | None) -> Shown:
        if timestamp is None:
            return NOTHING
        local = self.formats.local(timestamp)
        return Shown(self.formats.moment(timestamp), IsoTime(local.isoformat(" ", "seconds")))

    def day(self, day: str) -> Shown:
        return Shown(self.formats.day(day), IsoTime(day))

    def link(self, subject: Subject, number: int | None) -> Shown:
        return NOTHING if number is None else Shown(str(number), number, links_to=(subject, number))

    def person(self, username: str | None) -> Shown:
        if username is None:
            return NOTHING
        person = self.repo.find_person(username)
        return Shown(person.name, person.name) if person else Shown(username, username, "muted")

    def table(self, table_id: int | None) -> Shown:
        table = self.repo.find_table(table_id) if table_id else None
        return Shown(table.settings.name, table.settings.name) if table else NOTHING
