"""Moving a casino to another database: a sealed export, and the import that matches it."""

from pathlib import Path

from sqlalchemy import URL

from dealer_assist.audit import backups
from dealer_assist.audit.verify.bundle import CHECKPOINT_FILE
from dealer_assist.audit.verify.findings import Findings, Progress
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.audit.verify.signatures import Trust, read_trust
from dealer_assist.floor.actions.founding import check_folder_is_free
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.model.checks import require
from dealer_assist.folders import new_folder
from dealer_assist.ledger.checkpoints import Checkpoint
from dealer_assist.reporting.bundle import write_bundle

HANDOVER_FOLDER = "handover"
"""Inside the bundle, and not for auditors: a backup of the sealed casino."""


def export_to_move(casino: Casino, target: Path, progress: Progress) -> Checkpoint:
    """Whatever could refuse is tried before the seal. If it fails later, it can be run again."""
    with new_folder(target) as folder:
        require(
            verify_casino(casino.folder, progress=progress).sound,
            "bad-ledger",
            "the casino has faults, which `dealer-assist verify` lists; it has not been sealed",
        )
        last = casino.notary.seal()
        (folder / HANDOVER_FOLDER).mkdir(mode=0o700)
        with casino.reading() as view:
            write_bundle(view, last, folder, progress)
            backups.write_backup(casino, view, last, folder / HANDOVER_FOLDER)
    return last


def import_moved(
    bundle: Path, folder: Path, url: URL | None, trust: Trust, progress: Progress
) -> Findings:
    """Nothing is imported unless the findings are sound."""
    require(
        (bundle / HANDOVER_FOLDER).is_dir(),
        "bad-file",
        f"{bundle} was not made by `dealer-assist export --move`, so its casino may still deal",
    )
    check_folder_is_free(folder)
    trust = Trust(trust.keys, read_trust((), [bundle / CHECKPOINT_FILE]).earlier)
    return backups.restore(bundle / HANDOVER_FOLDER, folder, url, trust, progress, moved=True)[0]
