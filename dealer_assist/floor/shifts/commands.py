"""A shift's opening, limits, rollover, drop, sign-off and amendments. Closing needs no command.

Where a command names a second signatory, the caller has checked that person's password.
"""

from datetime import date

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.formats import ZONE_RULES
from dealer_assist.floor.requests import Command
from dealer_assist.floor.shifts.amending import compared_with
from dealer_assist.floor.shifts.drop import blind_count, confirms_the_record
from dealer_assist.floor.shifts.sign_off import needs_manager
from dealer_assist.floor.shifts.state import SLIP_KINDS, Shift
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case


class OpenShift(Command, frozen=True):
    TYPE = "open-shift"
    HASHED_AT_DEFAULT = ("note",)
    table: int
    opener: ev.Count
    dealer: str
    note: str = ""
    absent: str = ""


class ChangeLimits(Command, frozen=True):
    TYPE = "change-limits"
    shift: int
    now: ev.Limits
    seat: int | None = None


class RollOver(Command, frozen=True):
    TYPE = "roll-over"
    shift: int
    count: ev.Count
    dealer: str
    absent: str = ""


class CountDrop(Command, frozen=True):
    TYPE = "count-drop"
    HASHED_AT_DEFAULT = ("reason",)
    shift: int
    cash: ev.Count
    reason: str = ""
    absent: str = ""


class SignOffShift(Command, frozen=True):
    TYPE = "sign-off-shift"
    HASHED_AT_DEFAULT = ("explanation",)
    shift: int
    counted_win: int
    """As the pit boss saw it, so that a recount in the meantime is not signed unseen."""
    explanation: str = ""


class ReviewVariance(Command, frozen=True):
    TYPE = "review-variance"
    shift: int
    countersigned: bool
    note: str = ""


class AmendCount(Command, frozen=True):
    TYPE = "amend-count"
    shift: int
    figure: ev.Figure
    now: ev.Count
    reason: str
    slip: int | None = None
    """None for a fill or a credit that was never written, which gets the next number."""
    cage: str | None = None
    dealer: str | None = None
    absent: str = ""


class AmendExplanation(Command, frozen=True):
    TYPE = "amend-explanation"
    shift: int
    now: str
    reason: str


class AmendGamingDay(Command, frozen=True):
    TYPE = "amend-gaming-day"
    shift: int
    now: date
    reason: str


@use_case
def open_shift(work: UnitOfWork, command: OpenShift) -> Entry[ev.ShiftOpened]:
    return work.record(_opening(work, command))


@use_case
def change_limits(work: UnitOfWork, command: ChangeLimits) -> Entry[ev.LimitsChanged]:
    table, seat = work.table(work.shift(command.shift).table_id), command.seat
    require(table.shift == command.shift, Code.CONFLICT, f"shift {command.shift} is closed")
    player = table.players.get(seat or 0, "")
    return work.record(ev.LimitsChanged(table.id, table.limits(seat), command.now, seat, player))


@use_case
def roll_over(work: UnitOfWork, command: RollOver) -> Entry[ev.ShiftOpened]:
    table, count, dealer = work.shift(command.shift).table_id, command.count, command.dealer
    work.record(ev.ShiftClosed(table, command.shift, count, dealer, command.absent, True))
    return work.record(_opening(work, OpenShift(table, count, dealer), continues=command.shift))


def _opening(work: UnitOfWork, command: OpenShift, continues: int | None = None) -> ev.ShiftOpened:
    last_closer = work.table(command.table).last_closer
    return ev.ShiftOpened(
        command.table,
        work.counters.last_shift + 1,
        work.casino.gaming_day(work.now).isoformat(),
        command.opener,
        command.dealer,
        last_closer.total if last_closer else None,
        command.note,
        command.absent,
        ZONE_RULES,
        continues,
    )


@use_case
def count_drop(work: UnitOfWork, command: CountDrop) -> Entry[ev.DropCounted | ev.DropCountEntered]:
    shift, cash = work.shift(command.shift), command.cash
    if _waits_for_another_clerk(work, shift, cash, command.absent):
        return work.record(blind_count(shift, work.request.actor, cash, command.reason))
    was = shift.drop.count.total if shift.drop else None
    second = _second_counter(work, shift, cash)
    return work.record(
        ev.DropCounted(shift.number, cash, was, command.reason, command.absent, second)
    )


def _waits_for_another_clerk(work: UnitOfWork, shift: Shift, cash: ev.Count, absent: str) -> bool:
    if absent or not work.casino.in_force.two_clerks_count_the_drop:
        return False
    return confirms_the_record(shift, cash) or not _second_counter(work, shift, cash)


def _second_counter(work: UnitOfWork, shift: Shift, cash: ev.Count) -> str | None:
    takes_two = work.casino.in_force.two_clerks_count_the_drop
    return shift.agreeing_clerk(work.request.actor, cash) if takes_two else None


@use_case
def sign_off_shift(work: UnitOfWork, command: SignOffShift) -> Entry[ev.ShiftSignedOff]:
    shift, threshold = work.shift(command.shift), work.casino.variance_threshold
    return work.record(
        ev.ShiftSignedOff(
            shift.number,
            command.counted_win,
            shift.tally.expected_win,
            threshold,
            command.explanation,
            needs_manager(work.casino.in_force, shift, threshold),
        )
    )


@use_case
def review_variance(work: UnitOfWork, command: ReviewVariance) -> Entry[ev.VarianceReviewed]:
    shift = work.shift(command.shift)
    explained = shift.variance or 0, shift.sign_off.explanation if shift.sign_off else ""
    return work.record(
        ev.VarianceReviewed(shift.number, *explained, command.countersigned, command.note)
    )


@use_case
def amend_count(
    work: UnitOfWork, command: AmendCount
) -> Entry[ev.CountAmended | ev.DropCountEntered]:
    shift, figure, slip = work.shift(command.shift), command.figure, command.slip
    is_drop = figure == "drop" and shift.drop is not None
    if is_drop and _waits_for_another_clerk(work, shift, command.now, command.absent):
        return work.record(blind_count(shift, work.request.actor, command.now, command.reason))
    if figure in SLIP_KINDS and slip is None:
        slip = work.counters.last_slip + 1
    return work.record(
        ev.CountAmended(
            shift.number,
            figure,
            shift.count_of(figure, slip),
            command.now,
            command.reason,
            slip,
            compared_with(work, shift, figure),
            command.cage,
            command.dealer,
            command.absent,
            shift.shares_with(figure),
            _second_counter(work, shift, command.now) if is_drop else None,
        )
    )


@use_case
def amend_explanation(work: UnitOfWork, command: AmendExplanation) -> Entry[ev.ExplanationAmended]:
    signed = work.shift(command.shift).sign_off
    was = signed.explanation if signed else ""
    return work.record(ev.ExplanationAmended(command.shift, was, command.now, command.reason))


@use_case
def amend_gaming_day(work: UnitOfWork, command: AmendGamingDay) -> Entry[ev.GamingDayAmended]:
    was, today = work.shift(command.shift).gaming_day, work.casino.gaming_day(work.now)
    message = f"{command.now} has not yet come: by the server's clock the gaming day is {today}"
    require(command.now <= today, Code.BAD_DATE, message)
    return work.record(ev.GamingDayAmended(command.shift, was, str(command.now), command.reason))
