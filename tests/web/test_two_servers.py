"""Real server processes on one PostgreSQL database."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore

import pytest

from dealer_assist.floor.events import Role
from dealer_assist.floor.staff.commands import AddStaff, add_staff
from tests.support.api_calls import credentials, entry_json
from tests.support.floor import BANK, PASSWORD, WINNER
from tests.support.server import PATIENCE_SECONDS, RemoteDealer, Server, recording
from tests.support.verify import assert_verifies

ENTRY = entry_json({0: BANK, 1: WINNER})


@pytest.fixture
def database(postgres):
    return postgres


@pytest.fixture
def servers(floor):
    both = [Server(floor.casino.folder) for _ in range(2)]
    for server in both:
        server.start()
    yield both
    for server in both:
        server.kill()


def until_recorded(dealer, action, body):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while (reply := dealer.post(action, body))[0] == 503 and time.monotonic() < give_up:
        assert reply[1]["error"]["code"] == "not-recorded"
        time.sleep(0.05)
    status, answer = reply
    assert status == 200, answer
    return answer


def test_a_terminal_moves_to_another_server_in_mid_round(floor, servers):
    floor.open_table()
    dealer = RemoteDealer(servers[0], credentials("dealer"), 1)
    bets = recording(dealer.table(), bets={1: "10"})
    opened = until_recorded(dealer, "bets", bets)["table"]["round"]
    draft = {"round": 1, "round_key": opened["key"], "revision": 1, "entry": entry_json({0: BANK})}
    until_recorded(dealer, "draft", draft)
    before = dealer.table()
    assert "Kh" in str(before)

    servers[0].kill()
    dealer.server = servers[1]
    until_recorded(dealer, "bets", bets)
    assert dealer.table()["round"] == before["round"]
    settled = until_recorded(dealer, "settlement", recording(before, round=1, entry=ENTRY))
    assert settled["round"]["outcome"]["seats"]["1"]["move"]["action"] == "PAY"
    findings = assert_verifies(floor.casino)
    assert (findings.rounds_settled, findings.open_rounds) == (1, [])


@pytest.mark.parametrize("crashes", [2, pytest.param(30, marks=pytest.mark.slow)])
def test_two_servers_keep_one_gapless_ledger_through_crashes_of_postgres(
    floor, servers, cluster, crashes
):
    """Every request goes to both servers at once, as a retry after a timeout can."""
    tables, settled, enough = [], Semaphore(0), Event()
    for name in ("first", "second", "third"):
        floor.do(add_staff, AddStaff(name, name.title(), Role.DEALER, PASSWORD), "admin")
        table = floor.open_table(dealer=name)
        twins = [RemoteDealer(server, credentials(name), table) for server in servers]
        tables.append((twins, twins[0].table()))

    def deal(twins, table):
        def on_both(action, body):
            one, other = pool.map(lambda twin: until_recorded(twin, action, body), twins)
            assert one["table"]["moment"] == other["table"]["moment"]
            return one["table"]

        numbers = []
        while not enough.is_set():
            table = on_both("bets", recording(table, bets={1: "10"}))
            numbers.append(table["round"]["number"])
            table = on_both("settlement", recording(table, round=numbers[-1], entry=ENTRY))
            floor.casino.signer.sign_latest()
            settled.release()
        return numbers

    with ThreadPoolExecutor(3 * len(tables)) as pool:
        dealing = [pool.submit(deal, *table) for table in tables]
        try:
            for crash in range(crashes + 1):
                if crash:
                    cluster.stop()
                    cluster.start()
                assert all(settled.acquire(timeout=PATIENCE_SECONDS) for _ in range(6))
        finally:
            enough.set()
            numbers = sorted(number for dealer in dealing for number in dealer.result())
    assert numbers == list(range(1, len(numbers) + 1))
    assert assert_verifies(floor.casino).rounds_settled == len(numbers)
    assert (floor.casino.signer.halt, floor.casino.signer.trouble) == (None, None)
