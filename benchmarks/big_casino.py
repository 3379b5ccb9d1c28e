"""Casinos of any size in minutes: two evenings dealt by the demo, then repeated on later dates.

Only the numbers, dates and request ids change from copy to copy, so `verify` passes.
"""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from hashlib import md5

import msgspec

from dealer_assist.demo import cast
from dealer_assist.demo.history import _interleave, _set_up
from dealer_assist.demo.shift import _counted, _float, begin_shift, play_shift
from dealer_assist.demo.stage import Stage
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import DATABASE_FILE, open_casino, system_clock
from dealer_assist.floor.repository import decode_shift
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.ledger import store

EVENINGS, SHIFT_ROUNDS = 2, 238
BLOCK_ROUNDS = EVENINGS * SHIFT_ROUNDS * len(cast.TABLES)

_NUMBER = re.compile(rb'"(index|entry|corrects|round|shift|slip)":(\d+)')
_DATE = re.compile(rb'"(\d{4}-\d\d-\d\d)')
# For each read table: the column that counts its rows, and the columns of a later copy.
_COPIES = {
    "slips": ("number", "slip", {"number": "slip", "shift": "shift"}),
    "shift_roles": ("shift", "shift", {"shift": "shift"}),
    "hands": ("round", "round", {"round": "round"}),
    "rounds": (
        "number",
        "round",
        {"number": "round", "shift": "shift", "bets_entry": "entry", "end_entry": "entry"},
    ),
    "journal": ("entry", "entry", {"entry": "entry", "shift": "shift", "round": "round"}),
}
_TIMES = ("opened_at", "ended_at", "time")


class Casinos:
    """Three casinos, each ten times the last, built when one is first asked for."""

    def __init__(self, home, rounds):
        self._home = home
        self.small, self.medium, self.large = rounds // 100, rounds // 10, rounds

    def folder(self, rounds):
        sizes = (self.small, self.medium, self.large)
        folders = {size: self._home / f"casino-{size}" for size in sizes}
        if not folders[rounds].exists():
            build({size: folder for size, folder in folders.items() if not folder.exists()})
        return folders[rounds]


def build(folders):
    """Make a casino of about so many rounds in each folder, with every table open."""
    copies = {folder: max(1, round(rounds / BLOCK_ROUNDS)) for rounds, folder in folders.items()}
    seed = next(iter(copies)).with_name("two-evenings")
    first_day = system_clock().date() - timedelta(max(copies.values()) * EVENINGS + 2)
    stage = Stage(seed, 1, _at(first_day, 9))
    games = dict(enumerate(_set_up(stage)[: len(cast.TABLES)], 1))
    _restore_floats(stage, games)
    start = _counts(stage)
    for evening in range(EVENINGS):
        scripts = [play_shift(stage, *each, SHIFT_ROUNDS, lambda: None) for each in games.items()]
        _interleave(stage, _at(first_day + timedelta(evening), 17), scripts)
    stage.now = _at(first_day + timedelta(EVENINGS), 9)
    _restore_floats(stage, games)
    end = _counts(stage)
    stage.casino.close()

    for folder, count in copies.items():
        shutil.copytree(seed, folder)
        _repeat(folder, start, end, count)
        stage.casino = open_casino(folder, lambda: stage.now)
        stage.idle_dealers.clear()
        stage.idle_dealers.extend(dealer.username for dealer in cast.DEALERS)
        with closing(stage.casino):
            scripts = [begin_shift(stage, *each, 2, lambda: None) for each in games.items()]
            _interleave(stage, system_clock() - timedelta(minutes=15), scripts)
    shutil.rmtree(seed)


def _at(day, hour):
    return datetime.combine(day, time(hour), UTC)


