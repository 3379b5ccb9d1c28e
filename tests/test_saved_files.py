"""A data folder that people have edited, and that macOS or Windows has been through."""

import os
import shutil
from importlib.resources import files

import pytest

from dealer_assist.catalog import load_games
from dealer_assist.errors import RefusalError
from dealer_assist.floor.casino import database_of, open_database
from dealer_assist.floor.settings import read_settings
from dealer_assist.ledger.notes import Signer, parse_keys
from dealer_assist.odds.published import figures_for
from tests.support.evidence import run
from tests.support.files import leave_litter, override


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "casino.toml").write_text("large_win = 2000\n")
    return tmp_path


def read_all(folder):
    games = load_games(folder)
    return games, figures_for(games["swedish-brag"], folder), read_settings(folder)


def refusal_of(read, *arguments):
    with pytest.raises(RefusalError) as refusal:
        read(*arguments)
    return refusal.value.message


def test_litter_notes_and_spare_copies_change_nothing(folder):
    override(folder, "games/bragge-8.toml", "decks = 4", "decks = 6")
    override(folder, "house_ways/swedish-brag.toml", "#", "# Ours.")
    (folder / "game-math").mkdir()
    (folder / "game-math" / "._figure.json").write_bytes(b"\0\5\26\7\xff")
    before = read_all(folder)
    leave_litter(folder)
    for name in ("games/README.txt", "casino - Copy.toml", "casino-old.toml", "games/a.toml.off"):
        (folder / name).write_text("Not for the program")
    override(folder / "games" / "old", "games/bragge-5.toml", "decks = 4", "decks = 1")
    assert read_all(folder) == before
    assert before[0]["bragge-8"].decks == 6


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("games/Bragge-8.TOML", "only the name bragge-8.toml is read"),
        ("games/bragge-8.toml.txt", "only the name bragge-8.toml is read"),
        ("games/bragge-8.txt", "only the name bragge-8.toml is read"),
        ("games/bragge-8", "only the name bragge-8.toml is read"),
        ("games/Game.TOML", "only the name game.toml is read"),
        ("games/bragge-8 (1).toml", "rename the file to bragge-8.toml"),
        ("games/bragge-8.toml.toml", "rename the file to bragge-8.toml"),
        ("games/.bragge-8.toml.icloud", "iCloud has taken bragge-8.toml off this machine"),
        ("games", "the folder cannot be read"),
        ("Games/", "only the name games is read"),
        ("house-ways/", "only the name house_ways is read"),
        ("game_math/", "only the name game-math is read"),
        ("bragge-8.toml", "it is read only in games/"),
        ("house_ways/swedish-brag 2.toml", "no banked game has this name"),
        ("house_ways/bragge-8.toml", "no banked game has this name"),
        ("game-math/edge.JSON", "only the name edge.json is read"),
        ("casino.toml.txt", "only the name casino.toml is read"),
        ("casino (1).toml", "only the name casino.toml is read"),
        ("casino (Zoë's conflicted copy 2026-01-02).toml", "only the name casino.toml is read"),
    ],
)
def test_what_was_meant_to_be_read_is_never_passed_over(folder, name, cause):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    if name.endswith("/"):
        path.mkdir()
    else:
        shutil.copy(files("dealer_assist.config") / "games/bragge-8.toml", path)
    message = refusal_of(read_all, folder)
    assert message.startswith(f"{path}: ")
    assert cause in message


@pytest.mark.parametrize("make", [os.mkfifo, lambda path: path.symlink_to("unmounted")])
def test_a_pipe_or_a_dead_link_is_refused(folder, make):
    (folder / "games").mkdir()
    make(file := folder / "games" / "bragge-8.toml")
    assert refusal_of(load_games, folder) == f"{file}: there is no such file"


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ('paper = "A4"'.encode("utf-16"), "save it again as UTF-8"),
        ('paper = "A4"'.encode("utf-16-le"), "save it again as UTF-8"),
        ("paper = “A4”".encode(), "curly quotes"),
        ("large_win =\u00a05".encode(), "invisible character"),
        (rb"{\rtf1\ansi paper}", "rich text"),
        (b"large_win = 2.500", "2.500 is ambiguous; write 2500 or 2.5"),
        (b"large_win = " + b"9" * 5000, "digits"),
        (b'void_run = "3"', "write it without quotes"),
        (b"#" * 1_000_001, "longer than 1,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(folder, saved, cause):
    (folder / "casino.toml").write_bytes(saved)
    assert cause in refusal_of(read_settings, folder, 2)


def test_three_decimals_are_plain_in_a_currency_that_has_three(folder):
    (folder / "casino.toml").write_text("large_win = 2.500")
    assert read_settings(folder, 3).large_win == 2.5


def test_the_database_url_as_an_editor_saves_it(folder):
    url, file = "postgresql://role:sécret@127.0.0.1/casino", folder / "database.url"
    file.write_bytes(f"\ufeff{url} \r\n\r\n".encode())
    assert (database_of(folder).password, database_of(folder).database) == ("sécret", "casino")
    for saved, cause in ((url.encode("cp1252"), "UTF-8"), (f"{url}\n# Old".encode(), "one line")):
        file.write_bytes(saved)
        message = refusal_of(database_of, folder)
        assert (cause in message, "cret" in message) == (True, False)
    file.rename(folder / "database.url.txt")
    assert "only the name database.url is read" in refusal_of(open_database, folder)


def test_a_key_from_a_file_that_notepad_saved():
    key = Signer("casino").key
    assert parse_keys(f"\ufeff{key}\r\n") == [key]


@pytest.mark.parametrize("command", [["settle"], ["advise", "--game", "swedish-brag"]])
def test_lines_that_powershell_saved_are_called_not_utf_8(command):
    result = run(*command, input="As Ks Qs Js Ts 9s\r\n".encode("utf-16"))
    assert (result.exit_code, "line 1: not UTF-8 text" in result.output) == (1, True)


def test_files_of_lines_that_were_joined_each_keep_their_byte_order_mark():
    result = run("advise", "--game", "swedish-brag", input="\ufeffAs Ks Qs 2d 2h 9s\r\n" * 2)
    first, second = result.output.splitlines()
    assert (result.exit_code, second) == (0, first)
