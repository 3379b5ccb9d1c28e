"""A month's figures against their bases. The verifier works them out here too."""

from collections.abc import Sequence
from fractions import Fraction

from dealer_assist.floor import events as ev
from dealer_assist.floor.months.calendar import first_day, last_day, month_of, months_later
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.state import CasinoState

ALL = "all"
PER_MILLE = 1000
"""A hold of 100%, in the tenths of a percent that the ledger keeps."""
NO_FIGURES = ev.MonthFigures(0, 0, 0, 0)


def hold_per_mille(figures: ev.MonthFigures) -> int | None:
    return round(Fraction(PER_MILLE * figures.win, figures.drop)) if figures.drop else None


def departure(line: ev.MonthLine) -> int | None:
    hold = hold_per_mille(line.figures)
    return None if hold is None or line.base is None else hold - line.base


def departs(line: ev.MonthLine, threshold: int) -> bool:
    """One day's hold is mostly luck, so a day never counts as a departure."""
    return not line.of.startswith("day:") and abs(departure(line) or 0) > threshold


def game_key(casino: CasinoState, settings: ev.TableSettings) -> str:
    """Where a player banks, the win is only the fee, so that counts as another game."""
    game = casino.game(settings.rules).id
    return f"{game}:player" if settings.bank == "player" else game


class MonthSums:
    """The shifts of a month's year so far, and of the same span a year before."""

    def __init__(self, casino: CasinoState, month: str, bases: Sequence[ev.GameBase]) -> None:
        self._casino, self._month = casino, month
        self._bases = {base.game: base.hold for base in bases}
        self._year, self._year_before = (
            casino.shifts_on(first_day(each).replace(month=1), last_day(each))
            for each in (month, months_later(month, -12))
        )
        self.shifts = _of_month(self._year, month)

    def lines(self) -> tuple[ev.MonthLine, ...]:
        """By table, by game, all together, and then by day against the base of all."""
        before = _of_month(self._year_before, months_later(self._month, -12))
        lines = self._compared(self.shifts, before)
        days: dict[str, list[Shift]] = {}
        for shift in _counted(self.shifts):
            days.setdefault(f"day:{shift.gaming_day}", []).append(shift)
        by_day = (ev.MonthLine(of, _figures(days[of]), lines[-1].base) for of in sorted(days))
        return (*lines, *by_day)

    def year_to_date(self) -> tuple[ev.MonthLine, ...]:
        return tuple(self._compared(self._year, self._year_before))

    def _compared(self, shifts: Sequence[Shift], before: Sequence[Shift]) -> list[ev.MonthLine]:
        earlier, lines = self._grouped(before), []
        for of, group in self._grouped(shifts).items():
            year_before = _figures(earlier[of]) if earlier.get(of) else None
            base = hold_per_mille(year_before or NO_FIGURES)
            if base is None:
                base = self._managers_base(group)
            lines.append(ev.MonthLine(of, _figures(group), base, year_before))
        return lines

    def _grouped(self, shifts: Sequence[Shift]) -> dict[str, list[Shift]]:
        tables: dict[int, list[Shift]] = {}
        games: dict[str, list[Shift]] = {}
        for shift in _counted(shifts):
            tables.setdefault(shift.table_id, []).append(shift)
            games.setdefault(game_key(self._casino, shift.settings), []).append(shift)
        return {
            **{f"table:{table}": tables[table] for table in sorted(tables)},
            **{f"game:{game}": games[game] for game in sorted(games)},
            ALL: _counted(shifts),
        }

    def _managers_base(self, shifts: Sequence[Shift]) -> int | None:
        """The manager's figure for each shift's game, weighted by the shift's drop."""
        drops = [(game_key(self._casino, each.settings), _drop(each)) for each in shifts]
        drops = [(game, drop) for game, drop in drops if drop]
        if not drops or any(game not in self._bases for game, _ in drops):
            return None
        weighted = sum(self._bases[game] * drop for game, drop in drops)
        return round(Fraction(weighted, sum(drop for _, drop in drops)))


def _of_month(shifts: Sequence[Shift], month: str) -> list[Shift]:
    return [shift for shift in shifts if month_of(shift.gaming_day) == month]


def _counted(shifts: Sequence[Shift]) -> list[Shift]:
    return [shift for shift in shifts if shift.drop]


def _drop(shift: Shift) -> int:
    return shift.drop.count.total if shift.drop else 0


def _figures(shifts: Sequence[Shift]) -> ev.MonthFigures:
    win = sum(shift.counted_win or 0 for shift in shifts)
    variance = sum(shift.variance or 0 for shift in shifts)
    return ev.MonthFigures(len(shifts), sum(map(_drop, shifts)), win, variance)
