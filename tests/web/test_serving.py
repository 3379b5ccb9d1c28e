"""The health route, the log, and a server behind a TLS proxy."""

import json
import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

from dealer_assist.ledger.checkpoints import CheckpointFolder
from tests.support.floor import PASSWORD

FORWARDED = {"Host": "casino.test", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}


def test_health_tells_anyone_whether_the_server_can_deal_and_sign(floor, visit, tmp_path):
    def health():
        floor.casino.signer.sign_latest()
        answer = visit().get("/health")
        return answer.status_code, answer.json

    assert health() == (200, {"status": "ok"})
    floor.casino.signer.outside = CheckpointFolder(tmp_path / "unmounted")
    assert health() == (200, {"status": "not-signing"})
    next(floor.casino.folder.glob("signing-*.key")).unlink()
    assert health() == (200, {"status": "halted"})


def exchange(port, path, form=None, **headers):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        headers |= FORWARDED | {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = connection.getresponse()
        return response.status, response.getheader("Set-Cookie"), response.read().decode()


def test_behind_a_proxy_cookies_are_secure_referrers_checked_and_no_secret_logged(floor):
    command = [sys.executable, "-c", "from dealer_assist.cli import main; main()", "serve"]
    command += ["--port", "0", "--proxy", "127.0.0.1", "--log-requests"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
            _, cookie, page = exchange(port, f"/sign-in?{urlencode({'next': PASSWORD})}")
            assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
            token = re.search(r'name="csrf_token" value="(.*?)"', page)[1]
            form = {"csrf_token": token, "username": "boss", "password": PASSWORD}
            for site in ("elsewhere.test", "casino.test"):
                sent = {"Cookie": cookie.partition(";")[0], "Referer": f"https://{site}/sign-in"}
                exchange(port, "/sign-in", form, **sent)
            exchange(port, "/correct-horse")
        finally:
            server.send_signal(signal.SIGTERM)
        log = server.stderr.read()
    lines = [json.loads(line) for line in log.splitlines()]
    assert [
        (line["method"], line["route"], line["status"]) for line in lines if "route" in line
    ] == [
        ("GET", "/sign-in", 200),
        ("POST", "/sign-in", 400),
        ("POST", "/sign-in", 302),
        ("GET", None, 404),
    ]
    assert lines[0]["client"] == "192.0.2.7"
    assert not any(secret in log for secret in ("horse", token, sent["Cookie"].partition("=")[2]))
