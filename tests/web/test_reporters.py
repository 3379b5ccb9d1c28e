"""Reports are made by other processes, which may be slow, lost or no longer wanted."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from zipfile import ZipFile

import pytest

from dealer_assist.floor.casino import system_clock
from dealer_assist.web import reporters
from dealer_assist.web.app import create_app
from tests.support.client import Visitor, visible_text
from tests.support.floor import BANK, WINNER

CSV = "/rounds?format=csv"

KILLED_WITH_A_BUSY_CHILD = """
import os, time
from dealer_assist.child import Child
child = Child(yields=True)
child.start(os.getpid)
child.result()
child.start(time.sleep, 600)
os.kill(os.getpid(), 9)
"""


def never_answers(folder, *_):
    (folder / "started").touch()
    time.sleep(600)


@pytest.fixture
def served(floor, monkeypatch):
    """The application as `serve` has it, but with room for one report."""
    floor.clock.now = system_clock()
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    monkeypatch.setattr(reporters, "MAX_REPORTS", 1)
    app = create_app(floor.casino)
    reporters.Reporters(app)
    yield app
    for child in multiprocessing.active_children():
        child.kill()
        child.join()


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
    assert len(multiprocessing.active_children()) == 1


def test_nobody_who_may_not_read_a_report_starts_a_process(served):
    assert Visitor(served).get(CSV).status_code == 302
    assert Visitor(served).get("/sign-in?format=csv").status_code == 200
    assert Visitor(served, "dealer").get(CSV).status_code == 403
    assert multiprocessing.active_children() == []


def test_one_too_many_and_a_lost_one_are_refused_and_the_next_works(floor, served, monkeypatch):
    first, second = Visitor(served, "boss"), Visitor(served, "boss2")
    with monkeypatch.context() as patch, ThreadPoolExecutor() as pool:
        patch.setattr(reporters, "_answer", never_answers)
        stuck = pool.submit(first.get, CSV)
        while not ((floor.casino.folder / "started").exists() or stuck.done()):
            time.sleep(0.05)
        refused, page = second.get(CSV), second.get("/floor")
        multiprocessing.active_children()[0].kill()
    assert (refused.status_code, page.status_code, stuck.result().status_code) == (503, 200, 503)
    assert "being made already" in visible_text(refused)
    assert "was interrupted" in visible_text(stuck.result())
    with second.get(CSV) as again:
        assert again.status_code == 200


def test_a_report_whose_reader_has_gone_is_given_up(served, monkeypatch):
    monkeypatch.setattr(reporters, "_answer", never_answers)
    gone = {"waitress.client_disconnected": lambda: True}
    assert Visitor(served, "boss").get(CSV, environ_overrides=gone).status_code == 503
    assert multiprocessing.active_children() == []


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_child_ends_quietly_with_its_parent():
    # The output closes only when every process that inherited it has gone.
    command = [sys.executable, "-c", KILLED_WITH_A_BUSY_CHILD]
    ended = subprocess.run(command, capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (-signal.SIGKILL, b"")
