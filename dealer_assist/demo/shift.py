"""One demo shift from opener to sign-off, with a tray that follows the play."""

from collections.abc import Callable, Generator, Sequence

from dealer_assist.demo import cast
from dealer_assist.demo.dealing import Dealing, Pauses
from dealer_assist.demo.stage import Stage
from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.commands import PayAtCage, pay_at_cage
from dealer_assist.floor.players.commands import ShareCarry, share_carry
from dealer_assist.floor.rounds.queries import RoundFilter, rounds_matching
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.slips.commands import OrderSlip, order_slip
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.games import Game

_BOSS = cast.BOSS.username
_ROUNDS_BETWEEN_RELIEFS = 40
_MISPAYS = (-12_500, -2500, -1000, -500, 500, 1000)
# The house banks it, and it plays in none of the earlier months, which must be fit to close.
_EVENTFUL_TABLE = 4
_SHORTFALL = 25_000


def begin_shift(
    stage: Stage, table: int, game: Game, rounds: int, count_round: Callable[[], None]
) -> Pauses:
    dealer = stage.idle_dealers.popleft()
    _open_with_float(stage, table, dealer)
    dealing = Dealing(stage, table, game, dealer)
    for _ in range(rounds):
        yield from dealing.play_round()
        count_round()
    dealing.leave()


def _open_with_float(stage: Stage, table: int, dealer: str) -> ev.ShiftOpened:
    opener = stage.table(table).last_closer or _counted(_float(stage, table), stage.casino.chips)
    return stage.do(shifts.open_shift, shifts.OpenShift(table, opener, dealer), _BOSS).data


