"""The settings that the ledger holds."""

from sqlalchemy import func, select

from dealer_assist.floor import events as ev
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.schema import journal
from dealer_assist.floor.settings import Settings

_LAST_CHANGE = select(func.max(journal.c.entry)).where(journal.c.type == ev.SettingsChanged.TYPE)


def recorded_settings(repo: Repository) -> ev.CasinoSettings | None:
    """The latest. The first release recorded none."""
    if index := repo.connection.scalar(_LAST_CHANGE):
        return repo.entry(ev.SettingsChanged, index).data.now
    return repo.entry(ev.CasinoFounded, 0).data.settings


def settings_on_record(repo: Repository) -> Settings:
    """The shipped settings, with whatever the ledger holds in their place."""
    if (recorded := recorded_settings(repo)) is None:
        return Settings()
    unit = 10**repo.formats.digits
    return Settings(
        day_starts_hour=recorded.day_starts_hour,
        chips=tuple(chip / unit for chip in recorded.chips),
        notes=tuple(note / unit for note in recorded.notes),
        variance_threshold=recorded.variance_threshold / unit,
        large_win=recorded.large_win / unit,
        sign_on_own_screens=recorded.sign_on_own_screens,
        sign_with_pins=recorded.sign_with_pins,
    )
