"""Reports are made by other processes, which may be slow, lost or no longer wanted."""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from zipfile import ZipFile

import pytest

from dealer_assist.floor.casino import system_clock
from dealer_assist.web import reporters
from dealer_assist.web.app import create_app
from tests.support.children import children
from tests.support.client import Visitor, visible_text
from tests.support.floor import BANK, WINNER

CSV = "/rounds?format=csv"


def never_answers(setup, *_):
    (setup.folder / "started").touch()
    time.sleep(600)


@pytest.fixture
def served(floor, monkeypatch, pytestconfig):
    """The application as `serve` has it, but with room for one report."""
    floor.clock.now = system_clock()
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    monkeypatch.setattr(reporters, "MAX_REPORTS", 1)
    app = create_app(floor.casino)
    # So that a child can import this file.
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    started = reporters.Reporters(app)
    yield app
    if child := started._idle.get_nowait():
        child.close()


def test_a_report_is_what_the_server_itself_would_answer(served, visit):
    boss, direct = Visitor(served, "boss"), visit("boss")
    for path in (CSV, "/rounds?format=csv&amount=ten", "/shifts/9/report.pdf"):
        with boss.get(path) as theirs, direct.get(path) as ours:
            assert theirs.status == ours.status
            assert visible_text(theirs) == visible_text(ours)
            for header in ("Content-Type", "Content-Disposition", "Content-Security-Policy"):
                assert theirs.headers.getlist(header) == ours.headers.getlist(header)
    with boss.get("/shifts/1/report.pdf") as pdf:
        assert pdf.data.startswith(b"%PDF")
    with Visitor(served, "regulator").get("/integrity/bundle.zip") as bundle:
        assert ZipFile(BytesIO(bundle.data)).testzip() is None
    assert len(children()) == 1


def test_nobody_who_may_not_read_a_report_starts_a_process(served):
    assert Visitor(served).get(CSV).status_code == 302
    assert Visitor(served).get("/sign-in?format=csv").status_code == 200
    assert Visitor(served, "dealer").get(CSV).status_code == 403
    assert children() == []


def test_one_too_many_and_a_lost_one_are_refused_and_the_next_works(floor, served, monkeypatch):
    first, second = Visitor(served, "boss"), Visitor(served, "boss2")
    with monkeypatch.context() as patch, ThreadPoolExecutor() as pool:
        patch.setattr(reporters, "_answer", never_answers)
        stuck = pool.submit(first.get, CSV)
        while not ((floor.casino.folder / "started").exists() or stuck.done()):
            time.sleep(0.05)
        refused, page = second.get(CSV), second.get("/floor")
        children()[0].kill()
    assert (refused.status_code, page.status_code, stuck.result().status_code) == (503, 200, 503)
    assert "being made already" in visible_text(refused)
    assert "was interrupted" in visible_text(stuck.result())
    with second.get(CSV) as again:
        assert again.status_code == 200


def test_a_report_has_the_servers_alarms_and_settings(floor, served):
    boss = Visitor(served, "boss")
    (floor.casino.folder / "casino.toml").write_text('paper = "A5"')
    for halt in ("dealing is stopped", None):
        floor.casino.notary.halt = halt
        with boss.get("/house-edge") as page:
            assert page.status_code == 200
            assert ("Dealing is stopped" in page.text) == bool(halt)


@pytest.mark.parametrize("loss", ["process", "folder"])
def test_a_process_that_was_lost_while_idle_is_replaced(served, monkeypatch, tmp_path, loss):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    (tmp_path / "temporary").mkdir()
    boss = Visitor(served, "boss")
    boss.get(CSV).close()
    if loss == "folder":
        next((tmp_path / "temporary").iterdir()).rmdir()
    else:
        [child] = children()
        child.kill()
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
    with boss.get(CSV) as again:
        assert again.status_code == 200


def test_a_report_whose_reader_has_gone_is_given_up(served, monkeypatch):
    monkeypatch.setattr(reporters, "_answer", never_answers)
    gone = {"waitress.client_disconnected": lambda: True}
    assert Visitor(served, "boss").get(CSV, environ_overrides=gone).status_code == 503
    assert children() == []
