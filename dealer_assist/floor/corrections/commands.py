"""Correcting a settled round. A chip adjustment needs no command."""

from msgspec import field

from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.working import correction_to, settle_again, settled_at
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Command
from dealer_assist.floor.rounds.bets import check_cover
from dealer_assist.floor.rounds.card_entry import CardEntry, hands_in
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case


class CorrectRound(Command, frozen=True):
    TYPE = "correct-round"
    HASHED_AT_DEFAULT = ("reason", "bets", "write_off")
    table: int
    round: int
    entry: CardEntry
    """All the round's cards as they really were."""
    reason: str = ""
    bets: dict[int, int] = field(default_factory=dict)
    """Only the bets that were recorded wrongly."""
    write_off: tuple[int, ...] = ()
    """Seats whose difference cannot be paid or collected."""


def preview_correction(repo: Repository, actor: str, command: CorrectRound) -> ev.RoundCorrected:
    """What the correction would record. It has not been through the controls."""
    table = repo.dealers_table(actor, command.table)
    record = settled_at(table.id, command.round, repo.find_round(command.round))
    game, seen = repo.game(record.bets.data.rules), table.sightings_beside(command.round)
    now = settle_again(game, record, command.bets, hands_in(game, command.entry), seen)
    # The dealer is told at once, before a pit boss is called.
    check_cover(repo.formats, record.bets.data.banker, sum(result.bet for result in now.seats))
    return correction_to(record, now, command.write_off, command.reason.strip())


@use_case
def correct_round(work: UnitOfWork, command: CorrectRound) -> Entry[ev.RoundCorrected]:
    return work.record(preview_correction(work, work.request.actor, command))
