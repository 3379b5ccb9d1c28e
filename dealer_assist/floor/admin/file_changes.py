"""What an edit of `casino.toml` changes in the settings that the ledger holds."""

from typing import NamedTuple

from msgspec.structs import asdict, replace

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.repository import Repository


class FileReading(NamedTuple):
    settings: ev.CasinoSettings
    saved_at: str
    ledger_size: int
    """Just before the file was read."""


def change_from_file(repo: Repository, reading: FileReading) -> ev.SettingsChanged | None:
    """A value that was edited in the file wins, unless a person changed it after that."""
    last_read, changed_later = repo.entry(ev.CasinoFounded, 0).data.settings, set()
    for entry in repo.entries_of(ev.SettingsChanged):
        event = entry.data
        if entry.actor != SYSTEM:
            if event.was and (entry.time > reading.saved_at or entry.index >= reading.ledger_size):
                changed_later |= _differences(event.was, event.now)
        elif entry.index >= reading.ledger_size:
            # The servers share one file, and this reading of it is no longer the latest.
            return None
        else:
            last_read = event.file or event.now
    if last_read is None or repo.settings is None:
        return ev.SettingsChanged(reading.settings)
    if not (edited := _differences(last_read, reading.settings)):
        return None
    taken = {key: getattr(reading.settings, key) for key in edited - changed_later}
    return ev.SettingsChanged(replace(repo.settings, **taken), repo.settings, reading.settings)


def _differences(was: ev.CasinoSettings, now: ev.CasinoSettings) -> set[str]:
    return {key for key, value in asdict(now).items() if value != getattr(was, key)}
