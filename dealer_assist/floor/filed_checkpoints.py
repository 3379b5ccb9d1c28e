"""Which of the checkpoints on file can be believed, and what is wrong with their folders."""

import logging
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from threading import Lock

from dealer_assist.errors import RefusalError
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.events import OriginStarted
from dealer_assist.ledger.checkpoints import Checkpoint, CheckpointFolder
from dealer_assist.ledger.notes import VerifierKey, parse_key

Keys = Mapping[str, VerifierKey]

_log = logging.getLogger(__name__)


def keys_of(origins: Iterable[Entry[OriginStarted]]) -> Keys:
    keys = {}
    for origin in origins:
        with suppress(RefusalError):
            keys[origin.data.origin] = parse_key(origin.data.key)
    return keys


def is_signed_by(keys: Keys, checkpoint: Checkpoint) -> bool:
    return checkpoint.origin in keys and keys[checkpoint.origin].signed(checkpoint.note)


class FiledCheckpoints:
    def __init__(self) -> None:
        self._newest: dict[Path, list[Checkpoint]] = {}
        self._bad_files: dict[Path, dict[Path, str]] = {}
        self._troubles: dict[Hashable, str] = {}
        self._lock = Lock()

    def troubles(self) -> list[str]:
        with self._lock:
            return list(self._troubles.values())

    def add(self, folder: CheckpointFolder, checkpoint: Checkpoint) -> None:
        trouble = None
        try:
            folder.add(checkpoint)
        except OSError as error:
            trouble = (
                f"checkpoints cannot be written to {folder.path}: {error.strerror}; "
                "an admin must see that the folder is there and can be written"
            )
        self._report(("writing", folder.path), trouble)

    def newest(self, folder: CheckpointFolder, keys: Keys) -> list[Checkpoint]:
        """Each origin's newest checkpoint. Where there is a key, its signature is good.

        A folder that goes out of reach is taken to hold what it did, so that no halt ends with it.
        """
        try:
            # Bad files are looked at again, or a later checkpoint would soon hide them.
            bad = {
                file: fault
                for file in self._bad_files.get(folder.path, {})
                if isinstance(fault := _judge(folder, file, keys), str)
            }
            newest = []
            for origin in folder.origins():
                for file in folder.files(origin):
                    if isinstance(found := _judge(folder, file, keys), str):
                        bad[file] = found
                    elif found:
                        newest.append(found)
                        break
            self._newest[folder.path], self._bad_files[folder.path] = newest, bad
            trouble = _about_bad_files(bad)
        except OSError as error:
            trouble = f"the checkpoints in {folder.path} cannot be read: {error.strerror}"
        self._report(("reading", folder.path), trouble)
        return self._newest.get(folder.path, [])

    def report_strangers(self, folders: Mapping[str, CheckpointFolder]) -> None:
        """`folders` holds each origin that the ledger does not have, and where it was found."""
        found = ", ".join(f"{origin} in {folder.path}" for origin, folder in folders.items())
        trouble = (
            f"there are checkpoints of an origin that this ledger does not have ({found}); "
            "if the database was put back to before that key, an admin must run "
            "`dealer-assist record-gap`, and otherwise move that origin's folder away"
        )
        self._report("strangers", trouble if folders else None)

    def _report(self, subject: Hashable, trouble: str | None) -> None:
        with self._lock:
            if trouble is None:
                self._troubles.pop(subject, None)
            elif self._troubles.get(subject) != trouble:
                self._troubles[subject] = trouble
                _log.warning(trouble)


def _judge(folder: CheckpointFolder, file: Path, keys: Keys) -> Checkpoint | str | None:
    """The file's checkpoint, or what is wrong with it, or None if it has gone."""
    try:
        checkpoint = folder.read(file)
    except FileNotFoundError:
        return None
    except PermissionError:
        return "it may not be read"
    except ValueError as error:
        return "it is not UTF-8 text" if isinstance(error, UnicodeError) else str(error)
    if checkpoint.origin in keys and not is_signed_by(keys, checkpoint):
        return "its signature does not hold"
    # An old checkpoint under a later name would hide the newest one.
    return checkpoint if folder.is_in_place(file, checkpoint) else "it belongs under another name"


def _about_bad_files(bad: Mapping[Path, str]) -> str | None:
    if not bad:
        return None
    file, fault = max(bad.items())
    others = f", nor are {len(bad) - 1:,} more there" if len(bad) > 1 else ""
    return (
        f"{file} is not a good checkpoint ({fault}){others}; "
        "an admin must find out who put it there, and move it away"
    )
