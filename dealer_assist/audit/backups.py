"""Backups, verified when they are made and again before they are put back."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

from sqlalchemy import URL

from dealer_assist.audit.verify.findings import Findings, Progress
from dealer_assist.audit.verify.keeping import keep_verdict
from dealer_assist.audit.verify.live import verify_database
from dealer_assist.audit.verify.signatures import Trust, read_trust
from dealer_assist.audit.verify.unchecked import could_not_check
from dealer_assist.data_folder import (
    CHECKPOINTS_FOLDER,
    DATABASE_FILE,
    DATABASE_LOG_FILES,
    PARTS,
    REPLACED_FOLDERS,
    SETTINGS_FILE,
    URL_FILE,
    VERDICT_FILE,
)
from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import schema
from dealer_assist.floor.admin.founding import create_data_folder, empty_database, save_url
from dealer_assist.floor.admin.going_live import note_backup
from dealer_assist.floor.casino import (
    Casino,
    database_of,
    holds_a_casino,
    open_database,
    system_clock,
)
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.signer import sealed_at
from dealer_assist.folders import (
    delete_durably,
    make_folder,
    move_durably,
    new_folder,
    staging_folder,
)
from dealer_assist.ledger.checkpoints import Checkpoint, CheckpointFolder
from dealer_assist.ledger.database import copy_rows, copy_snapshot, is_in_use
from dealer_assist.saved_files import is_litter, unpacked_folder

_CHECKPOINT_FILE = "checkpoint"


def back_up(casino: Casino, target: Path, progress: Progress) -> Findings:
    with new_folder(target) as backup:
        with casino.reading() as repo:
            checkpoint = casino.signer.checkpoint(repo.connection)
            write_backup(casino, repo, checkpoint, backup)
        # A backup that has faults, or cannot be checked, is kept: it may be the only one.
        try:
            findings = _verify(backup, checkpoint, Trust(), progress)
            if findings.sound:
                note_backup(casino)
            return findings
        except RefusalError as refusal:
            unverified = refusal
    message = f"the backup is in {target}, unverified; {unverified}; then back up to a new folder"
    raise RefusalError(unverified.code, message)


def write_backup(casino: Casino, repo: Repository, checkpoint: Checkpoint, backup: Path) -> None:
    copy_snapshot(repo.connection, backup / DATABASE_FILE)
    (backup / _CHECKPOINT_FILE).write_bytes(str(checkpoint).encode())
    _copy_missing_parts(casino.folder, backup)


def restore(
    backup: Path,
    folder: Path,
    url: URL | None,
    trust: Trust,
    progress: Progress,
    *,
    despite_faults: bool = False,
    moved: bool = False,
) -> tuple[Findings, Path | None]:
    """Returns the backup's findings, and where the database that it replaced now lies."""
    backup = unpacked_folder(backup, "backup", DATABASE_FILE, _CHECKPOINT_FILE, SETTINGS_FILE)
    require(backup.resolve() != folder.resolve(), Code.CONFLICT, "a backup is not a data folder")
    require(
        url or not (folder / URL_FILE).exists(),
        Code.CONFLICT,
        f"the casino in {folder} is on PostgreSQL, where no ledger can be overwritten; make a new "
        "database, prepare it with `dealer-assist migrate`, and name it with --database",
    )
    ((_, checkpoint),) = read_trust((), [backup / _CHECKPOINT_FILE]).earlier
    _check_not_in_use(folder)
    make_folder(folder, private=True)
    with staging_folder(folder) as staging:
        copy = staging / DATABASE_FILE
        copy.touch(mode=0o600)
        shutil.copyfile(backup / DATABASE_FILE, copy)
        findings = _verify(staging, checkpoint, trust, progress)
        if not (findings.sound or despite_faults):
            return findings, None
        _check_not_in_use(folder)
        if moved:
            _unseal(staging, checkpoint)
        if url:
            _load_into(url, staging)
        create_data_folder(folder, (backup / SETTINGS_FILE).read_bytes())
        _copy_missing_parts(backup, folder)
        CheckpointFolder(folder / CHECKPOINTS_FOLDER).add(checkpoint)
        aside = _set_aside(folder)
        # A sound copy says nothing of this folder's checkpoints, so a server verifies again.
        if findings.sound:
            delete_durably(folder / VERDICT_FILE)
        else:
            keep_verdict(folder, findings, timestamp(system_clock()), "a restore")
        if url:
            save_url(folder, url)
        else:
            move_durably(copy, folder / DATABASE_FILE)
    return findings, aside


def _unseal(copy: Path, checkpoint: Checkpoint) -> None:
    with closing(open_database(copy)) as database, database.writing() as connection:
        message = "this copy was not sealed, so its casino may still deal; use `export --move`"
        require(sealed_at(connection) == checkpoint, Code.BAD_FILE, message)
        connection.execute(schema.seal.delete())


def _load_into(url: URL, copy: Path) -> None:
    with (
        closing(open_database(copy)) as source,
        empty_database(url) as target,
        source.reading() as rows,
        target.writing() as empty,
    ):
        copy_rows(rows, empty)


@could_not_check()
def _verify(folder: Path, checkpoint: Checkpoint, trust: Trust, progress: Progress) -> Findings:
    earlier = [("the backup's checkpoint", checkpoint), *trust.earlier]
    with closing(open_database(folder)) as database:
        findings = verify_database(database, [], Trust(trust.keys, earlier), progress)
    if findings.entries > checkpoint.size:
        message = "the backup's checkpoint does not cover this entry or any after it"
        findings.fault("unsigned", checkpoint.size, message)
    return findings


def _check_not_in_use(folder: Path) -> None:
    in_use = holds_a_casino(folder) and is_in_use(database_of(folder))
    require(not in_use, Code.CONFLICT, f"the casino in {folder} is running; stop its server first")


def _copy_missing_parts(source: Path, target: Path) -> None:
    """Copy each part that a backup carries, but for the database and what `target` has."""
    names = [name for name, backed_up in PARTS.items() if backed_up and name != DATABASE_FILE]
    with staging_folder(target) as staging:
        for part in (found for name in names for found in source.glob(name)):
            if (target / part.name).exists():
                continue
            if part.is_dir():
                shutil.copytree(part, staging / part.name, ignore=_litter)
            else:
                shutil.copyfile(part, staging / part.name)
            move_durably(staging / part.name, target / part.name)


def _litter(_folder: str, names: list[str]) -> list[str]:
    """Unfinished files are hidden, so they are among it."""
    return list(filter(is_litter, names))


def _set_aside(folder: Path) -> Path | None:
    """Nothing is deleted: the old database may hold the only copy of later hands."""
    parts = (DATABASE_FILE, DATABASE_LOG_FILES, URL_FILE)
    if not (files := [file for part in parts for file in folder.glob(part)]):
        return None
    aside = Path(mkdtemp(prefix=REPLACED_FOLDERS.removesuffix("*"), dir=folder))
    for file in files:
        move_durably(file, aside / file.name)
    return aside
