"""While the database is locked the dealer is told so, and trying again works."""

from contextlib import closing

import pytest

from dealer_assist.floor.casino import open_casino
from tests.support.api_calls import Calls, api_rules
from tests.support.client import visible_text
from tests.support.not_recorded import NOT_RECORDED, assert_not_recorded
from tests.support.verify import assert_verifies


@pytest.fixture
def database(either_database):
    return either_database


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
