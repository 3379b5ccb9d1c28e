"""A server that is killed under load loses no acknowledged round, and records none twice."""

import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random
from threading import Event, Semaphore

import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import system_clock
from dealer_assist.floor.entries import decode_entry, timestamp
from dealer_assist.floor.staff.commands import AddStaff, add_staff
from dealer_assist.ledger import store
from tests.support.api_calls import credentials, entry_json
from tests.support.floor import BANK, LOSER, PASSWORD, WINNER
from tests.support.server import PATIENCE_SECONDS, RemoteDealer, recording
from tests.support.verify import assert_verifies

TABLES = 4
ENTRY = entry_json({0: BANK, 1: WINNER, 2: LOSER})


class Load:
    """Dealers who deal flat out, and send a request again until it is answered."""

    def __init__(self):
        self.answered, self.finish = Semaphore(0), Event()
        self.cut_off = []
        """The id, if it had one, and the time of each request that got no answer."""

    def deal(self, dealer, random):
        """Returns the request id and type of all that was acknowledged, and the house's win."""
        acknowledged, won, table = [], 0, self._insist(dealer.table)

        def send(action, body):
            status, answer = self._insist(lambda: dealer.post(action, body), body)
            assert status == 200, answer
            self.answered.release()
            return answer

        def record(action, type_, table, **fields):
            answer = send(action, body := recording(table, **fields))
            acknowledged.append((body["request_id"], type_, answer["table"]["latest_round"]))
            return answer["table"]

        while not self.finish.is_set():
            wins, loses = random.randint(1, 500), random.randint(1, 500)
            table = record("bets", "bets-locked", table, bets={1: str(wins), 2: str(loses)})
            cards = {"round": table["round"]["number"], "entry": ENTRY}
            send("draft", cards | {"round_key": table["round"]["key"], "revision": 1})
            assert self._insist(dealer.table)["round"]["entry"]["cards"]["1"][0] == WINNER[:2]
            if random.random() < 0.1:
                void = {"cause": "misdeal", "approver": credentials("boss")}
                table = record("void", "round-voided", table, **cards, **void)
            else:
                table = record("settlement", "round-settled", table, **cards)
                won += 100 * (loses - wins)
        return acknowledged, won

    def _insist(self, call, body=None):
        while True:
            try:
                return call()
            except (ConnectionError, HTTPException):
                self.cut_off.append(((body or {}).get("request_id"), timestamp(system_clock())))


def round_entries(floor):
    with floor.casino.reading() as repo:
        entries = [decode_entry(stored.body) for stored in store.scan(repo.connection)]
    return [entry for entry in entries if hasattr(entry.data, "round")]


@pytest.mark.parametrize("kills", [2, pytest.param(200, marks=pytest.mark.slow)])
def test_every_acknowledged_round_survives_exactly_once(floor, server, kills):
    names = {table: f"dealer-{table}" for table in range(1, TABLES + 1)}
    for name in names.values():
        floor.do(add_staff, AddStaff(name, name, ev.Role.DEALER, PASSWORD), "admin")
        floor.open_table(dealer=name)
    # With no other connection open, each start has to recover the database by itself.
    floor.casino.close()
    server.start()
    dealers = {
        table: RemoteDealer(server, credentials(name), table) for table, name in names.items()
    }
    load, random = Load(), Random(kills)
    with ThreadPoolExecutor(TABLES) as threads:
        dealing = {
            table: threads.submit(load.deal, dealers[table], Random(table)) for table in names
        }
        try:
            for _ in range(kills):
                for _ in range(random.randint(2, 20)):
                    assert load.answered.acquire(timeout=PATIENCE_SECONDS)
                time.sleep(random.uniform(0, 0.02))
                server.kill()
                assert server.process.exitcode == -signal.SIGKILL
                while load.answered.acquire(blocking=False):
                    pass
                server.start()
        finally:
            load.finish.set()
        results = {table: each.result() for table, each in dealing.items()}
    server.kill()

    acknowledged = [each for told, _ in results.values() for each in told]
    entries = round_entries(floor)
    assert Counter((it.request, it.type, it.data.round) for it in entries) == Counter(acknowledged)
    for table, (_, won) in results.items():
        assert floor.shift(table).tally.expected_win == won
    findings = assert_verifies(floor.casino)
    assert 2 * (findings.rounds_settled + findings.rounds_voided) == len(acknowledged)
    assert load.cut_off, "no kill interrupted a request"
    times = {entry.request: entry.time for entry in entries}
    committed = sum(id_ in times and times[id_] < when for id_, when in load.cut_off)
    print(f"{len(entries) // 2} rounds, {len(load.cut_off)} cut off, {committed} after the commit")
    assert committed or kills < 200, "no kill fell between a commit and its answer"
