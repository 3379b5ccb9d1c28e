"""One demo shift from opener to sign-off, with a tray that follows the play."""

from collections.abc import Callable, Sequence

from dealer_assist.demo import cast
from dealer_assist.demo.dealing import Dealing, Pauses
from dealer_assist.demo.stage import Stage
from dealer_assist.floor import events as ev
from dealer_assist.floor.players.commands import ShareCarry, share_carry
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.slips.commands import OrderSlip, order_slip
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.games import Game

_BOSS = cast.BOSS.username
_ROUNDS_BETWEEN_RELIEFS = 40
_MISPAYS = (-12_500, -2500, -1000, -500, 500, 1000)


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
    stage: Stage, table: int, game: Game, rounds: int, count_round: Callable[[], None]
) -> Pauses:
    chance, dealer = stage.chance, stage.idle_dealers.popleft()
    opened = _open_with_float(stage, table, dealer)
    dealing, par = Dealing(stage, table, game, dealer), _float(stage, table)
    yield 120
    tray_before_play, drop = opened.opener.total, 0
    for number in range(1, rounds + 1):
        yield from dealing.play_round()
        count_round()
        state = stage.table(table)
        tray = tray_before_play + state.tally.expected_win - drop
        if stage.happens(one_in=5):
            buy_in = chance.choice((1, 1, 2, 2, 4)) * (
                10_000 if state.settings.bank == "house" else 5000
            )
            drop += min(buy_in, max(tray, 0) // 5000 * 5000)
        if not par * 0.6 < tray < par * 1.4:
            tray_before_play += _restore_float(stage, opened.shift, dealing.dealer, par - tray)
        if number % _ROUNDS_BETWEEN_RELIEFS == 0:
            dealing.relieve()

    if stage.table(table).carry_total:
        stage.do(share_carry, ShareCarry(table), _BOSS)
    state = stage.table(table)
    mispay = chance.choice(_MISPAYS) if state.settings.bank == "house" and stage.happens(4) else 0
    tray = tray_before_play + state.tally.expected_win - drop + mispay
    closer = _counted(max(tray, 0), stage.casino.chips)
    stage.do(record_event, ev.ShiftClosed(table, opened.shift, closer, dealing.dealer), _BOSS)
    stage.idle_dealers.append(dealing.dealer)

    yield chance.uniform(1800, 3000)
    cash = _counted(drop, stage.casino.notes[:-1])
    stage.do(shifts.count_drop, shifts.CountDrop(opened.shift, cash), cast.COUNTER.username)
    yield chance.uniform(300, 900)
    variance = closer.total - tray + mispay
    large = abs(variance) > stage.casino.variance_threshold
    explanation = "Surveillance found a losing hand that was paid" if large else ""
    sign_off = shifts.SignOffShift(opened.shift, state.tally.expected_win + variance, explanation)
    stage.do(shifts.sign_off_shift, sign_off, _BOSS)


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
