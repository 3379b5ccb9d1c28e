"""When checkpoints are signed, and where they go."""

import signal
import subprocess
import sys
from threading import Event

from dealer_assist.floor import signer
from dealer_assist.ledger.checkpoints import CheckpointFolder, parse_saved_checkpoint
from dealer_assist.ledger.notes import parse_key
from dealer_assist.reporting.document import Document
from tests.support.evidence import keys_of, run, set_outside
from tests.support.floor import BANK, PASSWORD, WINNER
from tests.support.pdf import pdf_text


def signed_size(folder):
    return max(each.size for each in CheckpointFolder(folder).newest())


def sealed_text(casino, repo):
    document = Document(casino, repo, "Report", "Today", "a test")
    document.seal()
    return pdf_text(document.build())


def test_init_makes_a_private_key_and_prints_the_public_one(tmp_path):
    answers = ["Club", "GBP", "Europe/London", "admin", PASSWORD, PASSWORD]
    made = run("init", input="\n".join(answers))
    key = run("key").stdout.strip()
    assert key in made.stdout
    (file,) = (tmp_path / "casino").glob("signing-*.key")
    assert file.stat().st_mode & 0o777 == 0o600
    (checkpoint,) = CheckpointFolder(tmp_path / "casino" / "checkpoints").newest()
    assert parse_key(key).signed(checkpoint.note)


def test_a_shifts_close_and_an_export_are_signed_and_sent_outside(floor, tmp_path):
    set_outside(floor, outside := tmp_path / "outside")
    floor.open_table()
    assert floor.close_shift().index + 1 == signed_size(outside)
    floor.open_shift()
    run("export", tmp_path / "bundle")
    assert signed_size(outside) == floor.size()


def test_activity_is_signed_at_the_next_interval(floor, monkeypatch):
    assert signer.INTERVAL_SECONDS < 60
    monkeypatch.setattr(signer, "INTERVAL_SECONDS", 0.01)
    own, filed, size = floor.casino.signer.own, Event(), floor.size() + 2
    monkeypatch.setattr(own, "add", lambda signed: signed.size == size and filed.set())
    with floor.casino.signer.signing_regularly():
        floor.add_table()
        assert filed.wait(30)


def test_a_server_signs_as_it_shuts_down(floor):
    command = [sys.executable, "-c", "from dealer_assist.cli import main; main()"]
    with subprocess.Popen([*command, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            assert b"is at http://127.0.0.1" in server.stdout.readline()
            floor.add_table()
        finally:
            server.send_signal(signal.SIGTERM)
    assert signed_size(floor.casino.signer.own.path) == floor.size()


def test_an_outside_folder_out_of_reach_loses_no_hand_and_is_visible(floor, tmp_path, visit):
    outside = floor.casino.signer.outside = CheckpointFolder(tmp_path / "unmounted")
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    floor.close_shift()
    assert signed_size(floor.casino.signer.own.path) == floor.size()
    regulator = visit("regulator")
    assert f"cannot be written to {outside.path}" in regulator.read("/integrity")
    outside.path.mkdir()
    floor.casino.signer.sign_latest()
    assert signed_size(outside.path) == floor.size()
    assert "cannot be written" not in regulator.read("/integrity")


def test_a_pdf_carries_the_checkpoint_of_its_own_snapshot(floor):
    with floor.casino.reading() as repo:
        repo.tables()
        size = floor.size()
        floor.add_table()
        floor.casino.signer.sign_latest()
        text = sealed_text(floor.casino, repo)
    checkpoint = parse_saved_checkpoint(text[text.index("dealer-assist/") :])
    assert checkpoint.size == size
    assert parse_key(keys_of(floor.casino)[0]).signed(checkpoint.note)


def test_a_pdf_that_cannot_be_signed_says_so(floor):
    next(floor.casino.folder.glob("signing-*.key")).unlink()
    with floor.casino.reading() as repo:
        assert "NOT SIGNED dealing is stopped" in sealed_text(floor.casino, repo)
