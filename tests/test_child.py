"""A second process: its answers, its start and its end."""

import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from dealer_assist.child import Child, ChildLostError
from dealer_assist.rules.cards import parse_cards
from tests.support.floor import refused

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

KILLED_WITH_A_BUSY_CHILD = """
import os, time
from dealer_assist.child import Child
child = Child(yields=True)
child.start(os.getpid)
child.result()
child.start(time.sleep, 600)
os.kill(os.getpid(), 9)
"""


def test_answers_and_refusals_come_in_order_until_the_work_fails(capfd):
    with closing(Child(yields=False)) as child:
        for text in ("2c", "2x", "2d", None, "2h"):
            child.start(parse_cards, text)
        assert child.result() == parse_cards("2c")
        with refused("unknown-card", "is not a card"):
            child.result()
        assert child.result() == parse_cards("2d")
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


def test_it_ends_quietly_with_its_parent():
    # The output closes only when every process that inherited it has gone.
    command = [sys.executable, "-c", KILLED_WITH_A_BUSY_CHILD]
    ended = subprocess.run(command, capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (-signal.SIGKILL, b"")
