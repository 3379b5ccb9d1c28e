"""Makes the demo casino: evenings of play at all its tables at once."""

import heapq
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from math import ceil
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import msgspec

from dealer_assist.catalog import card_version, load_games
from dealer_assist.demo import cast, past_months
from dealer_assist.demo.dealing import LONGEST_ROUND, Pauses
from dealer_assist.demo.disputes import raise_disputes
from dealer_assist.demo.players import add_a_reference
from dealer_assist.demo.shift import begin_shift, play_shift
from dealer_assist.demo.stage import TIME_ZONE, Stage
from dealer_assist.floor.casino import system_clock
from dealer_assist.floor.events import WHOLE, Camera, CameraSet, TableSettings
from dealer_assist.floor.months.calendar import first_day, months_later
from dealer_assist.floor.staff.commands import add_staff
from dealer_assist.floor.tables.commands import ConfigureTable, configure_table
from dealer_assist.floor.tables.rules import most_seats
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.games import Game
from dealer_assist.vision.drawn_table import DrawnTable

# About seven hours at 34 rounds an hour.
_USUAL_SHIFT = 240
_LEAST_DAYS = 4
_PLAYED_BY_THE_CARD = "banking-six-card-brag"
_NOON, _EVENING = time(12), time(17)
_MOST_ROUNDS_TODAY = 12


def make_demo(folder: Path, rounds: int, seed: int, progress: Callable[[int, int], None]) -> None:
    """Deal the history. Each table ends open, a few rounds into a shift, and with no dealer."""
    zone, tables = ZoneInfo(TIME_ZONE), len(cast.TABLES)
    rounds_today = min(_MOST_ROUNDS_TODAY, rounds // 200)
    rounds_long_ago = past_months.rounds_in_past_months(rounds)
    evenings = _plan_evenings(rounds - rounds_long_ago - rounds_today * tables, Random(seed))
    # Before six in the morning, last night's play could still be going on.
    today = (system_clock().astimezone(zone) - timedelta(hours=6)).date()
    first_evening = today - timedelta(max(len(evenings), 1))
    past = past_months.plan_past_months(rounds_long_ago, first_evening)
    founded = min(past[0].evenings) if past else first_evening
    stage, dealt = Stage(folder, seed, datetime.combine(founded, _NOON, zone)), count(1)

    def count_round() -> None:
        progress(next(dealt), rounds)

    def play_evening(day: date, tables: list[tuple[int, int]]) -> None:
        shifts = [
            play_shift(stage, each, games[each], length, count_round) for each, length in tables
        ]
        _interleave(stage, datetime.combine(day, _EVENING, zone).astimezone(UTC), shifts)

    with closing(stage.casino):
        games = dict(enumerate(_set_up(stage), 1))
        camera_table = games.popitem()
        _mark_drawn_camera(stage, *camera_table)
        past_months.set_bases(stage)
        for month, month_evenings in past:
            for day, evening in month_evenings.items():
                play_evening(day, evening)
            stage.now = datetime.combine(first_day(months_later(month, 1)), _NOON, zone)
            past_months.explain(stage, month)
            # The last is left for the visitor to close.
            if month == past[-1].month:
                past_months.amend_a_drop(stage, past[-2].month)
            else:
                past_months.close(stage, month)
        for days_later, evening in enumerate(evenings):
            play_evening(first_evening + timedelta(days_later), evening)
        add_a_reference(stage)
        begun = [begin_shift(stage, *table, rounds_today, count_round) for table in games.items()]
        begun.append(begin_shift(stage, *camera_table, 0, count_round))
        _interleave(stage, system_clock() - (rounds_today + 3) * LONGEST_ROUND, begun)
        raise_disputes(stage)


def _plan_evenings(rounds: int, chance: Random) -> list[list[tuple[int, int]]]:
    """For each evening, the tables that open and their rounds. Every game gets its turn."""
    tables = len(cast.TABLES)
    shifts = max(min(tables, rounds), ceil(rounds / _USUAL_SHIFT))
    lengths = [len(range(shift, rounds, shifts)) for shift in range(shifts)]
    for shift in range(1, shifts, 2):
        moved = int(lengths[shift] * chance.uniform(-0.15, 0.15))
        lengths[shift - 1 : shift + 1] = lengths[shift - 1] + moved, lengths[shift] - moved
    plan = [(shift % tables + 1, length) for shift, length in enumerate(lengths)]
    nightly = min(tables, ceil(shifts / _LEAST_DAYS)) or 1
    return [plan[start : start + nightly] for start in range(0, shifts, nightly)]


def _set_up(stage: Stage) -> list[Game]:
    admin, on_file = cast.ADMIN.username, load_games(stage.casino.folder)
    for person in cast.STAFF:
        if person is not cast.ADMIN:
            stage.do(add_staff, person, admin)
    plans = (*cast.TABLES, cast.CAMERA_TABLE)
    if by_the_card := card_version(on_file[_PLAYED_BY_THE_CARD]):
        on_file[by_the_card.id] = by_the_card
    games: list[Game] = [on_file[plan.game] for plan in plans]
    for plan, game in zip(plans, games, strict=True):
        seats = most_seats(game, plan.bank)
        settings = TableSettings(
            plan.name, game.digest, plan.bank, seats, plan.min_bet, plan.max_bet, plan.fee
        )
        stage.do(configure_table, ConfigureTable(None, settings), admin)
    return games


def _mark_drawn_camera(stage: Stage, table: int, game: Game) -> None:
    marks = DrawnTable(game, stage.table(table).settings.seats).marks(WHOLE)
    camera = msgspec.convert({"mode": "drawn", **marks}, Camera)
    stage.do(record_event, CameraSet(table, camera), cast.BOSS.username)


def _interleave(stage: Stage, start: datetime, scripts: Sequence[Pauses]) -> None:
    """Always run the script whose next step is soonest, so that the clock only goes forward."""
    waiting = [(start + timedelta(seconds=40 * index), index) for index in range(len(scripts))]
    while waiting:
        stage.now, index = heapq.heappop(waiting)
        if (pause := next(scripts[index], None)) is not None:
            heapq.heappush(waiting, (stage.now + timedelta(seconds=pause), index))
