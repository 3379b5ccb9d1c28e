"""Checkpoints: a tree's size and root in a signed note, and the folders that keep them."""

import re
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dealer_assist.folders import make_folder, write_durably
from dealer_assist.ledger.merkle import Tree
from dealer_assist.ledger.notes import Note, Signer, base64, parse_note
from dealer_assist.saved_files import is_litter

MAX_CHECKPOINT_BYTES = 16_384

_TEXT = re.compile(r"([!-*,-~]{1,200})\n([1-9][0-9]{0,14})\n([A-Za-z0-9+/]{43}=)\n")
_SAVED_TEXT = re.compile(r"(?<!\S)(\S+)\s+([0-9]+)\s+(\S{43}=)\s")
_SAVED_SIGNATURE = r"((?:[A-Za-z0-9+/]\s*){91}=)"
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
    """Files are only ever added, so the folder may be on storage that forbids changes."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, checkpoint: Checkpoint) -> None:
        number = checkpoint.size // _ENTRIES_PER_SUBFOLDER
        folder = self.path / origin_id(checkpoint.origin) / f"{number:06}"
        file, data = folder / f"{checkpoint.size:010}.checkpoint", str(checkpoint).encode()
        if file.exists():
            return
        # `self.path` is never made: if it is absent, it may be a share that is not mounted.
        self.path.stat()
        make_folder(folder)
        write_durably(file, data)

    def origins(self) -> list[str]:
        """The ids of the origins that have signed. Raises OSError if the folder is out of reach."""
        children = (child for child in self.path.iterdir() if not is_litter(child.name))
        return sorted(child.name for child in children if child.is_dir())

    def files(self, origin: str) -> Iterator[Path]:
        """An origin's checkpoint files, newest first."""
        for folder in sorted((self.path / origin_id(origin)).glob("[0-9]*/"), reverse=True):
            yield from sorted(folder.glob("[0-9]*.checkpoint"), reverse=True)

    def history(self, origin: str) -> Iterator[Checkpoint]:
        """An origin's checkpoints, newest first. Damaged files are skipped; `verify` lists them."""
        for file in self.files(origin):
            try:
                yield read_checkpoint(file)
            except (OSError, ValueError):
                continue

    def newest(self) -> list[Checkpoint]:
        """The newest checkpoint of each origin."""
        return [found for origin in self.origins() if (found := next(self.history(origin), None))]


def read_checkpoint(file: Path) -> Checkpoint:
    with file.open(encoding="utf-8-sig") as saved:
        return parse_saved_checkpoint(saved.read(MAX_CHECKPOINT_BYTES))
