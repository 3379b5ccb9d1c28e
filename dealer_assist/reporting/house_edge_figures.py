"""A figure of the house-edge audit, as people read it and as a spreadsheet holds it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from babel.numbers import format_decimal

from dealer_assist.floor.model.formats import Formats
from dealer_assist.reporting.grid import Column
from dealer_assist.rules.money import major_units

Tone = Literal["", "good", "bad", "warn"]


class Value(NamedTuple):
    text: str
    number: Decimal | int | None = None
    unit: str = ""
    tone: Tone = ""


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]
    """The first cell names the row."""
    note: str = ""
    totals: Sequence[int] = ()
    """The positions of the rows that are totals."""


BLANK = Value("")


class Values:
    def __init__(self, formats: Formats) -> None:
        self._formats = formats

    def count(self, number: int) -> Value:
        return Value(self._formats.count(number), number)

    def money(self, amount: int) -> Value:
        major = major_units(amount, self._formats.digits)
        return Value(self._formats.money(amount), major, self._formats.currency)

    def signed_money(self, amount: int) -> Value:
        return self.money(amount)._replace(text=self._formats.signed_money(amount))

    def percent(self, ratio: float | None, decimals: int = 2) -> Value:
        if ratio is None:
            return BLANK
        points = _rounded(100 * ratio, decimals)
        return Value(self._formats.percent(float(points / 100), decimals), points, "%")

    def share(self, part: float, whole: float) -> Value:
        return self.percent(part / whole if whole else None)

    def decimal(self, number: float, decimals: int = 1) -> Value:
        value, pattern = _rounded(number, decimals), f"#,##0.{'0' * decimals}"
        return Value(format_decimal(value, pattern, locale=self._formats.locale), value)

    def points(self, ratio: float) -> str:
        """As in `2 points` and `0.5 points`."""
        number = format_decimal(_rounded(100 * ratio, 2), locale=self._formats.locale)
        return f"{number} point" + "s" * (number != "1")


def figure_columns(*titles: str) -> list[Column]:
    return [Column(title, right=True) for title in titles]


def _rounded(number: float, decimals: int) -> Decimal:
    # Adding 0 turns a negative zero into a plain one.
    return round(Decimal(float(number)), decimals) + 0
