"""Reports are made by the pool's workers, which may be slow, lost or no longer wanted."""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from io import BytesIO
from zipfile import ZipFile

import psutil
import pytest

from dealer_assist.catalog import load_games
from dealer_assist.floor.casino import system_clock
from dealer_assist.pool import Pool
from dealer_assist.reporting import jobs
from dealer_assist.web.app import create_app
from tests.support.client import Visitor, visible_text
from tests.support.evidence import play_an_evening
from tests.support.stuck_job import stuck, stuck_workers

CSV = "/rounds?format=csv"


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture
def served(floor, temporary):
    """The application as `serve` has it. No test may leave a temporary file."""
    floor.clock.now = system_clock()
    play_an_evening(floor)
    with closing(Pool()) as pool:
        yield create_app(floor.casino, pool)
    assert list(temporary.iterdir()) == []


def workers():
    found = set()
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            if "--multiprocessing-fork" in child.cmdline():
                found.add(child)
    return found


def finished_verification(regulator):
    while "Running since" in (page := regulator.read("/integrity")):
        time.sleep(0.1)
    return page


def test_one_worker_of_low_priority_makes_every_report_in_turn(floor, served, visit):
    regulator, direct = Visitor(served, "regulator"), visit("regulator")
    lists = [f"/{name}?format=csv" for name in ("shifts", "slips", "exceptions", "dealers")]
    for path in (CSV, *lists, "/house-edge.csv", "/house-edge"):
        with regulator.get(path) as theirs, direct.get(path) as ours:
            assert theirs.status_code == 200
            assert visible_text(theirs) == visible_text(ours)
    sheet = f"/game-math/{load_games()['swedish-brag'].digest}.pdf"
    for path in ("/shifts/1/report.pdf", "/gaming-day/report.pdf", "/house-edge.pdf", sheet):
        assert regulator.get(path).data.startswith(b"%PDF")
    with regulator.get("/integrity/bundle.zip") as bundle:
        assert ZipFile(BytesIO(bundle.data)).testzip() is None
    with regulator.get("/shifts?format=xlsx") as workbook:
        assert "xl/workbook.xml" in ZipFile(BytesIO(workbook.data)).namelist()
    regulator.submit("/integrity/verify")
    assert "Sound." in finished_verification(regulator)
    [worker] = workers()
    assert worker.nice() == min(os.nice(0) + 10, 19)


def test_a_refusal_in_a_job_reaches_the_page_and_the_worker_stays(served):
    boss = Visitor(served, "boss")
    missing = boss.get("/shifts/9/report.pdf")
    assert missing.status_code == 404
    assert "There is no shift 9" in visible_text(missing)
    first = workers()
    unknown = boss.get("/house-edge?table=99")
    assert unknown.status_code == 404
    assert "table 99" in visible_text(unknown)
    assert "Game-math sheets" in visible_text(unknown)
    assert workers() == first


def test_a_request_that_the_server_refuses_starts_no_worker(served):
    assert Visitor(served).get(CSV).status_code == 302
    assert Visitor(served, "dealer").get(CSV).status_code == 403
    assert Visitor(served, "boss").get(f"{CSV}&amount=ten").status_code == 422
    assert workers() == set()


def test_a_fifth_report_is_refused_and_a_killed_one_costs_no_other(floor, served, monkeypatch):
    *readers, fifth = [Visitor(served, "boss") for _ in range(5)]
    monkeypatch.setattr(jobs, "hands_file", stuck)
    with ThreadPoolExecutor(4) as threads:
        waiting = [threads.submit(reader.get, CSV) for reader in readers]
        killed, *others = stuck_workers(floor.casino.folder, 4)
        try:
            refused = fifth.get("/shifts/1/report.pdf")
            assert refused.status_code == 503
            assert "4 reports are being made already" in visible_text(refused)
            assert fifth.get("/floor").status_code == 200
            killed.kill()
            lost = next(as_completed(waiting)).result()
            assert lost.status_code == 503
            assert "The report was interrupted" in visible_text(lost)
            assert fifth.get("/shifts/1/report.pdf").status_code == 200
            assert sum(each.done() for each in waiting) == 1
        finally:
            for worker in filter(psutil.Process.is_running, (killed, *others)):
                worker.kill()


def test_a_worker_that_died_while_idle_is_replaced(served):
    boss = Visitor(served, "boss")
    boss.get(CSV).close()
    [worker] = workers()
    worker.kill()
    while worker.is_running():
        time.sleep(0.05)
    with boss.get(CSV) as again:
        assert again.status_code == 200


def test_a_verification_whose_worker_is_killed_says_so(floor, served, monkeypatch):
    monkeypatch.setattr(jobs, "verify", stuck)
    regulator = Visitor(served, "regulator")
    regulator.submit("/integrity/verify")
    stuck_workers(floor.casino.folder, 1)[0].kill()
    assert "its process was stopped" in finished_verification(regulator)


def test_a_report_has_the_servers_alarms_and_settings(floor, served):
    boss, signer = Visitor(served, "boss"), floor.casino.signer
    (floor.casino.folder / "casino.toml").write_text('paper = "Letter"')
    assert "/MediaBox [ 0 0 595" in boss.get("/shifts/1/report.pdf").data.decode("latin-1")
    signer.halt, signer.trouble = "dealing is stopped", "the disk is full"
    assert "Dealing is stopped. The disk is full." in boss.read("/house-edge")
    signer.halt = signer.trouble = None
    assert "Dealing is stopped" not in boss.read("/house-edge")


@pytest.mark.parametrize("path", [CSV, "/slips?format=csv", "/integrity/bundle.zip"])
@pytest.mark.slow
def test_a_long_download_is_sent_from_a_file_with_no_name(served, path):
    sent = []

    def file_wrapper(file, _block_size):
        sent.append(os.fstat(file.fileno()))
        return file

    regulator = Visitor(served, "regulator")
    with regulator.get(path, environ_overrides={"wsgi.file_wrapper": file_wrapper}) as download:
        assert [(each.st_nlink, each.st_size) for each in sent] == [(0, len(download.data))]


def test_a_report_that_never_ends_is_stopped(served, monkeypatch):
    monkeypatch.setattr(jobs, "hands_file", stuck)
    monkeypatch.setattr("dealer_assist.web.reports.REPORT_SECONDS", 0.1)
    answer = Visitor(served, "boss").get(CSV)
    assert (answer.status_code, workers()) == (503, set())
    assert "stopped, unfinished after 0.1 s" in visible_text(answer)


def test_a_report_whose_reader_has_left_is_given_up(served, monkeypatch):
    monkeypatch.setattr(jobs, "hands_file", stuck)
    gone = {"waitress.client_disconnected": lambda: True}
    assert Visitor(served, "boss").get(CSV, environ_overrides=gone).status_code == 503
    assert workers() == set()
