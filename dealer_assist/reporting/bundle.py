"""The bundle that an auditor takes away: one snapshot of the ledger, signed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from dealer_assist.audit.backups import write_backup
from dealer_assist.audit.importing import HANDOVER_FOLDER
from dealer_assist.audit.own_figures import write_own_figures
from dealer_assist.audit.verify import pictures as picture_faults
from dealer_assist.audit.verify.bundle import CHECKPOINT_FILE, ENTRIES_FILE, LEAVES_FILE
from dealer_assist.audit.verify.findings import Progress, no_progress
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor.admin.recorded_settings import record_settings
from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter, rounds_matching
from dealer_assist.floor.signer import sealed_at
from dealer_assist.folders import new_folder
from dealer_assist.ledger import store
from dealer_assist.ledger.checkpoints import Checkpoint
from dealer_assist.ledger.merkle import HASH_BYTES
from dealer_assist.pool import report_progress
from dealer_assist.reporting.round_rows import HEADER, rows_of
from dealer_assist.reporting.spreadsheet import Value, write_csv

ROUNDS_FILE, FORMAT_FILE = "rounds.csv", "FORMAT.md"


def export_bundle(
    casino: Casino, target: Path, progress: Progress = no_progress, *, pictures: bool = False
) -> Checkpoint:
    record_settings(casino)
    with casino.reading() as repo:
        checkpoint = casino.signer.checkpoint(repo.connection)
        with new_folder(target) as folder:
            _write_bundle(repo, checkpoint, folder, progress)
            # Neither damaged rules nor a damaged figure may keep the entries from an auditor.
            with suppress(RefusalError, ValueError):
                write_own_figures(casino, repo, checkpoint, folder)
            if pictures:
                # Even an empty folder tells `verify` that the pictures should be there.
                PictureStore(folder).folder.mkdir()
                PictureStore(casino.folder).copy_to(PictureStore(folder))
    return checkpoint


def export_to_move(casino: Casino, target: Path, progress: Progress) -> Checkpoint:
    """Verify, seal and export the casino. If it fails after the seal, it can be run again."""
    with _owning_up_to_the_seal(casino), new_folder(target) as folder:
        # A lost picture cannot be put right, and must not tie the casino to its machine.
        faults = {each.code for each in verify_casino(casino.folder, progress=progress).faults}
        require(
            faults <= {picture_faults.CHANGED, picture_faults.MISSING},
            Code.BAD_LEDGER,
            "the casino has faults, which `dealer-assist verify` lists; put them right first",
        )
        last = casino.signer.seal()
        (folder / HANDOVER_FOLDER).mkdir(mode=0o700)
        with casino.reading() as repo:
            _write_bundle(repo, last, folder, progress)
            write_backup(casino, repo, last, folder / HANDOVER_FOLDER)
        PictureStore(casino.folder).copy_to(PictureStore(folder))
    return last


@contextmanager
def _owning_up_to_the_seal(casino: Casino) -> Iterator[None]:
    """Whoever sees a move fail must know whether the tables can still deal."""
    try:
        yield
    except (OSError, RefusalError) as error:
        with casino.reading() as repo:
            is_sealed = sealed_at(repo.connection) is not None
        state = (
            "the casino is already sealed and cannot deal, so run `dealer-assist export --move` "
            "again once that is put right"
            if is_sealed
            else "the casino has not been sealed"
        )
        code = error.code if isinstance(error, RefusalError) else Code.BAD_FILE
        raise RefusalError(code, f"{error}; {state}") from error


def _write_bundle(
    repo: Repository, checkpoint: Checkpoint, folder: Path, progress: Progress
) -> None:
    total = checkpoint.size + repo.counters.last_round
    _write_entries(repo, folder, lambda done: progress(done, total))
    with (folder / ROUNDS_FILE).open("wb") as rounds:
        rows = _round_rows(repo, lambda done: progress(checkpoint.size + done, total))
        write_csv(rounds, HEADER, rows)
    (folder / CHECKPOINT_FILE).write_bytes(str(checkpoint).encode())
    (folder / FORMAT_FILE).write_bytes((files(__package__) / FORMAT_FILE).read_bytes())


def zip_bundle(
    casino: Casino, _: Repository, target: Path, *, pictures: bool = False
) -> Checkpoint:
    with TemporaryDirectory() as folder:
        checkpoint = export_bundle(casino, Path(folder), report_progress, pictures=pictures)
        with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for file in sorted(Path(folder).rglob("*")):
                archive.write(file, file.relative_to(folder))
    return checkpoint


def _write_entries(repo: Repository, folder: Path, progress: Callable[[int], None]) -> None:
    with (folder / ENTRIES_FILE).open("wb") as entries, (folder / LEAVES_FILE).open("wb") as leaves:
        for stored in store.scan(repo.connection):
            entries.write(stored.body + b"\n")
            leaves.write(stored.subtrees[:HASH_BYTES])
            progress(stored.position + 1)


def _round_rows(repo: Repository, progress: Callable[[int], None]) -> Iterator[list[Value]]:
    try:
        for record in rounds_matching(repo, RoundFilter()):
            yield from rows_of(repo.formats, record)
            progress(record.number)
    # The entries are the evidence, and a damaged ledger is the one most worth taking away.
    except (ValueError, LookupError):
        yield ["The list stops here: the next round's record is damaged."]