def _restore_floats(stage, tables):
    """An empty shift at each table, so that the evenings end with the trays that they began on."""
    boss, dealer = cast.BOSS.username, cast.DEALERS[0].username
    for table in tables:
        tray = _counted(_float(stage, table), stage.casino.chips)
        opening = shifts.OpenShift(table, tray, dealer, "A fresh float from the cage")
        shift = stage.do(shifts.open_shift, opening, boss).data.shift
        stage.do(record_event, ev.ShiftClosed(table, shift, tray, dealer), boss)
        for clerk in cast.COUNTERS:
            stage.do(shifts.count_drop, shifts.CountDrop(shift, ev.Count()), clerk)
        stage.do(shifts.sign_off_shift, shifts.SignOffShift(shift, 0), boss)


def _counts(stage):
    with stage.casino.reading() as repo:
        return {
            "entry": store.ledger_size(repo.connection) - 1,
            "round": repo.counters.last_round,
            "shift": repo.counters.last_shift,
            "slip": repo.counters.last_slip,
        }


def _repeat(folder, start, end, copies):
    with closing(open_casino(folder)) as casino, casino.reading() as repo:
        tree = store.load_tree(repo.connection)
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as database:
        database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000")
        entries = database.execute(
            "SELECT body, request_id, request_step, request_digest FROM ledger_entries"
            " WHERE position > ? ORDER BY position",
            [start["entry"]],
        ).fetchall()
        query = "SELECT state FROM shifts WHERE number > ?"
        states = database.execute(query, [start["shift"]]).fetchall()
        for copy in range(1, copies):
            steps = {name: (end[name] - start[name]) * copy for name in end}
            steps |= dict.fromkeys(("index", "corrects"), steps["entry"])
            later = _mover(steps, EVENINGS * copy)
            _copy_entries(database, tree, entries, later, copy)
            _copy_shifts(database, [decode_shift(later(state)) for (state,) in states], steps)
            _copy_rows(database, start, end, steps, EVENINGS * copy)
            if copy % 50 == 0:
                database.commit()
        for name in ("round", "shift", "slip"):
            added = (end[name] - start[name]) * (copies - 1)
            database.execute(f"UPDATE counters SET last_{name} = last_{name} + {added}")
        database.commit()


def _mover(steps, days):
    """Moves every number and date in a piece of JSON on to a later copy."""

    @cache
    def later_date(text):
        return f'"{date.fromisoformat(text.decode()) + timedelta(days)}'.encode()

    def later_number(found):
        return b'"%s":%d' % (found[1], int(found[2]) + steps[found[1].decode()])

    return lambda text: _DATE.sub(lambda day: later_date(day[1]), _NUMBER.sub(later_number, text))


def _copy_entries(database, tree, entries, later, copy):
    rows = []
    for body, request, step, digest in entries:
        fresh = md5(f"{request}{copy}".encode()).hexdigest()
        body = later(body).replace(request.encode(), fresh.encode())
        rows.append((tree.size, body, tree.append(body), fresh, step, digest))
    columns = ", ".join(store.entries.columns.keys())
    database.executemany(f"INSERT INTO ledger_entries ({columns}) VALUES (?,?,?,?,?,?)", rows)


def _copy_shifts(database, moved, steps):
    for shift in moved:
        shift.number += steps["shift"]
        for slip in shift.slips:
            slip.number += steps["slip"]
        row = (shift.number, shift.table_id, shift.gaming_day, shift.stage, shift.closed.entry)
        database.execute(
            "INSERT INTO shifts (number, table_id, gaming_day, stage, closed_entry, state)"
            " VALUES (?,?,?,?,?,?)",
            (*row, msgspec.json.encode(shift)),
        )


def _copy_rows(database, start, end, steps, days):
    for table, (key, counter, numbered) in _COPIES.items():
        names = store.metadata.tables[table].columns.keys()
        values = [
            f"{name} + {steps[numbered[name]]}"
            if name in numbered
            else f"date(substr({name}, 1, 10), '+{days} days') || substr({name}, 11)"
            if name in _TIMES
            else name
            for name in names
        ]
        database.execute(
            f"INSERT INTO {table} ({', '.join(names)}) SELECT {', '.join(values)} FROM {table}"
            f" WHERE {key} > ? AND {key} <= ?",
            (start[counter], end[counter]),
        )
