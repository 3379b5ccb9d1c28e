"""Bundles, backups and checkpoint folders that macOS, Windows or an editor has been through."""

import shutil

import pytest

from tests.support.evidence import keys_of, run, set_outside
from tests.support.files import leave_litter, override
from tests.support.floor import BANK, WINNER


@pytest.fixture
def key(floor):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    return ("--key", *keys_of(floor.casino))


def zipped_and_unpacked(folder):
    """As Finder zips a folder and Windows unpacks it: inside another, beside __MACOSX."""
    outer = folder.with_name("unpacked")
    shutil.move(folder, outer / folder.name)
    leave_litter(outer)
    return outer


def test_a_bundle_verifies_and_moves(key, tmp_path):
    run("export", tmp_path / "bundle", "--move")
    bundle = zipped_and_unpacked(tmp_path / "bundle")
    assert run("verify", bundle, *key).exit_code == 0
    assert run("import", bundle, "--data", tmp_path / "new", *key).exit_code == 0


def test_a_backup_is_made_and_restored_without_the_litter(floor, key, tmp_path):
    (backup := tmp_path / "backup").mkdir()
    override(floor.casino.folder, "games/bragge-5.toml", "decks = 4", "decks = 6")
    leave_litter(backup)
    leave_litter(floor.casino.folder)
    assert run("backup", backup).exit_code == 0
    restored = run("restore", zipped_and_unpacked(backup), "--data", tmp_path / "new", *key)
    assert restored.exit_code == 0, restored.output
    assert [file.name for file in (tmp_path / "new" / "games").iterdir()] == ["bragge-5.toml"]


def test_litter_among_checkpoints_is_no_fault_and_halts_nothing(floor, tmp_path):
    set_outside(floor, outside := tmp_path / "outside")
    floor.open_table()
    floor.casino.signer.sign_latest()
    leave_litter(outside)
    # A checkpoint's name and folder, but in a share's bin.
    (outside / ".Trashes" / "501").mkdir()
    (outside / ".Trashes" / "501" / "1.checkpoint").write_text("Thrown away")
    leave_litter(floor.casino.folder)
    floor.play({0: BANK, 1: WINNER})
    assert run("verify").exit_code == 0


@pytest.mark.parametrize(
    ("name", "saved_as", "change", "cause"),
    [
        ("checkpoint", "checkpoint", bytes.rstrip, "changed its white space"),
        ("checkpoint", "checkpoint", lambda data: data.replace(b"\n", b" \n"), "its white space"),
        ("checkpoint", "checkpoint.txt", bytes, "only the name checkpoint is read"),
        ("entries.jsonl", "entries.jsonl", lambda data: data + b"\n", "added blank lines"),
        ("entries.jsonl", "entries (1).jsonl", bytes, "only the name entries.jsonl is read"),
    ],
)
def test_a_file_saved_again_is_not_called_a_fault(key, tmp_path, name, saved_as, change, cause):
    run("export", bundle := tmp_path / "bundle")
    file = (bundle / name).rename(bundle / saved_as)
    file.write_bytes(change(file.read_bytes()))
    result = run("verify", bundle, *key)
    assert (result.exit_code, str(file) in result.output, cause in result.output) == (2, True, True)
