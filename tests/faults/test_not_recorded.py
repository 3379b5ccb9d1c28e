"""On a full disk or a locked database the dealer is told so, and trying again works."""

import re
import resource
from contextlib import closing, contextmanager

import pytest

from dealer_assist.floor.casino import DATABASE_FILE, open_casino
from tests.support.api_calls import Calls, api_rules, credentials, entry_json
from tests.support.client import visible_text
from tests.support.floor import BANK, WINNER
from tests.support.server import RemoteDealer, recording
from tests.support.verify import assert_verifies

NOT_RECORDED = re.compile(r"not recorded \(.+\); try again", re.I)
PAGE_BYTES = 4096


def assert_not_recorded(status, answer):
    assert (status, answer["error"]["code"]) == (503, "not-recorded")
    assert NOT_RECORDED.fullmatch(answer["error"]["message"])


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


@pytest.fixture(autouse=True)
def short_wait_for_the_lock(monkeypatch):
    monkeypatch.setattr("dealer_assist.ledger.database._WAIT_SECONDS", 0.05)


@pytest.fixture
def locked(floor):
    """`with locked():` another program holds the write lock."""
    with closing(open_casino(floor.casino.folder)) as other:
        yield other.database.writing


def test_every_write_of_the_terminal_is_refused_while_locked_and_works_after(
    floor, app, visit, locked
):
    calls = Calls(floor, visit("dealer"), "player")
    for method, rule in api_rules(app):
        if not calls.applies(rule):
            continue
        (path, body), size = calls.prepare(rule), floor.size()
        with locked():
            response = calls.send(method, path, app.json.dumps(body))
        if method == "GET" or path.endswith(("preview", "activity")):
            assert response.status_code == 200, path
        else:
            assert_not_recorded(response.status_code, response.json)
        assert floor.size() == size
        assert calls.send(method, path, app.json.dumps(body)).status_code == 200, path
    assert_verifies(floor.casino)


@pytest.mark.parametrize("idle_seconds", [0, 60])
def test_a_form_is_kept_while_locked_and_works_after(floor, visit, locked, idle_seconds):
    floor.open_table()
    boss, fill = visit("boss"), {"count_500": "4321", "request_id": "one-and-the-same"}
    floor.clock.advance(seconds=idle_seconds)
    with locked():
        response = boss.submit("/shifts/1/fill", **fill)
    assert response.status_code == 503
    assert NOT_RECORDED.search(visible_text(response))
    assert 'value="4321"' in response.text
    assert boss.submit("/shifts/1/fill", **fill).status_code == 302
    assert len(floor.shift().slips) == 1


def test_pages_can_be_read_while_locked(floor, visit, locked):
    floor.open_table()
    boss, dealer = visit("boss"), visit("dealer")
    floor.clock.advance(seconds=60)
    with locked():
        assert "Table 1" in boss.read("/floor")
        assert "Table 1" in dealer.read("/terminal")
