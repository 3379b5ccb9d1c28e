"""Makes the demo casino: evenings of play at all its tables at once, up to last night."""

import heapq
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from itertools import count
from math import ceil
from pathlib import Path
from zoneinfo import ZoneInfo

from dealer_assist.catalog import load_games
from dealer_assist.demo import cast
from dealer_assist.demo.dealing import Pauses
from dealer_assist.demo.shift import open_with_float, play_shift
from dealer_assist.demo.stage import TIME_ZONE, Stage
from dealer_assist.floor.actions.staff import add_staff
from dealer_assist.floor.actions.tables import ConfigureTable, configure_table
from dealer_assist.floor.casino import system_clock
from dealer_assist.floor.model.events import TableSettings
from dealer_assist.floor.model.office_controls import most_seats
from dealer_assist.rules.games import Game

# About five hours at 34 rounds an hour.
_MOST_ROUNDS_IN_A_SHIFT = 170
_EVENING = time(19)


def make_demo(folder: Path, rounds: int, seed: int, progress: Callable[[int, int], None]) -> None:
    """Leaves every table open and free for a dealer to take."""
    zone, tables = ZoneInfo(TIME_ZONE), len(cast.TABLES)
    days = ceil(rounds / (tables * _MOST_ROUNDS_IN_A_SHIFT))
    # Before six in the morning, last night's play could still be going on.
    today = (system_clock().astimezone(zone) - timedelta(hours=6)).date()
    stage = Stage(folder, seed, datetime.combine(today - timedelta(max(days, 1)), time(12), zone))
    with closing(stage.casino):
        games, dealt = _set_up(stage), count(1)
        for day in range(days):
            opening = datetime.combine(today - timedelta(days - day), _EVENING, zone)
            shifts = [
                play_shift(stage, table, game, share, lambda: progress(next(dealt), rounds))
                for table, game in enumerate(games, 1)
                if (share := len(range(day * tables + table - 1, rounds, days * tables)))
            ]
            _interleave(stage, opening.astimezone(UTC), shifts)
        stage.now = system_clock()
        for table in range(1, tables + 1):
            open_with_float(stage, table, cast.DEALERS[table - 1].username)


def _set_up(stage: Stage) -> list[Game]:
    admin, on_file = cast.ADMIN.username, load_games(stage.casino.folder)
    for person in cast.STAFF:
        if person is not cast.ADMIN:
            stage.do(add_staff, person, admin)
    games = [on_file[plan.game] for plan in cast.TABLES]
    for plan, game in zip(cast.TABLES, games, strict=True):
        seats = most_seats(game, plan.bank)
        settings = TableSettings(
            plan.name, game.digest, plan.bank, seats, plan.min_bet, plan.max_bet, plan.fee
        )
        stage.do(configure_table, ConfigureTable(None, settings), admin)
    return games


def _interleave(stage: Stage, start: datetime, scripts: Sequence[Pauses]) -> None:
    """Always run the script whose next step is soonest, so that the clock only goes forward."""
    waiting = [(start + timedelta(minutes=4 * index), index) for index in range(len(scripts))]
    while waiting:
        stage.now, index = heapq.heappop(waiting)
        if (pause := next(scripts[index], None)) is not None:
            heapq.heappush(waiting, (stage.now + timedelta(seconds=pause), index))
