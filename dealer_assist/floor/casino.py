"""Opening a casino's data folder, with its database, settings and signer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from threading import Lock

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from dealer_assist.data_folder import DATABASE_FILE, SECRET_FILE, SETTINGS_FILE, URL_FILE
from dealer_assist.errors import Code, RefusalError, refusals_about, require
from dealer_assist.floor.admin.file_changes import FileReading, change_from_file
from dealer_assist.floor.entries import decode_as, timestamp
from dealer_assist.floor.events import CasinoFounded, CasinoSettings, SettingsChanged
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.read_tables import upgrade_read_tables
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.settings import (
    Settings,
    for_the_ledger,
    outside_folder,
    read_settings,
    with_recorded,
)
from dealer_assist.floor.signer import CheckpointSigner
from dealer_assist.ledger.database import Database, first_line
from dealer_assist.ledger.postgres import parse_url
from dealer_assist.ledger.store import body_at, ledger_size
from dealer_assist.saved_files import path_in, read_text

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


class Casino:
    """Its settings follow the ledger's, as of the latest transaction that it has begun."""

    def __init__(
        self,
        folder: Path,
        database: Database,
        profile: CasinoFounded,
        settings: Settings,
        clock: Clock,
    ) -> None:
        self.folder = folder
        self.database = database
        self.profile = profile
        self.clock = clock
        self.formats = Formats(profile)
        self.file_settings = settings
        self.file_reading: FileReading | None = None
        self.unrecorded_change: SettingsChanged | None = None
        """An edit of the file, which is in force here and goes before the next entry."""
        self._settings_entry, self._settings_lock = -1, Lock()
        self._use(for_the_ledger(folder, settings, self.formats))
        self.signer = CheckpointSigner(folder, database, outside_folder(folder, settings))

    def follow_settings(self, repo: Repository) -> None:
        """Call this before the transaction writes, so that it sees only what is committed."""
        index = repo.last_settings_entry()
        # A damaged ledger must still open, and its verification names the entry.
        with self._settings_lock, suppress(ValueError):
            if index is not None and index > self._settings_entry:
                change = self.file_reading and change_from_file(repo, self.file_reading)
                self._use(change.now if change else repo.settings or self.in_force)
                self.unrecorded_change, self._settings_entry = change, index

    def _use(self, settings: CasinoSettings) -> None:
        self.in_force: CasinoSettings = settings
        self.settings = with_recorded(self.file_settings, settings, self.formats.digits)
        self.chips, self.notes = list(settings.chips), list(settings.notes)
        self.variance_threshold, self.large_win = settings.variance_threshold, settings.large_win

    @contextmanager
    def reading(self) -> Iterator[Repository]:
        with self.database.reading() as connection:
            repo = Repository(connection, self.formats)
            self.follow_settings(repo)
            yield repo

    def gaming_day(self, moment: datetime) -> date:
        """Gaming days follow local time, so one is 23 or 25 hours long when the clocks change."""
        wall = moment.astimezone(self.formats.zone).replace(tzinfo=None)
        return (wall - timedelta(hours=self.settings.day_starts_hour)).date()

    def day_start(self, day: date) -> datetime:
        return datetime.combine(day, time(self.settings.day_starts_hour), self.formats.zone)

    def cookie_secret(self) -> bytes:
        return (self.folder / SECRET_FILE).read_bytes()

    def close(self) -> None:
        self.signer.sign_latest()
        self.database.close()


def holds_a_casino(folder: Path) -> bool:
    return (folder / DATABASE_FILE).exists() or path_in(folder, URL_FILE).exists()


def database_of(folder: Path) -> Path | URL:
    """The SQLite file or PostgreSQL URL. Backups copy casino.toml, so the URL is kept apart."""
    if not (folder / URL_FILE).exists():
        return folder / DATABASE_FILE
    if (folder / DATABASE_FILE).exists():
        message = f"{folder} holds both {DATABASE_FILE} and {URL_FILE}, and a casino has one ledger"
        raise RefusalError(
            Code.CONFLICT, f"{message}; to move it, see `dealer-assist import --help`"
        )
    typed = read_text(folder / URL_FILE)
    with refusals_about(str(folder / URL_FILE)):
        # A second line would be taken for part of the database's name.
        require("\n" not in typed.strip(), Code.BAD_FILE, "it must hold the URL alone, on one line")
        return parse_url(typed)


def open_database(folder: Path) -> Database:
    """A data folder's database, with its schema brought up to date."""
    if not holds_a_casino(folder):
        raise RefusalError(
            Code.NO_CASINO,
            f"there is no casino in {folder}; make one with `dealer-assist init`, "
            "or name another folder with --data",
        )
    database = Database(database_of(folder))
    database.migrate()
    return database


def open_casino(folder: Path, clock: Clock = system_clock) -> Casino:
    database = open_database(folder)
    try:
        upgrade_read_tables(database)
        with database.reading() as connection:
            profile = decode_as(CasinoFounded, body_at(connection, 0) or b"").data
            size = ledger_size(connection)
        settings = read_settings(folder, profile.currency_digits)
        casino = Casino(folder, database, profile, settings, clock)
        casino.file_reading = FileReading(casino.in_force, _saved_at(folder / SETTINGS_FILE), size)
        with database.reading() as connection:
            casino.follow_settings(Repository(connection, casino.formats))
        casino.signer.refresh_halt()
    except DBAPIError as error:
        message = f"{database.name} is damaged ({first_line(error)}); run `dealer-assist verify`"
        raise RefusalError(Code.BAD_FILE, message) from None
    except (ValueError, LookupError) as error:
        message = f"{database.name}: entry 0 does not found a casino ({error})"
        raise RefusalError(Code.BAD_FILE, message) from None
    return casino


def _saved_at(file: Path) -> str:
    return timestamp(datetime.fromtimestamp(file.stat().st_mtime, UTC))
