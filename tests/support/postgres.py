"""A throwaway PostgreSQL cluster on loopback, with the two roles of docs/deployment.md."""

import os
import pwd
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
import psycopg
import pytest
from sqlalchemy import URL

from dealer_assist.ledger.owner import prepare
from tests.support.floor import Floor

OWNER, SERVER, SUPERUSER = "dealer_assist_owner", "dealer_assist", "postgres"
_SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
fsync = off
full_page_writes = off
autovacuum = off
shared_buffers = 16MB
"""
# As on most servers, text is not ordered by code point; and here punctuation counts for nothing.
_COLLATION = "LOCALE_PROVIDER icu ICU_LOCALE 'en-u-ka-shifted'"

slow_on_postgres = pytest.mark.parametrize(
    "either_database", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)], indirect=True
)


class PostgresDatabase(NamedTuple):
    server: URL
    owner: URL
    superuser: URL


class PostgresFloor(Floor):
    def __init__(self, folder, database):
        self.url = database.server
        super().__init__(folder)


def typed(url):
    return url.render_as_string(hide_password=False)


def run_as(url, script):
    """Returns the rows of a query."""
    with psycopg.connect(typed(url), autocommit=True) as connection:
        cursor = connection.execute(script)
        return cursor.fetchall() if cursor.description else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, programs, folder):
        self._programs, self._folder, self._user = programs, folder, {}
        self.port, self._numbers, self._databases = free_port(), count(), []
        self.password = secrets.token_hex(16)
        (folder / "password").write_text(self.password)
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (folder, folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        access = ["-U", SUPERUSER, "-A", "scram-sha-256", "--pwfile", "password"]
        self._run("initdb", "--no-sync", "--no-locale", "-E", "UTF8", *access)
        with (folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"{_SETTINGS}port = {self.port}\n")

    def start(self):
        self._run("pg_ctl", "start", "--log", "log")

    def stop(self, mode="immediate"):
        """By default as in a crash."""
        self._run("pg_ctl", "stop", "--mode", mode)

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """Its processes stand still, and its connections stay open."""
        first = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        first.suspend()
        others = first.children()
        try:
            for process in others:
                process.suspend()
            yield
        finally:
            for process in (*others, first):
                process.resume()

    def cap_files(self, backend, size):
        """The backend's writes past `size` fail. None lifts the cap."""
        # As the cluster's own user: in a container, root may not set another user's limits.
        limit = f"--fsize={'unlimited' if size is None else size}:"
        subprocess.run(["prlimit", f"--pid={backend}", limit], check=True, **self._user)

    def file_of(self, database, table):
        [(path,)] = run_as(database.superuser, f"SELECT pg_relation_filepath('{table}')")
        return self._folder / "data" / path

    def set_up(self):
        for role in (OWNER, SERVER):
            self._administer(f"CREATE ROLE {role} LOGIN PASSWORD '{self.password}'")
        self._administer(f"CREATE DATABASE migrated OWNER {OWNER} TEMPLATE template0 {_COLLATION}")
        prepare(self._url(OWNER, "migrated"), SERVER)

    def new_database(self, made="TEMPLATE migrated"):
        self._databases.append(name := f"casino_{next(self._numbers)}")
        self._administer(f"CREATE DATABASE {name} OWNER {OWNER} {made}")
        return PostgresDatabase(*(self._url(role, name) for role in (SERVER, OWNER, SUPERUSER)))

    def drop_databases(self):
        while self._databases:
            self._administer(f"DROP DATABASE IF EXISTS {self._databases.pop()} WITH (FORCE)")

    def _administer(self, statement):
        run_as(self._url(SUPERUSER, "postgres"), statement)

    def _url(self, role, database):
        return URL.create("postgresql", role, self.password, "127.0.0.1", self.port, database)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._folder / "data", *arguments]
        done = subprocess.run(
            command, cwd=self._folder, capture_output=True, text=True, **self._user
        )
        assert done.returncode == 0, done.stdout + done.stderr


def _programs():
    """Debian keeps them off PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("PostgreSQL 15 or later is not installed: no initdb was found")
    return found[-1].resolve().parent


@contextmanager
def running_cluster():
    programs = _programs()
    with pytest.MonkeyPatch.context() as patch, TemporaryDirectory(prefix="postgres-") as folder:
        # PGHOSTADDR, PGPORT and their like could point a test at somebody's real cluster.
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        cluster = Cluster(programs, Path(folder))
        cluster.start()
        try:
            cluster.set_up()
            yield cluster
        finally:
            cluster.stop()
