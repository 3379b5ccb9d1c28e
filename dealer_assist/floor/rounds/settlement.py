"""From a round's bets and cards to its recorded settlement, and what that means in chips."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.cards import all_cards, parse_setting, setting_text
from dealer_assist.rules.games import BANK, Carry, Game, Hands, Terms
from dealer_assist.rules.rounds import settle
from dealer_assist.rules.shoe import Sightings


def terms_at(table: TableState, locked: ev.BetsLocked) -> Terms:
    bets = {bet.seat: bet.amount for bet in locked.bets}
    banker_seat = locked.banker.seat if locked.banker else None
    return Terms(bets, banker_seat, table.settings.min_bet, table.carry)


def terms_of(settlement: ev.Settlement) -> Terms:
    bets = {result.seat: result.bet for result in settlement.seats}
    pots = settlement.pots or ev.Pots(0, {}, {})
    return Terms(bets, settlement.banker_seat, pots.stake, pots.carry_in, settlement.bank_as_set)


def hands_of(settlement: ev.Settlement) -> Hands:
    texts = {BANK: settlement.bank} | {result.seat: result.cards for result in settlement.seats}
    return Hands(
        {holder: parse_setting(text) for holder, text in texts.items() if text},
        {result.seat for result in settlement.seats if result.outcome == "surrender"},
    )


def settlement_of(game: Game, terms: Terms, hands: Hands, seen: Sightings) -> ev.Settlement:
    showdown = settle(game, terms, hands, seen)
    results = tuple(
        ev.SeatResult(
            seat, terms.bets[seat], setting_text(hands.settings.get(seat, ())), outcome, net
        )
        for seat, (outcome, net, _) in showdown.seats.items()
    )
    bank = setting_text(showdown.bank) if showdown.bank else None
    carry_in = {name: terms.carry.get(name, 0) for name in game.stakes}
    pots = ev.Pots(terms.stake, carry_in, showdown.carry) if showdown.pots else None
    as_set = terms.bank_as_set and game.has_bank and terms.banker_seat is None
    return ev.Settlement(game.digest, results, bank, terms.banker_seat, pots, as_set)


def with_house_hand_of(
    game: Game, settlement: ev.Settlement, other: ev.Settlement
) -> ev.Settlement:
    """The settlement with the house's cards written as in the other, if both play alike.

    The house way fixes how strong each of the house's hands is, and not the order of its cards.
    """
    rules = game.setting_rules
    if not (rules and settlement.bank and other.bank) or settlement.banker_seat is not None:
        return settlement
    if settlement.bank_as_set:
        return settlement
    own, others = parse_setting(settlement.bank), parse_setting(other.bank)
    alike = (
        other.bank == setting_text(others)
        and sorted(all_cards(own)) == sorted(all_cards(others))
        and tuple(map(len, others)) == game.layout
        and rules.strengths_of(own) == rules.strengths_of(others)
    )
    return replace(settlement, bank=other.bank) if alike else settlement


def check_settlement(
    formats: Formats, game: Game, terms: Terms, seen: Sightings, settled: ev.RoundSettled
) -> None:
    """Settle the round again, and refuse a record that differs."""
    recorded = settled.settlement
    terms = terms._replace(bank_as_set=recorded.bank_as_set and settled.late is not None)
    right = with_house_hand_of(game, settlement_of(game, terms, hands_of(recorded), seen), recorded)
    if right != recorded:
        message = f"round {settled.round}: {'; '.join(differences(formats, recorded, right))}"
        raise RefusalError(Code.WRONG_SETTLEMENT, message)


def differences(formats: Formats, recorded: ev.Settlement, right: ev.Settlement) -> Iterator[str]:
    money, signed = formats.money, formats.signed_money
    if recorded.rules != right.rules:
        yield "it names other rules than its bets did"
    if recorded.banker_seat != right.banker_seat:
        yield "it names another banker than its bets did"
    if recorded.bank_as_set != right.bank_as_set:
        yield "only a late entry, and its corrections, keep the house's cards as they were set"
    if recorded.bank != right.bank:
        yield f"the bank is set as {recorded.bank}, and should be {right.bank}"
    if [each.seat for each in recorded.seats] != [each.seat for each in right.seats]:
        yield "its seats are not those that bet"
        return
    for said, owed in zip(recorded.seats, right.seats, strict=True):
        if said.bet != owed.bet:
            yield f"seat {owed.seat} bet {money(owed.bet)}, not {money(said.bet)}"
        if said.cards != owed.cards:
            yield f"seat {owed.seat}'s cards should be written {owed.cards}"
        if (said.outcome, said.net) != (owed.outcome, owed.net):
            yield (
                f"seat {owed.seat} is recorded as {said.outcome} {signed(said.net)}, "
                f"and the cards give {owed.outcome} {signed(owed.net)}"
            )
    if recorded.pots != right.pots:
        yield f"it has {_pots_in_words(formats, recorded.pots)}"
        yield f"it should have {_pots_in_words(formats, right.pots)}"


def _pots_in_words(formats: Formats, pots: ev.Pots | None) -> str:
    if pots is None:
        return "no pots"
    brought, left = carry_in_words(formats, pots.carry_in), carry_in_words(formats, pots.carry_out)
    return f"a stake of {formats.money(pots.stake)}, carry in ({brought}) and carry out ({left})"


def due(settlement: ev.Settlement) -> dict[int, int]:
    """What the rules give each seat, a player banker's included."""
    return _with_banker(settlement, {result.seat: result.net for result in settlement.seats})


def paid(settled: ev.RoundSettled) -> dict[int, int]:
    """What each seat really got. Only in a late entry can that differ from what was due."""
    if settled.late is None:
        return due(settled.settlement)
    return _with_banker(settled.settlement, {each.seat: each.amount for each in settled.late.paid})


def _with_banker(settlement: ev.Settlement, nets: dict[int, int]) -> dict[int, int]:
    if settlement.banker_seat is None:
        return nets
    return nets | {settlement.banker_seat: -sum(nets.values())}


def passed_on(settlement: ev.Settlement, rollover: ev.Rollover | None) -> dict[str, int]:
    """The carry that really went on from the round."""
    if rollover:
        return rollover.passed_on
    return settlement.pots.carry_out if settlement.pots else {}


def carry_growth(settlement: ev.Settlement, rollover: ev.Rollover | None) -> int:
    brought_in = settlement.pots.carry_in if settlement.pots else {}
    return sum(passed_on(settlement, rollover).values()) - sum(brought_in.values())


def carry_in_words(formats: Formats, carry: Carry) -> str:
    return ", ".join(f"{name} {formats.money(amount)}" for name, amount in sorted(carry.items()))


def tray_note(formats: Formats, change: int) -> str:
    """For an approver. Even where players play each other, the tray takes up any difference."""
    verb = "gains" if change > 0 else "pays"
    return f" (the tray {verb} {formats.money(abs(change))})" if change else ""


def moves_in_words(formats: Formats, moves: Iterable[ev.SeatAmount]) -> str:
    words = [
        f"paid {formats.money(move.amount)} to seat {move.seat}"
        if move.amount > 0
        else f"taken {formats.money(-move.amount)} from seat {move.seat}"
        for move in moves
        if move.amount
    ]
    return ", ".join(words) or "no chips moved"
