"""Tables and number formats for the house-edge audit and the game-math sheets."""

from decimal import Decimal
from typing import NamedTuple

from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import NOTHING, Listing, Show, Shown
from dealer_assist.reporting.spreadsheet import Percent


class Table(NamedTuple):
    title: str
    listing: Listing
    """The first cell of a line names it."""
    note: str = ""


class ShowOdds(Show):
    """Edges need more decimals than the floor's percentages."""

    def percent(self, ratio: float | None, decimals: int = 2) -> Shown:
        if ratio is None:
            return NOTHING
        points = _rounded(100 * ratio, decimals)
        return Shown(self.formats.percent(float(points / 100), decimals), Percent(points))

    def share(self, part: float, whole: float) -> Shown:
        return self.percent(part / whole if whole else None)

    def decimal(self, number: float, decimals: int = 1) -> str:
        return self.formats.decimal(_rounded(number, decimals), decimals)

    def figure(self, number: float, decimals: int) -> Shown:
        return Shown(self.decimal(number, decimals), _rounded(number, decimals))

    def points(self, ratio: float) -> str:
        """As in `2 points` and `0.5 points`."""
        number = self.decimal(100 * ratio, 2).rstrip("0").rstrip(self.formats.point)
        return f"{number} point" + "s" * (number != "1")


def figure_columns(*titles: str) -> list[Column]:
    return [Column(title, right=True) for title in titles]


def _rounded(number: float, decimals: int) -> Decimal:
    # Adding 0 turns a negative zero into a plain one.
    return round(Decimal(float(number)), decimals) + 0
