"""When SQLite's disk is full the dealer is told so, and trying again works."""

import resource
from contextlib import contextmanager

import pytest

from dealer_assist.floor.casino import DATABASE_FILE
from tests.support.api_calls import credentials, entry_json
from tests.support.floor import BANK, WINNER
from tests.support.not_recorded import assert_not_recorded
from tests.support.server import RemoteDealer, recording
from tests.support.verify import assert_verifies

PAGE_BYTES = 4096


@contextmanager
def files_capped(server, size):
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux to cap a server's files")
def test_a_disk_that_fills_at_any_point_of_a_commit_records_none_of_it(floor, server):
    floor.open_table()
    floor.casino.close()
    server.start()
    dealer, log = RemoteDealer(server, credentials("dealer"), 1), f"{DATABASE_FILE}-wal"
    settlement = {"round": 1, "entry": entry_json({0: BANK, 1: WINNER})}
    for action, fields in (("bets", {"bets": {1: "10"}}), ("settlement", settlement)):
        table, size = dealer.table(), floor.size()
        body, used = recording(table, **fields), (floor.casino.folder / log).stat().st_size
        for pages in range(100):
            with files_capped(server, used + pages * PAGE_BYTES):
                status, answer = dealer.post(action, body)
                if status == 200:
                    break
                assert_not_recorded(status, answer)
                assert (dealer.table(), floor.size()) == (table, size)
        assert pages > 2
        assert (status, floor.size()) == (200, size + 1)
    server.kill()
    assert assert_verifies(floor.casino).rounds_settled == 1
