"""`dealer-assist serve` in a process of its own, and a dealer who talks to it over HTTP."""

import json
import multiprocessing
import os
import re
import sys
from contextlib import closing
from http.client import HTTPConnection
from threading import Condition
from uuid import uuid4

from dealer_assist.cli import main

PATIENCE_SECONDS = 120

# Forked from a process that has done the imports, a restart is cheap.
_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(["dealer_assist.cli.serve", "pytest", __name__])


def _serve(folder, output):
    os.dup2(output.fileno(), sys.stdout.fileno())
    main(["serve", "--data", str(folder), "--host", "127.0.0.1", "--port", "0"])


class Server:
    def __init__(self, folder):
        self.folder, self.process, self._port = folder, None, None
        self._changed = Condition()

    def start(self):
        ours, theirs = _processes.Pipe(duplex=False)
        self.process = _processes.Process(target=_serve, args=[self.folder, theirs], daemon=True)
        with ours:
            with theirs:
                self.process.start()
            assert ours.poll(PATIENCE_SECONDS), "the server did not start"
            greeting = os.read(ours.fileno(), 1000).decode()
        with self._changed:
            self._port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", greeting)[1])
            self._changed.notify_all()

    def kill(self):
        with self._changed:
            self._port = None
            self.process.kill()
        self.process.join()

    def connect(self):
        """Waits out a restart, since a dead server's port may become someone else's."""
        with self._changed:
            assert self._changed.wait_for(lambda: self._port, PATIENCE_SECONDS)
            connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)
            connection.connect()
        return connection


class RemoteDealer:
    def __init__(self, server, credentials, table):
        self.server, self.path, self.headers = server, f"/api/tables/{table}", {}
        page = self._exchange("GET", "/sign-in", None)[1].decode()
        self.headers["X-CSRFToken"] = re.search(r'name="csrf_token" value="(.*?)"', page)[1]
        assert self._exchange("POST", "/api/unlock", json.dumps(credentials))[0] == 200

    def table(self):
        status, body = self._exchange("GET", self.path, None)
        assert status == 200, body
        return json.loads(body)

    def post(self, action, body):
        status, answer = self._exchange("POST", f"{self.path}/{action}", json.dumps(body))
        return status, json.loads(answer)

    def _exchange(self, method, path, body):
        with closing(self.server.connect()) as connection:
            headers = self.headers | {"Content-Type": "application/json"}
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            if cookie := response.getheader("Set-Cookie"):
                self.headers["Cookie"] = cookie.partition(";")[0]
            return response.status, response.read()


def recording(table, **fields):
    return {"request_id": uuid4().hex, "moment": table["moment"]} | fields
