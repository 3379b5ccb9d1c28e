"""From a round's bets and cards to its recorded settlement, and what that means in chips."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.table_state import TableState
from dealer_assist.rules.banked import play_against_ranked
from dealer_assist.rules.cards import Setting, all_cards, parse_setting, setting_text
from dealer_assist.rules.games import BankedGame, BraggeGame, Game
from dealer_assist.rules.pots import Division, divide
from dealer_assist.rules.setting import house_setting, in_playing_order, strengths_of
from dealer_assist.rules.shoe import BANK, Sightings, check_round, holder_name


class Terms(NamedTuple):
    """What was fixed before the cards."""

    bets: Mapping[int, int]
    banker_seat: int | None
    stake: int
    carry: Mapping[str, int]


class Hands(NamedTuple):
    settings: Mapping[int, Setting]
    """By holder. Only a seat that surrendered may be missing."""
    surrendered: Collection[int]


def terms_at(table: TableState, locked: ev.BetsLocked) -> Terms:
    bets = {bet.seat: bet.amount for bet in locked.bets}
    banker_seat = locked.banker.seat if locked.banker else None
    return Terms(bets, banker_seat, table.settings.min_bet, table.carry)


def terms_of(settlement: ev.Settlement) -> Terms:
    bets = {result.seat: result.bet for result in settlement.seats}
    pots = settlement.pots or ev.Pots(0, {}, {})
    return Terms(bets, settlement.banker_seat, pots.stake, pots.carry_in)


def hands_of(settlement: ev.Settlement) -> Hands:
    texts, surrendered = {BANK: settlement.bank}, set()
    for result in settlement.seats:
        texts[result.seat] = result.cards
        if result.outcome == "surrender":
            surrendered.add(result.seat)
    settings = {holder: parse_setting(text) for holder, text in texts.items() if text}
    return Hands(settings, surrendered)


def holders(game: Game, seats: Iterable[int]) -> list[int]:
    """Everyone who is dealt cards, in the order of the showdown."""
    return [BANK, *sorted(seats)] if isinstance(game, BankedGame) else sorted(seats)


def settle(game: Game, terms: Terms, hands: Hands, seen: Sightings) -> ev.Settlement:
    """Check the cards against the shoe and settle them. The house always plays the house way."""
    dealt = holders(game, terms.bets)
    for holder in {*hands.settings}.difference(dealt) | {*hands.surrendered} - terms.bets.keys():
        raise RefusalError("bad-seats", f"{holder_name(holder)} has no bet in this round")
    for holder in dealt:
        if holder not in hands.settings and holder not in hands.surrendered:
            raise RefusalError("wrong-card-count", f"{holder_name(holder)} has no cards")
    settings = {holder: hands.settings[holder] for holder in dealt if holder in hands.settings}
    house_banks = isinstance(game, BankedGame) and terms.banker_seat is None
    check_round(game, settings, seen, bank_is_set=not house_banks)
    if isinstance(game, BraggeGame):
        return _settle_bragge(game, terms, hands)
    bank = house_setting(game, all_cards(settings[BANK])) if house_banks else settings[BANK]
    to_beat, results = strengths_of(game, in_playing_order(game, bank)), []
    for seat, bet in sorted(terms.bets.items()):
        cards = setting_text(settings.get(seat, ()))
        if seat in hands.surrendered:
            results.append(ev.SeatResult(seat, bet, cards, "surrender", -bet))
        else:
            showdown = play_against_ranked(game, settings[seat], to_beat)
            results.append(ev.SeatResult(seat, bet, cards, showdown.outcome, showdown.net(bet)))
    return ev.Settlement(game.digest, tuple(results), setting_text(bank), terms.banker_seat)


def division_of(game: BraggeGame, terms: Terms, hands: Hands) -> Division:
    live = {
        seat: None if seat in hands.surrendered else hands.settings[seat]
        for seat in sorted(terms.bets)
    }
    if not any(live.values()):
        raise RefusalError("bad-seats", "every seat has surrendered; one must show its cards")
    return divide(game, terms.stake, terms.carry, live)


def _settle_bragge(game: BraggeGame, terms: Terms, hands: Hands) -> ev.Settlement:
    division = division_of(game, terms, hands)
    leading = {seat for leaders in division.leaders for seat in leaders}
    results = []
    for seat, net in division.nets.items():
        outcome: ev.SeatOutcome = "lose"
        if seat in hands.surrendered:
            outcome = "surrender"
        elif seat in leading:
            outcome = "win" if (seat,) in division.leaders else "draw"
        cards = setting_text(hands.settings.get(seat, ()))
        results.append(ev.SeatResult(seat, terms.bets[seat], cards, outcome, net))
    carry_in = {name: terms.carry.get(name, 0) for name in game.stakes}
    pots = ev.Pots(terms.stake, carry_in, division.carry)
    return ev.Settlement(game.digest, tuple(results), pots=pots)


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


def carry_growth(settlement: ev.Settlement) -> int:
    pots = settlement.pots
    return sum(pots.carry_out.values()) - sum(pots.carry_in.values()) if pots else 0


def tray_change(event: ev.Event) -> int:
    """What an entry puts in the tray, fees aside: whatever neither a seat nor the carry got."""
    match event:
        case ev.RoundSettled():
            return -sum(paid(event).values()) - carry_growth(event.settlement)
        case ev.RoundCorrected():
            growth = carry_growth(event.now) - carry_growth(event.was)
            return -sum(each.amount for each in event.moved) - growth
        case ev.ChipsAdjusted():
            return -sum(each.amount for each in event.moved)
        case ev.CarryShared():
            return event.unclaimed
    return 0
