"""The floor as it is now, and what on it needs a pit boss."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from statistics import fmean
from typing import Literal

from msgspec import Struct
from sqlalchemy import Row, bindparam, select

from dealer_assist.floor.cameras.marks import needs_marking_again
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.disputes.state import all_disputes
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.schema import hands, rounds
from dealer_assist.floor.shifts.queries import unfinished_shifts
from dealer_assist.floor.shifts.state import Shift
from dealer_assist.floor.staff.dealer_figures import rounds_an_hour
from dealer_assist.floor.state import Person
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.games import Game

RECENT_ROUNDS = 20

_RECENT = (
    select(rounds.c.number, rounds.c.status, rounds.c.opened_at, rounds.c.took_ms)
    .where(rounds.c.shift == bindparam("shift"))
    .order_by(rounds.c.number.desc())
    .limit(RECENT_ROUNDS)
)


class Attention(Struct, frozen=True):
    table: str
    message: str
    about: Literal["round", "shift", "slip", "signature", "dispute"]
    number: int
    urgent: bool = False


class LiveTable(Struct, frozen=True):
    state: TableState
    game: Game
    dealer: Person | None
    rounds_an_hour: float | None
    needs_attention: bool
    needs_marking_again: bool


class LiveFloor(Struct, frozen=True):
    tables: list[LiveTable]
    attention: list[Attention]


def live_floor(casino: Casino, repo: Repository) -> LiveFloor:
    unfinished = unfinished_shifts(repo)
    open_shifts = {shift.table_id: shift for shift in unfinished if not shift.closed}
    tables, attention = [], []
    for state in repo.tables():
        game, calls, paces = repo.game(state.settings.rules), [], []
        if shift := open_shifts.get(state.id):
            recent = repo.connection.execute(_RECENT, {"shift": shift.number}).all()
            paces = [row.took_ms for row in recent if row.took_ms is not None]
            calls = [*_in_play(casino, repo, shift, recent), *_in_shift(casino, state, game, shift)]
        pace = rounds_an_hour(fmean(paces) if paces else None)
        dealer = repo.find_person(state.dealer) if state.dealer else None
        is_unmarked = needs_marking_again(state, game)
        tables.append(LiveTable(state, game, dealer, pace, bool(calls) or is_unmarked, is_unmarked))
        attention += calls
    for shift in unfinished:
        attention += _before_it_is_finished(casino, shift)
    attention += _open_disputes(repo)
    return LiveFloor(tables, sorted(attention, key=lambda call: not call.urgent))


def _open_disputes(repo: Repository) -> Iterator[Attention]:
    for dispute in all_disputes(repo):
        if not dispute.decision:
            table = repo.table(repo.round(dispute.round).bets.data.table)
            claimed = repo.formats.money(dispute.claim.amount)
            message = f"dispute {dispute.number} about round {dispute.round} is open, for {claimed}"
            yield Attention(table.settings.name, message, "dispute", dispute.number)


def _in_play(
    casino: Casino, repo: Repository, shift: Shift, recent: Sequence[Row[int, str, str, int | None]]
) -> Iterator[Attention]:
    name, settings = shift.settings.name, casino.settings
    if recent and recent[0].status == "open":
        opened = datetime.fromisoformat(recent[0].opened_at)
        if (
            minutes := (casino.clock() - opened) // timedelta(minutes=1)
        ) >= settings.round_open_minutes:
            message = f"round {recent[0].number} has been open for {minutes} minutes"
            yield Attention(name, message, "round", recent[0].number, urgent=True)
    if (voids := sum(row.status == "voided" for row in recent)) >= settings.void_run:
        message = f"{voids} of the last {len(recent)} rounds were voided"
        yield Attention(name, message, "shift", shift.number, urgent=True)
    large_wins = select(hands.c.round, hands.c.seat, hands.c.net).where(
        hands.c.round.in_([row.number for row in recent]), hands.c.net >= casino.large_win
    )
    for round_, seat, net in repo.connection.execute(large_wins.order_by(hands.c.round.desc())):
        message = f"large win: seat {seat} won {casino.formats.money(net)} in round {round_}"
        yield Attention(name, message, "round", round_)


def _in_shift(casino: Casino, state: TableState, game: Game, shift: Shift) -> Iterator[Attention]:
    name = shift.settings.name
    if shift.gaming_day < casino.gaming_day(casino.clock()).isoformat():
        day = casino.formats.day(shift.gaming_day)
        message = f"the gaming day of {day} is over: close the shift, or roll it over"
        yield Attention(name, message, "shift", shift.number, urgent=True)
    if state.in_redeal(game) and len(state.claimants) < game.min_players:
        message = "too few players are left for the re-deal: share out the pot"
        yield Attention(name, message, "shift", shift.number, urgent=True)
    for slip in shift.slips:
        if slip.status == "unsigned":
            yield Attention(
                name, f"{slip.kind} {slip.number} awaits a signature", "slip", slip.number
            )


def _before_it_is_finished(casino: Casino, shift: Shift) -> Iterator[Attention]:
    name, number, signed_money = shift.settings.name, shift.number, casino.formats.signed_money
    for absence in shift.owed:
        message = f"{absence.signer} has yet to sign {absence.matter} in shift {number}"
        yield Attention(name, message, "signature", absence.recorded.entry)
    if shift.stage == "awaiting manager":
        message = f"a manager has yet to countersign shift {number}"
        if shift.review:
            message = f"a manager sent back the explanation of shift {number}"
        variance = f", with a variance of {signed_money(shift.variance or 0)}"
        yield Attention(name, message + variance, "shift", number, urgent=True)
    if len(shift.blind_counts) > 1:
        message = f"the clerks' counts of the drop of shift {number} differ"
        yield Attention(name, message, "shift", number)
    if shift.sign_off:
        return
    if shift.has_unnoted_difference:
        message = (
            f"since an amendment, the opener of shift {number} differs from the last closer by "
            f"{signed_money(shift.opener_difference)}"
        )
        yield Attention(name, message, "shift", number, urgent=True)
    if shift.closed:
        reopened = any(version.sign_off for version in shift.earlier_versions.values())
        message = f"shift {number} {'was amended and ' if reopened else ''}is {shift.stage}"
        if shift.variance:
            message += f", with a variance of {signed_money(shift.variance)}"
        large = abs(shift.variance or 0) > casino.variance_threshold
        yield Attention(name, message, "shift", number, urgent=large or reopened)
