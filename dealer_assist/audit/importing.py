"""Importing a casino that `export --move` has sealed."""

from pathlib import Path

from sqlalchemy import URL

from dealer_assist.audit import backups
from dealer_assist.audit.verify.bundle import CHECKPOINT_FILE
from dealer_assist.audit.verify.findings import Findings, Progress
from dealer_assist.audit.verify.signatures import Trust, read_trust
from dealer_assist.errors import Code, require
from dealer_assist.floor.admin.founding import check_folder_is_free
from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.saved_files import unpacked_folder

HANDOVER_FOLDER = "handover"
"""The bundle's subfolder with a backup of the sealed casino. It is not for auditors."""


def import_moved(
    bundle: Path, folder: Path, url: URL | None, trust: Trust, progress: Progress
) -> Findings:
    """Nothing is imported unless the findings are sound."""
    bundle = unpacked_folder(bundle, "bundle")
    require(
        (bundle / HANDOVER_FOLDER).is_dir(),
        Code.BAD_FILE,
        f"{bundle} was not made by `dealer-assist export --move`, so its casino may still deal",
    )
    check_folder_is_free(folder)
    trust = Trust(trust.keys, read_trust((), [bundle / CHECKPOINT_FILE]).earlier)
    findings, _ = backups.restore(
        bundle / HANDOVER_FOLDER, folder, url, trust, progress, moved=True
    )
    if findings.sound:
        PictureStore(bundle).copy_to(PictureStore(folder))
    return findings
