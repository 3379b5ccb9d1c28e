"""Everything that a shift's report says."""

from collections import Counter
from itertools import accumulate

from msgspec import Struct

from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.disputes.state import Dispute, disputes_about
from dealer_assist.floor.journal import JournalLine, amendments, shift_journal
from dealer_assist.floor.registry import tray_change
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter, rounds_matching
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.staff.dealer_figures import DealerFigures, dealer_figures
from dealer_assist.rules.games import Game


class ShiftDetails(Struct, frozen=True):
    shift: Shift
    game: Game
    rounds: list[RoundRecord]
    journal: list[JournalLine]
    exception_counts: dict[str, int]
    amendments: list[JournalLine]
    amended_by: int
    """The chips moved in later shifts, and count in those shifts' expected win."""
    running_result: list[int]
    """After each settled round, and whatever else moved the tray. It ends at the expected win."""
    dealers: list[DealerFigures]
    disputes: list[Dispute]
    """About its rounds, whenever they were opened."""

    @property
    def exceptions(self) -> list[JournalLine]:
        return [line for line in self.journal if line.exception]

    @property
    def amended_win(self) -> int:
        return self.shift.tally.expected_win + self.amended_by


def shift_details(casino: Casino, repo: Repository, shift: Shift) -> ShiftDetails:
    in_shift = RoundFilter(shift=shift.number)
    rounds, journal = list(rounds_matching(repo, in_shift)), shift_journal(repo, shift.number)
    journal = sorted(journal + shared_amendments(repo, shift), key=lambda line: line.entry.index)
    # A correction in the round's own shift counts at the round, as if it had been typed rightly.
    settled = {record.number: record.settled for record in rounds if record.settled}
    steps = Counter({record.settled.index: record.fees for record in rounds if record.settled})
    for entry in (
        *settled.values(),
        *(line.entry for line in journal if line.entry.index not in steps),
    ):
        event = entry.data
        corrected = settled.get(event.round) if isinstance(event, ev.RoundCorrected) else None
        if moved := tray_change(event):
            steps[(corrected or entry).index] += moved
    counts = Counter(line.exception for line in journal if line.exception)
    counts["Large win"] = sum(
        result.net >= casino.large_win
        for record in rounds
        if record.settlement
        for result in record.settlement.seats
    )
    later = amendments(repo, shift.number)
    return ShiftDetails(
        shift,
        repo.game(shift.settings.rules),
        rounds,
        journal,
        dict(sorted((+counts).items())),
        later,
        sum(tray_change(line.entry.data) for line in later),
        list(accumulate(step for _, step in sorted(steps.items()))),
        dealer_figures(repo, in_shift),
        disputes_about(repo, {record.number for record in rounds}),
    )


def shared_amendments(repo: Repository, shift: Shift) -> list[JournalLine]:
    """A rollover's count is amended by one entry, which is filed under just one of its shifts."""
    others = filter(None, (shift.continues, shift.continued_by)) if shift.shared_amendments else ()
    lines = (line for other in others for line in shift_journal(repo, other))
    return [line for line in lines if line.entry.index in shift.shared_amendments]
