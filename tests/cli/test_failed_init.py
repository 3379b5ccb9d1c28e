"""An `init` that fails leaves nothing behind, and shows no secret."""

import errno

import pytest

from dealer_assist.floor.admin import founding
from tests.support.evidence import run
from tests.support.postgres import typed

GOOD = {
    "--name": "Room",
    "--currency": "EUR",
    "--time-zone": "Europe/Berlin",
    "--admin": "root",
    "--password": "hunter2 hunter2",
}


def init(folder, changes=()):
    options = GOOD | dict(changes)
    return run("init", "--data", folder, *(word for pair in options.items() for word in pair))


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--password", "hunter2 caf\udce9", "the password cannot be written as utf-8"),
        ("--name", "Zo\udceb", "the casino's name cannot be written as utf-8"),
        ("--admin-name", "Zo\udceb", "name cannot be written as utf-8"),
        ("--admin", "two words", "username"),
        ("--database", "postgresql://role:hunter2\udce9@127.0.0.1/casino", "utf-8"),
    ],
    ids=lambda value: ascii(value)[1:-1],
)
def test_refused_input(tmp_path, option, value, cause):
    result = init(tmp_path / "new" / "casino", {option: value})
    assert (result.exit_code, cause in result.output) == (2, True), result.output
    assert "hunter2" not in result.output
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", ["enrol", "move_durably"])
def test_a_failure_midway_leaves_only_what_was_there(tmp_path, monkeypatch, step, failure):
    def fail(*_):
        raise failure

    own = {"casino.toml": "large_win = 5", "notes.txt": "Ours"}
    for name, text in own.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(founding, step, fail)
    assert init(tmp_path).exit_code != 0
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == own


def test_on_postgresql_the_database_stays_free_too(tmp_path, postgres):
    database = {"--database": typed(postgres.server)}
    assert init(tmp_path / "one", database | {"--admin": "two words"}).exit_code == 2
    assert init(tmp_path / "two", database).exit_code == 0
    again = init(tmp_path / "three", database)
    assert (again.exit_code, postgres.server.password in again.output) == (2, False)
    assert [folder.name for folder in tmp_path.iterdir()] == ["two"]