def play_shift(
    stage: Stage,
    table: int,
    game: Game,
    rounds: int,
    count_round: Callable[[], None],
) -> Pauses:
    """One has a high roller, a rollover, a payment at the cage and a large variance."""
    is_eventful = table == _EVENTFUL_TABLE and stage.table(table).last_closer is None
    chance, dealer = stage.chance, stage.idle_dealers.popleft()
    opened = _open_with_float(stage, table, dealer)
    dealing = Dealing(stage, table, game, dealer)
    yield 120
    rolled_over = None
    if is_eventful and (first_rounds := rounds // 3):
        tray, drop = yield from _play(stage, dealing, opened, first_rounds, count_round)
        _welcome_a_high_roller(stage, opened)
        count = _counted(max(tray - _SHORTFALL, 0), stage.casino.chips)
        rollover = shifts.RollOver(opened.shift, count, dealing.dealer)
        rolled_over, rounds = (opened.shift, drop), rounds - first_rounds
        opened = stage.do(shifts.roll_over, rollover, _BOSS).data
    tray, drop = yield from _play(stage, dealing, opened, rounds, count_round)

    state = stage.table(table)
    if state.carry_total:
        tray += stage.do(share_carry, ShareCarry(table), _BOSS).data.unclaimed
    mispay = chance.choice(_MISPAYS) if state.settings.bank == "house" and stage.happens(4) else 0
    closer = _counted(max(tray + mispay, 0), stage.casino.chips)
    stage.do(record_event, ev.ShiftClosed(table, opened.shift, closer, dealing.dealer), _BOSS)
    stage.idle_dealers.append(dealing.dealer)

    yield chance.uniform(1800, 3000)
    if rolled_over:
        _pay_at_the_cage(stage, rolled_over[0])
        # Its variance is left for the visitor to countersign.
        yield from _count_and_sign_off(stage, *rolled_over)
    if (yield from _count_and_sign_off(stage, opened.shift, drop)):
        yield chance.uniform(300, 900)
        countersign = shifts.ReviewVariance(opened.shift, countersigned=True)
        stage.do(shifts.review_variance, countersign, cast.MANAGER.username)


def _play(
    stage: Stage,
    dealing: Dealing,
    opened: ev.ShiftOpened,
    rounds: int,
    count_round: Callable[[], None],
) -> Generator[float, None, tuple[int, int]]:
    """Returns what the tray and the drop box then hold."""
    tray_before_play, drop, par = opened.opener.total, 0, _float(stage, opened.table)
    for number in range(1, rounds + 1):
        yield from dealing.play_round()
        count_round()
        state = stage.table(opened.table)
        tray = tray_before_play + state.tally.expected_win - drop
        if stage.happens(one_in=5):
            buy_in = stage.chance.choice((1, 1, 2, 2, 4)) * (
                10_000 if state.settings.bank == "house" else 5000
            )
            drop += min(buy_in, max(tray, 0) // 5000 * 5000)
        if not par * 0.6 < tray < par * 1.4:
            tray_before_play += _restore_float(stage, opened.shift, dealing.dealer, par - tray)
        if number % _ROUNDS_BETWEEN_RELIEFS == 0:
            dealing.relieve()
    return tray_before_play + stage.table(opened.table).tally.expected_win - drop, drop


def _welcome_a_high_roller(stage: Stage, opened: ev.ShiftOpened) -> None:
    table = stage.table(opened.table)
    limits = ev.Limits(table.settings.min_bet, 4 * table.settings.max_bet)
    change = shifts.ChangeLimits(opened.shift, limits, min(table.players))
    stage.do(shifts.change_limits, change, _BOSS)


def _pay_at_the_cage(stage: Stage, shift: int) -> None:
    with stage.casino.reading() as repo:
        records = list(rounds_matching(repo, RoundFilter(shift=shift)))
    wins = [
        (record.number, result.seat)
        for record in records
        if record.settlement
        for result in record.settlement.seats
        if result.outcome == "win"
    ]
    for round_, seat in wins[-1:]:
        reason = "Surveillance saw that this win was paid a chip short"
        stage.do(pay_at_cage, PayAtCage(round_, seat, 500, reason), cast.CASHIER.username)


def _count_and_sign_off(stage: Stage, number: int, drop: int) -> Generator[float, None, bool]:
    """Returns whether a manager must countersign."""
    cash = _counted(drop, stage.casino.notes[:-1])
    if stage.happens(one_in=8):
        miscount = ev.Count(cash.stacks, cash.loose + 500)
        stage.do(shifts.count_drop, shifts.CountDrop(number, miscount), cast.COUNTERS[-1])
    for clerk in cast.COUNTERS:
        stage.do(shifts.count_drop, shifts.CountDrop(number, cash), clerk)
    yield stage.chance.uniform(300, 900)
    with stage.casino.reading() as repo:
        shift = repo.shift(number)
    is_large = abs(shift.variance or 0) > stage.casino.variance_threshold
    explanation = "Surveillance found a losing hand that was paid" if is_large else ""
    sign_off = shifts.SignOffShift(number, shift.counted_win or 0, explanation)
    return stage.do(shifts.sign_off_shift, sign_off, _BOSS).data.to_countersign


def _float(stage: Stage, table: int) -> int:
    settings = stage.table(table).settings
    return 20 * settings.max_bet if settings.bank == "house" else 500_000


def _restore_float(stage: Stage, shift: int, dealer: str, short: int) -> int:
    """Fill or credit the tray in round hundreds. Returns what the tray gained."""
    chips = _counted(abs(short) // 10_000 * 10_000, stage.casino.chips)
    order = OrderSlip(shift, "fill" if short > 0 else "credit", chips)
    slip = stage.do(order_slip, order, _BOSS).data.slip
    for signatory in (cast.CASHIER.username, dealer):
        stage.do(record_event, ev.SlipSigned(shift, slip), signatory)
    return chips.total if short > 0 else -chips.total


def _counted(amount: int, denominations: Sequence[int]) -> ev.Count:
    """Split an amount over the denominations, with some of each as in a real tray."""
    stacks = []
    for value in reversed(denominations):
        count = (amount if value == denominations[0] else amount * 2 // 3) // value
        amount -= count * value
        stacks.append(ev.Stack(value, count))
    return ev.Count(tuple(stack for stack in stacks if stack.count), amount)
