"""Checkpoints: a tree's size and root in a signed note, and the folders that keep them."""

import os
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from operator import call
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from dealer_assist.folders import make_folder, write_durably
from dealer_assist.ledger.merkle import Tree
from dealer_assist.ledger.notes import Note, Signer, base64, parse_note
from dealer_assist.ledger.slow_storage import SlowStorage

MAX_CHECKPOINT_BYTES = 16_384

_TEXT = re.compile(r"([!-*,-~]{1,200})\n([1-9][0-9]{0,14})\n([A-Za-z0-9+/]{43}=)\n")
_SAVED_TEXT = re.compile(r"(?<!\S)(\S+)\s+([0-9]+)\s+(\S{43}=)\s")
_SAVED_SIGNATURE = r"((?:[A-Za-z0-9+/]\s*){91}=)"
_ORIGIN_NAME = re.compile(r"[A-Za-z0-9_-]+")
_SUBFOLDER_NAME = re.compile(r"[0-9]+")
_FILE_NAME = re.compile(r"[0-9]+\.checkpoint")
_ENTRIES_PER_SUBFOLDER = 10_000
"""Subfolders let the newest checkpoint be found without listing years of them."""


class Checkpoint(NamedTuple):
    origin: str
    size: int
    root: bytes
    note: Note

    def __str__(self) -> str:
        return str(self.note)


def sign_checkpoint(signer: Signer, tree: Tree) -> Checkpoint:
    origin, root = signer.key.name, tree.root()
    return Checkpoint(
        origin, tree.size, root, signer.sign(f"{origin}\n{tree.size}\n{base64(root)}\n")
    )


def parse_checkpoint(signed: str) -> Checkpoint:
    """Parse the exact signed text, or raise ValueError. The signature is not checked here."""
    note = parse_note(signed)
    if not (found := _TEXT.fullmatch(note.text)):
        raise ValueError("its first three lines are not an origin, a size and a root")
    return Checkpoint(found[1], int(found[2]), b64decode(found[3]), note)


def parse_saved_checkpoint(saved: str) -> Checkpoint:
    """Parse a checkpoint whose white space was changed by mail, an editor or copying."""
    if not (found := _SAVED_TEXT.search(saved)):
        raise ValueError("it holds no origin, size and root")
    origin, rest = found[1], saved[found.end() :]
    if not (signatures := re.findall(rf"{re.escape(origin)}\s+{_SAVED_SIGNATURE}", rest)):
        raise ValueError(f"the signature line of {origin} is missing or cut short")
    lines = (f"— {origin} {''.join(signature.split())}\n" for signature in signatures)
    return parse_checkpoint("\n".join(found.groups()) + "\n\n" + "".join(lines))


def origin_id(origin: str) -> str:
    """An origin as it appears in the names of files."""
    return re.sub(r"[^A-Za-z0-9-]", "_", origin.rpartition("/")[2])


class CheckpointFolder:
    """Files are only ever added, so the folder may be on storage that forbids changes.

    Every method raises OSError if the folder is out of reach. Names of other shapes than ours,
    such as those that systems and editors leave behind, are passed over.
    """

    def __init__(self, path: Path, *, may_hang: bool = True) -> None:
        self.path = path
        self._call = SlowStorage().call if may_hang else call

    def add(self, checkpoint: Checkpoint) -> None:
        file = self._file_of(checkpoint)

        def write() -> None:
            # `self.path` is never made: if it is absent, it may be a share that is not mounted.
            self.path.stat()
            if not file.exists():
                make_folder(file.parent)
                write_durably(file, str(checkpoint).encode())

        self._call(write)

    def origins(self) -> list[str]:
        """The ids of the origins that have signed."""
        return [child.name for child in self._children(self.path, _ORIGIN_NAME, folders=True)]

    def files(self, origin: str) -> Iterator[Path]:
        """An origin's checkpoint files, newest first."""
        if origin_id(origin) in self.origins():
            top = self.path / origin_id(origin)
            for folder in reversed(self._children(top, _SUBFOLDER_NAME, folders=True)):
                yield from reversed(self._children(folder, _FILE_NAME))

    def read(self, file: Path) -> Checkpoint:
        """Raises ValueError if the file holds no checkpoint."""

        def read() -> Checkpoint:
            # Opening a pipe or a device might never return.
            if not S_ISREG(file.lstat().st_mode):
                raise ValueError("it is not an ordinary file")
            return read_checkpoint(file)

        return self._call(read)

    def is_in_place(self, file: Path, checkpoint: Checkpoint) -> bool:
        return file == self._file_of(checkpoint)

    def history(self, origin: str) -> Iterator[Checkpoint]:
        """An origin's checkpoints, newest first. Damaged files are skipped; `verify` lists them."""
        for file in self.files(origin):
            with suppress(ValueError):
                yield self.read(file)

    def newest(self) -> list[Checkpoint]:
        """The newest checkpoint of each origin."""
        return [found for origin in self.origins() if (found := next(self.history(origin), None))]

    def _file_of(self, checkpoint: Checkpoint) -> Path:
        number = checkpoint.size // _ENTRIES_PER_SUBFOLDER
        folder = self.path / origin_id(checkpoint.origin) / f"{number:06}"
        return folder / f"{checkpoint.size:010}.checkpoint"

    def _children(
        self, folder: Path, name: re.Pattern[str], *, folders: bool = False
    ) -> list[Path]:
        def names() -> list[str]:
            with os.scandir(folder) as entries:
                named = (each for each in entries if name.fullmatch(each.name))
                return sorted(each.name for each in named if not folders or each.is_dir())

        return [folder / each for each in self._call(names)]


def read_checkpoint(file: Path) -> Checkpoint:
    with file.open(encoding="utf-8-sig") as saved:
        return parse_saved_checkpoint(saved.read(MAX_CHECKPOINT_BYTES))
