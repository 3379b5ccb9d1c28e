"""Writing files and folders so that they appear whole or not at all, and outlast a power cut."""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from dealer_assist.data_folder import UNFINISHED
from dealer_assist.errors import Code, RefusalError
from dealer_assist.saved_files import without_litter

_UNFINISHED_PREFIX = UNFINISHED.removesuffix("*")


def write_durably(file: Path, data: bytes, *, private: bool = False) -> None:
    """Create or replace a file in one step. Only its owner can read a private one."""
    draft = file.with_name(_UNFINISHED_PREFIX + uuid4().hex)
    try:
        draft.touch(mode=0o600 if private else 0o666, exist_ok=False)
        draft.write_bytes(data)
        move_durably(draft, file)
    except OSError as error:
        # The draft's name would mean nothing to whoever reads the message.
        raise OSError(error.errno, error.strerror, str(file)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def move_durably(source: Path, target: Path) -> None:
    """Rename a file or folder, once all that it holds is on the disk."""
    for path in (*source.rglob("*"), source):
        _sync(path)
    source.replace(target)
    for folder in {target.parent, source.parent}:
        _sync(folder)


def delete_durably(file: Path) -> None:
    file.unlink(missing_ok=True)
    _sync(file.parent)


def make_folder(folder: Path, *, private: bool = False) -> None:
    """Make a folder and any missing parents, unless it is there."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700 if private else 0o777, exist_ok=True)
        _sync(folder.parent)


@contextmanager
def staging_folder(parent: Path) -> Iterator[Path]:
    """A temporary folder, from which `move_durably` can move things into `parent`."""
    with TemporaryDirectory(prefix=_UNFINISHED_PREFIX, dir=parent) as staging:
        yield Path(staging)


@contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """Yields a temporary folder whose files move into `target`, which must be absent or empty."""
    make_folder(target)
    if without_litter(target):
        raise RefusalError(Code.CONFLICT, f"{target} is not empty; name a new folder")
    with staging_folder(target) as staging:
        yield staging
        for made in sorted(staging.iterdir()):
            move_durably(made, target / made.name)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
        # On macOS, fsync leaves the data in the drive's cache.
        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
            fcntl.fcntl(descriptor, full_sync)
    except OSError as error:
        # Some network shares cannot sync a folder, or have no F_FULLFSYNC.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)
