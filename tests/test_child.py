"""A second process: its answers, its start and its end."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from dealer_assist.child import Child, ChildLostError
from dealer_assist.rules.cards import parse_cards
from tests.support.floor import refused

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

KILLED_WITH_A_BUSY_CHILD = """
import os, tempfile, time
from dealer_assist.child import Child
child = Child(yields=True)
child.start(tempfile.mkdtemp)
child.result()
child.start(time.sleep, 600)
os.kill(os.getpid(), 9)
"""


def test_answers_and_refusals_come_in_order_until_it_dies(capfd):
    with closing(Child(yields=False)) as child:
        for text in ("2c", "2x", "2d", None, "2h"):
            child.start(parse_cards, text)
        assert child.result() == parse_cards("2c")
        with refused("unknown-card", "is not a card"):
            child.result()
        assert child.result() == parse_cards("2d")
        with pytest.raises(ChildLostError):
            child.result()
        assert child.result() == parse_cards("2h")
        child.start(os._exit, 1)
        for _ in range(2):
            with pytest.raises(ChildLostError):
                child.result()
    assert "AttributeError" in capfd.readouterr().err


def test_it_starts_in_a_directory_that_cannot_be_entered(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    with closing(Child(yields=True)) as child:
        child.start(os.nice, 0)
        assert child.result() > os.nice(0)
    assert capfd.readouterr().err == ""


def test_it_is_closed_whatever_its_work_does_and_leaves_no_file():
    with closing(Child(yields=False)) as child:
        child.start(signal.signal, signal.SIGTERM, signal.SIG_IGN)
        child.start(tempfile.mkdtemp)
        child.start(time.sleep, 600)
        child.result()
        made = Path(child.result())
        assert made.exists()
    assert not made.exists()


def test_it_ends_quietly_with_its_parent_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    # The output closes only when every process that inherited it has gone.
    command = [sys.executable, "-c", KILLED_WITH_A_BUSY_CHILD]
    ended = subprocess.run(command, capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (-signal.SIGKILL, b"")
    assert list(tmp_path.iterdir()) == []
