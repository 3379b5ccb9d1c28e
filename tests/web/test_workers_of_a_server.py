"""The workers of a real server: where they can start, and how they end."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.support.floor import PASSWORD
from tests.support.stuck_job import stuck_workers

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs process groups")

SERVE = [sys.executable, "-c", "from tests.support.stuck_job import serve; serve()", "serve"]


class Regulator:
    def __init__(self, server):
        self._address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        self._opener = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        self._token = re.search(r'name="csrf_token" value="(.*?)"', self.get("/sign-in"))[1]
        self.submit("/sign-in", username="regulator", password=PASSWORD)

    def get(self, path):
        with self._opener.open(self._address + path, timeout=120) as response:
            return response.read().decode()

    def submit(self, path, **fields):
        form = urlencode(fields | {"csrf_token": self._token}).encode()
        self._opener.open(self._address + path, form, timeout=120).close()


@pytest.fixture
def serving(floor, tmp_path, pytestconfig):
    @contextmanager
    def serving(*options, cwd=None):
        (tmp_path / "temporary").mkdir()
        paths = {"TMPDIR": str(tmp_path / "temporary"), "PYTHONPATH": str(pytestconfig.rootpath)}
        with subprocess.Popen(
            [*SERVE, "--port", "0", *options],
            cwd=cwd,
            env=os.environ | paths,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as server:
            try:
                yield server
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(server.pid, signal.SIGKILL)

    return serving


def test_workers_find_a_casino_that_was_named_by_a_relative_path(serving, tmp_path):
    with serving("--data", "casino", cwd=tmp_path) as server:
        assert "Shift" in Regulator(server).get("/shifts?format=csv")


def test_workers_start_though_the_working_directory_cannot_be_entered(serving, tmp_path):
    (start := tmp_path / "start").mkdir()
    with serving(cwd=start) as server:
        regulator = Regulator(server)
        # Taking away its permissions would not stop root, who may be running the tests.
        start.rmdir()
        assert "Shift" in regulator.get("/shifts?format=csv")


def test_an_ipv6_address_is_printed_in_brackets(serving):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.xfail("this machine has no IPv6 loopback")
    with serving("--host", "::1") as server:
        assert re.search(r"http://\[::1\]:[1-9]\d+/", server.stdout.readline())


def test_a_server_that_cannot_finish_stopping_says_so_and_ends(floor):
    script = (
        "import time; from dealer_assist.cli import main, serve; serve.STOPPING_SECONDS = 0.1;"
        "serve.Casino.close = lambda _: time.sleep(600); main(['serve', '--port', '0'])"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as server:
        try:
            server.stdout.readline()
            server.terminate()
            _, log = server.communicate(timeout=60)
        finally:
            server.kill()
    assert server.returncode == 1
    assert "after it was told to stop" in json.loads(log)["message"]


@pytest.mark.parametrize("ending", ["ctrl-c", "terminated", "killed"])
@pytest.mark.slow
def test_busy_and_idle_workers_end_with_the_server(floor, serving, tmp_path, ending):
    with ThreadPoolExecutor() as threads, serving() as server:
        regulator = Regulator(server)
        regulator.submit("/integrity/verify")
        threads.submit(regulator.get, "/rounds?format=csv")
        stuck_workers(floor.casino.folder, 2)
        regulator.get("/shifts?format=csv")
        if ending == "ctrl-c":
            os.killpg(server.pid, signal.SIGINT)
        else:
            server.send_signal(signal.SIGKILL if ending == "killed" else signal.SIGTERM)
        # The output closes only when every process that inherited it has gone.
        _, log = server.communicate(timeout=120)
    assert list((tmp_path / "temporary").iterdir()) == []
    if ending == "killed":
        assert log == ""
    else:
        # Waitress would log the threads for which it had waited in vain.
        messages = [json.loads(line)["message"] for line in log.splitlines()]
        assert (server.returncode, messages) == (0, ["the verification was interrupted"])
