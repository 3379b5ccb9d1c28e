"""Making sure that an export's reader gets the settings that the casino uses."""

from dealer_assist.floor.admin.queries import settings_on_record
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.requests import Request
from dealer_assist.floor.unit_of_work import transaction


def record_settings(casino: Casino) -> None:
    """Record a change now, without waiting for the next entry. Otherwise nothing is written."""
    with casino.reading() as repo:
        try:
            settings = settings_on_record(repo)
        # A damaged ledger is the one most worth exporting.
        except ValueError:
            return
    as_read = Casino(casino.folder, casino.database, casino.profile, settings, casino.clock)
    if as_read.figure_settings != casino.figure_settings:
        casino.signer.check_not_halted()
        with transaction(casino, Request(SYSTEM)) as work:
            work.open_ledger()
