"""Many tables at once, each making the requests of a real terminal, with and without an audit."""

import shutil
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import numpy as np

from benchmarks.clients import GAME, SEATS, Client, Dealer, RequestError, casino_server
from benchmarks.on_postgres import on_postgres
from dealer_assist.demo import cast
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.requests import Request
from dealer_assist.floor.shifts.commands import OpenShift, open_shift
from dealer_assist.floor.staff.commands import AddStaff, add_staff
from dealer_assist.floor.tables.commands import ConfigureTable, configure_table
from dealer_assist.floor.unit_of_work import record_event

ROUND_SECONDS = 30
# From the bets, the cards are keyed evenly over this part of the round.
FIRST_CARD, LAST_CARD, CONFIRMATION = 4, 24, 25
# As in web/static/terminal/link/sync.js.
POLL_SECONDS, RETRY_SECONDS, ACTIVITY_SECONDS = 2, 1, 15


class Terminal:
    """One request at a time. A full hand goes at once, and part of one in place of a poll."""

    def __init__(self, dealer, start, stopped):
        self._dealer, self._start, self._stopped = dealer, start, stopped
        self._answered = self._reported = start
        self.requests, self.errors = [], []

    def run(self):
        if not self._sleep_until(self._start):
            return
        self._ask("look", self._dealer.look)
        for number in count():
            self._play_round(max(self._start + number * ROUND_SECONDS, time.monotonic()))
            if self._stopped.is_set():
                return

    def _play_round(self, start):
        dealer = self._dealer
        hands = dealer.shuffle()
        keyed = start + np.linspace(FIRST_CARD, LAST_CARD, len(hands) * GAME.cards)
        self._idle_until(start)
        self._ask("bets", dealer.lock_bets)
        self._ask("draft", dealer.save_draft, 0, _first_cards(hands, 0))
        sent = 0
        while sent < len(keyed):
            hand_end = (sent // GAME.cards + 1) * GAME.cards
            if not self._sleep_until(min(keyed[hand_end - 1], self._answered + POLL_SECONDS)):
                return
            due = min(int(keyed.searchsorted(time.monotonic(), "right")), hand_end)
            if due == sent:
                self._poll()
            else:
                sent = due
                self._ask("draft", dealer.save_draft, sent, _first_cards(hands, sent))
        self._idle_until(start + CONFIRMATION)
        self._ask("settlement", dealer.settle, hands)

    def _idle_until(self, moment):
        while (poll := self._answered + POLL_SECONDS) < moment and self._sleep_until(poll):
            self._poll()
        self._sleep_until(moment)

    def _sleep_until(self, moment):
        """Returns whether the run goes on."""
        return not self._stopped.wait(moment - time.monotonic())

    def _poll(self):
        if time.monotonic() - self._reported > ACTIVITY_SECONDS:
            self._reported = time.monotonic()
            self._ask("activity", self._dealer.post, "/api/activity", {})
        self._ask("look", self._dealer.look)

    def _ask(self, kind, request, *arguments):
        while not self._stopped.is_set():
            try:
                request(*arguments)
                return
            except RequestError as error:
                self.errors.append((time.monotonic(), str(error)))
            finally:
                self._answered = time.monotonic()
                self.requests.append((self._answered, kind, self._dealer.took))
            self._stopped.wait(RETRY_SECONDS)


def full_floor(casinos, tables, seconds, *, postgres):
    """One server on SQLite, or two on PostgreSQL with half of the tables each."""
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        folder = shutil.copytree(casinos.folder(casinos.medium), Path(scratch, "casino"))
        staff = open_tables(folder, tables)
        if postgres:
            stack.enter_context(on_postgres(folder))
        ports = cycle(stack.enter_context(casino_server(folder)) for _ in range(1 + postgres))
        with ThreadPoolExecutor(tables + 1) as pool:
            dealers = [Dealer(next(ports), table).sign_in(name) for table, name in staff.items()]
            auditor = Client(next(ports), timeout=600).sign_in(cast.BOSS.username)
            stopped, start = Event(), time.monotonic()
            terminals = [
                Terminal(dealer, start + ROUND_SECONDS * place / tables, stopped)
                for place, dealer in enumerate(dealers)
            ]
            running = [pool.submit(terminal.run) for terminal in terminals]
            try:
                time.sleep(ROUND_SECONDS + seconds)
                audit_start, auditing = time.monotonic(), pool.submit(_audit, auditor, stopped)
                time.sleep(seconds)
                end = time.monotonic()
            finally:
                stopped.set()
            for each in running:
                each.result()
            audits = auditing.result()
    quiet, quiet_words = _summary(terminals, start + ROUND_SECONDS, audit_start)
    busy, busy_words = _summary(terminals, audit_start, end)
    yield f"{tables} tables, without the audit: {quiet_words}"
    yield f"{tables} tables, with the audit: {busy_words}"
    yield f"{len(audits)} audits of {casinos.medium:,} rounds, the longest {max(audits):.0f} s"
    yield f"99th percentile {busy / quiet:.1f}x (target: 3x, under 250 ms, no errors)"


def _audit(auditor, stopped):
    """One PDF after another. Returns the seconds that each took; the last ends with no load."""
    times = []
    while not stopped.is_set():
        # No tally is kept under this filter, so every round is read.
        auditor.send("/house-edge.pdf?from=2000-01-01")
        times.append(auditor.took / 1000)
    return times


def _first_cards(hands, number):
    places = count()
    return {
        holder: [card if next(places) < number else None for card in hand]
        for holder, hand in hands.items()
    }


def open_tables(folder, tables):
    """Returns each new table's dealer."""
    staff, admin, boss = {}, cast.ADMIN.username, cast.BOSS.username
    with closing(open_casino(folder)) as casino:
        for number in range(tables):
            name = f"bench{number}"
            add_staff(casino, Request(admin), AddStaff(name, name, ev.Role.DEALER, cast.PASSWORD))
            settings = ev.TableSettings(name, GAME.digest, "house", len(SEATS), 500, 50_000, 0)
            adding = ConfigureTable(None, settings)
            table = configure_table(casino, Request(admin, approver=boss), adding).data.table
            open_shift(casino, Request(boss), OpenShift(table, ev.Count(loose=1_000_000), name))
            record_event(casino, Request(name), ev.TableTaken(table))
            staff[table] = name
    return staff


def _summary(terminals, start, end):
    requests = [each for one in terminals for each in one.requests if start <= each[0] < end]
    errors = Counter(text for one in terminals for at, text in one.errors if start <= at < end)
    middle, high, worst = np.percentile([took for _, _, took in requests], [50, 99, 100])
    settled = sum(kind == "settlement" for _, kind, _ in requests)
    due = len(terminals) * (end - start) / ROUND_SECONDS
    return high, (
        f"{len(requests) / (end - start):.0f} requests a second, median {middle:.0f} ms,"
        f" 99th percentile {high:.0f}, worst {worst:.0f}; {settled} settlements of {due:.0f} due;"
        f" {errors.total()} errors {errors.most_common(3) or ''}"
    )
