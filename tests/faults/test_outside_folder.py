"""Whatever lies in the outside folder or happens to it, the casino deals, signs and says so."""

import os
from threading import Event, current_thread

import pytest

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.audit.verify.keeping import keep_verdict
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.floor import signer as signer_module
from dealer_assist.floor.entries import timestamp
from dealer_assist.ledger import slow_storage
from dealer_assist.ledger.checkpoints import sign_checkpoint
from dealer_assist.ledger.merkle import Tree
from dealer_assist.ledger.notes import Signer
from tests.support.evidence import run, set_outside
from tests.support.floor import BANK, WINNER


@pytest.fixture(autouse=True)
def newest(floor, tmp_path):
    """The newest checkpoint's file in the outside folder."""
    set_outside(floor, tmp_path / "outside")
    floor.open_table()
    floor.casino.signer.sign_latest()
    return max((tmp_path / "outside").rglob("*.checkpoint"))


def deal_and_sign(floor):
    floor.casino.signer.sign_latest()
    floor.play({0: BANK, 1: WINNER})
    floor.casino.signer.sign_latest()
    assert floor.casino.signer.own.newest()[0].size == floor.size()


def health(visit):
    return visit().get("/health").json["status"]


def later(file):
    return file.with_name("0000009999.checkpoint")


def enlarge(file):
    origin, size, rest = file.read_text().split("\n", 2)
    file.write_text(f"{origin}\n{size}99\n{rest}")


SPOILERS = {
    "not an ordinary file": lambda file: os.mkfifo(later(file)),
    "signature does not hold": enlarge,
    "belongs under another name": lambda file: later(file).write_bytes(file.read_bytes()),
    "holds no origin": lambda file: file.write_text(""),
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_bad_file_is_reported_until_it_is_moved_away(floor, visit, newest, tmp_path, cause):
    SPOILERS[cause](newest)
    bad = max(newest.parent.iterdir())
    deal_and_sign(floor)
    deal_and_sign(floor)
    assert (
        floor.casino.signer.outside.read(newest.with_name(f"{floor.size():010}.checkpoint"))
        == (floor.casino.signer.own.newest()[0])
    )
    assert health(visit) == "not-signing"
    page = visit("regulator").read("/integrity")
    assert f"{bad} is not a good checkpoint" in page
    assert cause in page
    assert run("verify").exit_code == (0 if cause == "belongs under another name" else 1)
    bad.rename(tmp_path / "evidence")
    deal_and_sign(floor)
    assert (run("verify").exit_code, health(visit)) == (0, "ok")


def test_a_checkpoint_that_no_key_proves_is_reported(floor, visit, tmp_path):
    (tree := Tree()).append(b"another ledger")
    floor.casino.signer.outside.add(sign_checkpoint(Signer("dealer-assist/stranger"), tree))
    deal_and_sign(floor)
    assert "move that origin's folder away" in visit("boss").read("/floor")
    assert not verify_casino(floor.casino.folder).sound
    (tmp_path / "outside/stranger").rename(tmp_path / "evidence")
    deal_and_sign(floor)
    assert health(visit) == "ok"


def test_what_systems_and_editors_leave_behind_is_passed_over(floor, visit, newest):
    name = newest.name
    for folder in newest.parents[:3]:
        for file in (".DS_Store", "Thumbs.db", f"._{name}", f"{name}~", f".{name}.swp", "123"):
            (folder / file).write_bytes(b"\0\5\26\7\xff")
        (folder / "0000000001 (conflicted copy).checkpoint").write_text("x")
        for subfolder in ("@eaDir", ".snapshot", "#recycle", "lost+found"):
            (folder / subfolder / "000000").mkdir(parents=True)
            (folder / subfolder / "000000" / name).write_text("x")
    deal_and_sign(floor)
    assert (health(visit), run("verify").exit_code) == ("ok", 0)


def test_a_hung_share_is_waited_for_once_and_used_again_when_it_returns(
    floor, visit, tmp_path, monkeypatch
):
    returned, calls, scandir = Event(), [], os.scandir

    def hang(path):
        if str(path).startswith(str(tmp_path / "outside")):
            calls.append(current_thread())
            returned.wait()
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", hang)
        patch.setattr(slow_storage, "DEADLINE_SECONDS", 0.2)
        patch.setattr(slow_storage, "_PAUSE_SECONDS", 600)
        try:
            deal_and_sign(floor)
            assert health(visit) == "not-signing"
            assert "outside: no answer within 0.2 seconds" in visit("regulator").read("/integrity")
        finally:
            returned.set()
    [hung] = calls
    hung.join()
    deal_and_sign(floor)
    assert floor.casino.signer.outside.newest()[0].size == floor.size()
    assert health(visit) == "ok"


def test_a_server_that_has_not_signed_lately_is_not_healthy(floor, visit, monkeypatch):
    now = [0]
    monkeypatch.setattr(signer_module, "monotonic", lambda: now[0])
    with floor.casino.signer.signing_regularly():
        now[0] = 2 * signer_module.INTERVAL_SECONDS
        assert health(visit) == "ok"
        now[0] = 119
        assert health(visit) == "not-signing"
        assert "No checkpoint has been signed for over a minute" in visit("boss").read("/api/floor")
        floor.casino.signer.sign_latest()
        assert health(visit) == "ok"


def test_a_server_with_no_verdict_for_two_days_is_not_healthy(floor, visit):
    floor.clock.advance(hours=47)
    assert health(visit) == "ok"
    floor.clock.advance(hours=2)
    assert health(visit) == "not-verified"
    keep_verdict(floor.casino.folder, Findings(), timestamp(floor.clock()), "a test")
    assert health(visit) == "ok"
