"""Settling a round again, and saying how its record differs."""

from collections.abc import Iterator, Sequence

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.checks import require
from dealer_assist.floor.model.correction import Amendment, work_out_correction
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.formats import Formats
from dealer_assist.floor.model.settlement import Terms, hands_of, settle
from dealer_assist.floor.model.table_state import TableState
from dealer_assist.rules.games import BankedGame, Game
from dealer_assist.rules.setting import WEIGHT_SCALE, labels
from dealer_assist.rules.shoe import Sightings


def check_house_way(game: Game) -> None:
    if not isinstance(game, BankedGame):
        return
    whole = len(game.house_way) == len(game.hands) and all(
        weights.keys() == labels(game.top_prial, size).keys()
        and all(0 <= weight <= WEIGHT_SCALE for weight in weights.values())
        for size, weights in zip(game.hands, game.house_way, strict=True)
    )
    message = f"the house way of {game.title} does not weigh every hand from 0 to {WEIGHT_SCALE}"
    require(whole, "bad-rules", message)


def check_settlement(
    formats: Formats, game: Game, terms: Terms, seen: Sightings, settled: ev.RoundSettled
) -> None:
    right = settle(game, terms, hands_of(settled.settlement), seen)
    if right != settled.settlement:
        differences = "; ".join(_differences(formats, settled.settlement, right))
        raise RefusalError("wrong-settlement", f"round {settled.round}: {differences}")


def check_correction(
    formats: Formats,
    table: TableState,
    game: Game,
    settled: Entry[ev.RoundSettled],
    earlier: Sequence[Amendment],
    recorded: ev.RoundCorrected,
) -> None:
    right = work_out_correction(
        table,
        game,
        settled,
        earlier,
        bets={result.seat: result.bet for result in recorded.now.seats},
        hands=hands_of(recorded.now),
        write_off={each.seat for each in recorded.written_off},
        reason=recorded.reason,
    )
    if right == recorded:
        return
    differences = list(_differences(formats, recorded.now, right.now))
    said = (recorded.corrects, recorded.was, recorded.was_written_off)
    if said != (right.corrects, right.was, right.was_written_off):
        differences.append(f"it misstates the round as entry {settled.index} and later left it")
    if (recorded.moved, recorded.written_off) != (right.moved, right.written_off):
        owed = ", ".join(
            f"{formats.signed_money(each.amount)} to seat {each.seat}"
            for each in (*right.moved, *right.written_off)
        )
        differences.append(f"the chips moved or written off should be {owed or 'none'}")
    message = f"the correction of round {recorded.round}: {'; '.join(differences)}"
    raise RefusalError("wrong-correction", message)


def _differences(formats: Formats, recorded: ev.Settlement, right: ev.Settlement) -> Iterator[str]:
    money, signed = formats.money, formats.signed_money
    if recorded.rules != right.rules:
        yield "it names other rules than its bets did"
    if recorded.banker_seat != right.banker_seat:
        yield "it names another banker than its bets did"
    if recorded.bank != right.bank:
        yield f"the bank is set as {recorded.bank}, and should be {right.bank}"
    if [each.seat for each in recorded.seats] != [each.seat for each in right.seats]:
        yield "its seats are not those that bet"
        return
    for said, due in zip(recorded.seats, right.seats, strict=True):
        if said.bet != due.bet:
            yield f"seat {due.seat} bet {money(due.bet)}, not {money(said.bet)}"
        if said.cards != due.cards:
            yield f"seat {due.seat}'s cards should be written {due.cards}"
        if (said.outcome, said.net) != (due.outcome, due.net):
            yield (
                f"seat {due.seat} is recorded as {said.outcome} {signed(said.net)}, "
                f"and the cards give {due.outcome} {signed(due.net)}"
            )
    if recorded.pots != right.pots:
        yield f"it has {_pots(formats, recorded.pots)}"
        yield f"it should have {_pots(formats, right.pots)}"


def _pots(formats: Formats, pots: ev.Pots | None) -> str:
    if pots is None:
        return "no pots"
    brought, left = (
        ", ".join(f"{name} {formats.money(amount)}" for name, amount in sorted(carry.items()))
        for carry in (pots.carry_in, pots.carry_out)
    )
    return f"a stake of {formats.money(pots.stake)}, carry in ({brought}) and carry out ({left})"
