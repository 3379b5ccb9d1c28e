"""Setting a table up. What a dealer does at one needs no command."""

from msgspec.structs import replace

from dealer_assist.catalog import versions_on_file
from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.requests import Command
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case

MAX_COPIES = 50


class ConfigureTable(Command, frozen=True):
    TYPE = "configure-table"
    table: int | None
    """None for a new table."""
    settings: ev.TableSettings


class CopyTable(Command, frozen=True):
    TYPE = "copy-table"
    table: int
    names: tuple[str, ...]


@use_case
def copy_table(work: UnitOfWork, command: CopyTable) -> Entry[ev.TableConfigured]:
    """A new table for each name, all or none. A camera and its marks are not copied."""
    message = f"give 1 to {MAX_COPIES} names, each on a line of its own"
    require(1 <= len(command.names) <= MAX_COPIES, Code.BAD_TEXT, message)
    settings, first = work.table(command.table).settings, len(work.tables()) + 1
    return [
        work.record(ev.TableConfigured(number, replace(settings, name=name)))
        for number, name in enumerate(command.names, first)
    ][-1]


@use_case
def configure_table(work: UnitOfWork, command: ConfigureTable) -> Entry[ev.TableConfigured]:
    """Rules that no table has used yet are first written to the ledger in full."""
    digest = command.settings.rules
    if work.find_game(digest) is None:
        on_file = versions_on_file(work.casino.folder)
        require(digest in on_file, Code.UNKNOWN_GAME, "those rules are not on file; choose again")
        work.record(ev.RulesAdopted(digest, on_file[digest]))
    if command.table is None:
        return work.record(ev.TableConfigured(len(work.tables()) + 1, command.settings))
    was = work.table(command.table).settings
    return work.record(ev.TableConfigured(command.table, command.settings, was))
