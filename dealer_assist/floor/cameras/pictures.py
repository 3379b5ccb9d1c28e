"""The pictures that were read, in a folder for each last day on which they are kept."""

import logging
import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Literal

from dealer_assist.data_folder import PICTURES_FOLDER
from dealer_assist.floor import events as ev
from dealer_assist.folders import make_folder, write_durably

SPARE_BYTES = 1_000_000_000
"""The ledger may lie on the same disk, so pictures leave this much of it free."""

PictureState = Literal["sound", "changed", "missing", "expired", "not kept"]

_DAY = "????-??-??"
_log = logging.getLogger(__name__)


class PictureStore:
    def __init__(self, holder: Path) -> None:
        """`holder` is a data folder or a bundle."""
        self.folder = holder / PICTURES_FOLDER

    def file(self, round_: int, digest: str, kept_until: str) -> Path:
        return self.folder / kept_until / f"{round_}-{digest}.jpg"

    def keep(self, round_: int, jpeg: bytes, until: date) -> tuple[str, str]:
        """Returns its digest and its last day, which is empty if it could not be kept."""
        digest = sha256(jpeg).hexdigest()
        file = self.file(round_, digest, str(until))
        try:
            make_folder(file.parent)
            if self.is_full():
                raise OSError(f"{self.folder} has less than {SPARE_BYTES:,} bytes free")
            write_durably(file, jpeg)
        except OSError as error:
            _log.warning("a picture of round %d was not kept: %s", round_, error)
            return digest, ""
        return digest, str(until)

    def is_full(self) -> bool:
        return self.folder.is_dir() and shutil.disk_usage(self.folder).free < SPARE_BYTES

    def discard(self, round_: int, digest: str, kept_until: str) -> None:
        with suppress(OSError):
            self.file(round_, digest, kept_until).unlink()

    def fetch(self, round_: int, read: ev.ReadHand, today: date) -> tuple[PictureState, bytes]:
        """A picture's state, and its bytes if it is sound."""
        if not read.kept_until:
            return "not kept", b""
        try:
            jpeg = self.file(round_, read.picture, read.kept_until).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return "expired" if read.kept_until < str(today) else "missing", b""
        return ("sound", jpeg) if sha256(jpeg).hexdigest() == read.picture else ("changed", b"")

    def copy_to(self, other: "PictureStore") -> None:
        """Changed ones too, since they are evidence."""
        for file in self.folder.glob(f"{_DAY}/[0-9]*.jpg"):
            make_folder(day := other.folder / file.parent.name)
            # A round in play discards a picture when it gets a better one.
            with suppress(FileNotFoundError):
                shutil.copyfile(file, day / file.name)

    def delete_oldest_day(self, today: date, spared_rounds: Iterable[int]) -> None:
        """If it has expired. One day at a time, so that a clock that leaps ahead costs no more."""
        spared = tuple(f"{each}-" for each in spared_rounds)
        for day in sorted(each for each in self.folder.glob(_DAY) if each.name < str(today)):
            due = [file for file in day.iterdir() if not file.name.startswith(spared)]
            for file in due:
                file.unlink(missing_ok=True)
            if not any(day.iterdir()):
                day.rmdir()
            if due:
                return
