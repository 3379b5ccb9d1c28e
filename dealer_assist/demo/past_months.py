"""The demo's earlier months: a few short evenings in each, and the month's end."""

from datetime import date
from typing import NamedTuple

from dealer_assist.demo import cast
from dealer_assist.demo.stage import Stage
from dealer_assist.floor import events as ev
from dealer_assist.floor.months import commands
from dealer_assist.floor.months.calendar import first_day, month_of, months_later
from dealer_assist.floor.months.figures import departure, game_key
from dealer_assist.floor.months.state import Month
from dealer_assist.floor.shifts.commands import (
    AmendCount,
    ReviewVariance,
    SignOffShift,
    amend_count,
    review_variance,
    sign_off_shift,
)
from dealer_assist.floor.unit_of_work import record_event

_BOSS, _MANAGER = cast.BOSS.username, cast.MANAGER.username
_DAYS = (4, 11, 18, 25)
_TABLES_BY_MONTHS_AGO = {
    # The year before the next, for two of its tables.
    14: ((1, 5), (1, 5), (1, 5), (1, 5)),
    2: ((1, 5), (2, 7), (1, 5), (1, 2)),
    1: ((1, 5), (2, 7), (1, 5), (1, 2)),
}
_SHIFTS = sum(len(tables) for month in _TABLES_BY_MONTHS_AGO.values() for tables in month)
_SHARE_OF_ROUNDS, _SHORTEST_SHIFT, _LONGEST_SHIFT = 0.4, 15, 240
_BASE_HOLDS = {"house": 120, "player": 200, "none": 250}
_THRESHOLD = 75
_EXPLANATIONS = {
    True: "Few chips were bought in these short shifts. I checked the counts and the slips.",
    False: "These short shifts won little on what was bought in. I replayed the largest wins.",
}
_NOTE_FOUND = 5000


class PastMonth(NamedTuple):
    month: str
    evenings: dict[date, list[tuple[int, int]]]
    """The tables that open on each day, and their rounds."""


def rounds_in_past_months(rounds: int) -> int:
    """They come out of the demo's rounds, so that it takes no longer. A small demo has none."""
    length = min(int(rounds * _SHARE_OF_ROUNDS) // _SHIFTS, _LONGEST_SHIFT)
    return length * _SHIFTS if length >= _SHORTEST_SHIFT else 0


def plan_past_months(rounds: int, before: date) -> list[PastMonth]:
    plan = []
    for months_ago, evenings in _TABLES_BY_MONTHS_AGO.items() if rounds else ():
        month = months_later(month_of(before), -months_ago)
        days = (first_day(month).replace(day=day) for day in _DAYS)
        shifts = ([(table, rounds // _SHIFTS) for table in tables] for tables in evenings)
        plan.append(PastMonth(month, dict(zip(days, shifts, strict=True))))
    return plan


def set_bases(stage: Stage) -> None:
    with stage.casino.reading() as repo:
        settings = [table.settings for table in repo.tables()]
        holds = {game_key(repo, each): _BASE_HOLDS[each.bank] for each in settings}
    bases = tuple(ev.GameBase(game, hold) for game, hold in sorted(holds.items()))
    stage.do(record_event, ev.BasesSet(bases, _THRESHOLD), _MANAGER)


def explain(stage: Stage, month: str) -> None:
    with stage.casino.reading() as repo:
        departures = Month(repo, month).departures
    for is_above, words in _EXPLANATIONS.items():
        lines = tuple(line.of for line in departures if ((departure(line) or 0) > 0) == is_above)
        if lines:
            command = commands.ExplainDepartures(month, lines, words)
            stage.do(commands.explain_departures, command, _BOSS)


def close(stage: Stage, month: str) -> None:
    stage.do(commands.close_month, commands.CloseMonth(month), _MANAGER)


def amend_a_drop(stage: Stage, month: str) -> None:
    with stage.casino.reading() as repo:
        shift = Month(repo, month).shifts[-1]
    counted = shift.count_of("drop", None)
    cash = ev.Count(counted.stacks, counted.loose + _NOTE_FOUND)
    reason = "A note was found caught in the drop box"
    for clerk in cast.COUNTERS:
        stage.do(amend_count, AmendCount(shift.number, "drop", cash, reason), clerk)
    win = (shift.counted_win or 0) + _NOTE_FOUND
    if stage.do(sign_off_shift, SignOffShift(shift.number, win, reason), _BOSS).data.to_countersign:
        stage.do(review_variance, ReviewVariance(shift.number, countersigned=True), _MANAGER)
