"""Setting tables up, and what happens at one between hands."""

from msgspec import Struct

from dealer_assist.catalog import load_games
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.checks import require
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.standing import known_table
from dealer_assist.floor.model.table_controls import share_out
from dealer_assist.floor.work import Work, use_case


class ConfigureTable(Struct, frozen=True):
    table: int | None
    """None for a new table."""
    settings: ev.TableSettings


class ShareCarry(Struct, frozen=True):
    table: int


TableAction = (
    ev.TableTaken
    | ev.TableHandedOver
    | ev.TableLeft
    | ev.SeatTaken
    | ev.SeatLeft
    | ev.BankDeclined
    | ev.ShoeShuffled
    | ev.DeckChanged
    | ev.CardBurned
)


@use_case
def configure_table(work: Work, command: ConfigureTable) -> Entry[ev.TableConfigured]:
    """Rules that no table has used yet are first written to the ledger in full."""
    digest = command.settings.rules
    if work.game(digest) is None:
        on_file = {game.digest: game for game in load_games(work.casino.folder).values()}
        require(digest in on_file, "unknown-game", "those rules are not on file; choose again")
        work.record(ev.RulesAdopted(digest, on_file[digest]))
    if command.table is None:
        return work.record(ev.TableConfigured(len(work.tables()) + 1, command.settings))
    was = known_table(work, command.table).settings
    return work.record(ev.TableConfigured(command.table, command.settings, was))


@use_case
def share_carry(work: Work, command: ShareCarry) -> Entry[ev.CarryShared]:
    return work.record(share_out(known_table(work, command.table), work.casino.chips[0]))


@use_case
def record_at_table(work: Work, action: TableAction) -> Entry[TableAction]:
    """For a dealer's actions that need no working out: the event is the whole request."""
    return work.record(action)
