"""Putting a change of settings in the ledger."""

from msgspec.structs import replace

from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM, Entry
from dealer_assist.floor.requests import Command, Request
from dealer_assist.floor.settings import Settings, for_the_ledger
from dealer_assist.floor.unit_of_work import UnitOfWork, transaction, use_case


class ChangeSettings(Command, frozen=True):
    TYPE = "change-settings"
    values: dict[str, int | tuple[int, ...]]
    """By the fields of `CasinoSettings`. The others stay as they are."""
    reason: str = ""


@use_case
def change_settings(work: UnitOfWork, command: ChangeSettings) -> Entry[ev.SettingsChanged]:
    was = work.casino.in_force
    now = replace(was, **command.values)
    return work.record(ev.SettingsChanged(now, was, reason=command.reason))


def record_settings(casino: Casino) -> None:
    """Record an edit of `casino.toml` now, so that other servers and an export's reader get it."""
    with casino.reading() as repo:
        change = casino.unrecorded_change
        # Where none are on record, every reader assumes the first release's.
        assumed = for_the_ledger(casino.folder, Settings(), repo.formats)
    if change and change.now != (change.was or assumed):
        casino.signer.check_not_halted()
        with transaction(casino, Request(SYSTEM)) as work:
            work.open_ledger()
