"""When a round may be opened, settled, voided or put right."""

from collections.abc import Mapping, Sequence

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.checks import check_amount, check_note, require
from dealer_assist.floor.model.correction import changes_used_carry
from dealer_assist.floor.model.settlement import holders
from dealer_assist.floor.model.standing import Standing
from dealer_assist.floor.model.table_controls import (
    check_between_rounds,
    check_deck_is_sound,
    check_seat,
)
from dealer_assist.floor.model.table_state import TableState
from dealer_assist.rules.cards import all_cards, parse_setting
from dealer_assist.rules.games import MAX_SEATS, BankedGame, BraggeGame, Game
from dealer_assist.rules.pots import buy_in
from dealer_assist.rules.shoe import holder_name


def check_round_event(
    casino: Standing, table: TableState, game: Game, event: ev.RoundEvent
) -> None:
    match event:
        case ev.BetsLocked():
            _check_bets(casino, table, game, event)
        case ev.RoundSettled():
            locked = open_round(table, event.round)
            _check_held(game, locked, event.replaced)
            if event.late:
                check_note(event.late.note, "a note of the outage form")
                _check_moves(casino, event.late.paid)
                require(
                    {each.seat for each in event.late.paid} == {bet.seat for bet in locked.bets},
                    "bad-seats",
                    "a late entry needs what was really paid for each seat that bet",
                )
        case ev.RoundVoided():
            _check_held(game, open_round(table, event.round), (*event.cards, *event.replaced))
            if event.note or event.cause == "other":
                check_note(event.note, "a reason")
        case ev.RoundCorrected():
            _check_correction(casino, table, event)
        case ev.ChipsAdjusted():
            check_note(event.reason, "a reason")
            _check_moves(casino, event.moved)
            require(any(each.amount for each in event.moved), "bad-amount", "no chips would move")


def open_round(table: TableState, number: int) -> ev.BetsLocked:
    if table.open_round is None or table.open_round.round != number:
        raise RefusalError("round-over", f"round {number} is not open at this table")
    return table.open_round


def bets_for(
    table: TableState, game: Game, amounts: Mapping[int, int | None]
) -> tuple[ev.Bet, ...]:
    """The bets as they are recorded. In Bragge the table, not the player, sets the amount."""
    fee = 0 if table.in_redeal(game) else table.settings.fee
    fixed = (
        buy_in(game, table.settings.min_bet, table.carry) if isinstance(game, BraggeGame) else None
    )
    bets, players = [], table.players
    for seat in sorted(amounts):
        amount = amounts[seat]
        if fixed is not None:
            if amount not in (None, fixed):
                raise RefusalError("bad-amount", f"seat {seat}: the stake is fixed")
            amount = fixed
        bets.append(ev.Bet(seat, amount or 0, fee, players.get(seat, "")))
    return tuple(bets)


def _check_bets(casino: Standing, table: TableState, game: Game, event: ev.BetsLocked) -> None:
    check_between_rounds(table)
    check_deck_is_sound(table)
    seats = [bet.seat for bet in event.bets]
    for seat in seats:
        check_seat(table, seat)
    require(
        (event.round, event.shift, event.rules)
        == (casino.last_round() + 1, table.shift, game.digest)
        and event.bets == bets_for(table, game, {bet.seat: bet.amount for bet in event.bets}),
        "conflict",
        "the round's number, shift, rules or fees are not the table's",
    )
    if table.in_redeal(game):
        _check_redeal(table, seats)
    if not game.min_players <= len(seats) <= game.max_players:
        takes = f"{game.title} takes {game.min_players} to {game.max_players} bets"
        raise RefusalError("bad-seats", f"{takes}, not {len(seats)}")
    if isinstance(game, BankedGame):
        for bet in event.bets:
            check_amount(casino.formats, bet.amount, f"the bet at seat {bet.seat}")
    if table.settings.bank == "player" and isinstance(game, BankedGame):
        _check_banker(casino, table, game, event)
    else:
        require(event.banker is None, "bad-seats", "no player banks at this table")
    needed, left = len(seats) * game.cards, table.cards_left(game)
    if needed > left:
        message = f"the shoe has {left} cards and needs {needed}: shuffle first"
        raise RefusalError("shoe-short", message)


def _check_redeal(table: TableState, seats: list[int]) -> None:
    require(
        len(table.claimants) > 1,
        "bad-seats",
        "too few players are left for the re-deal; a pit boss must share out the pot",
    )
    require(
        seats == table.claimants,
        "bad-seats",
        f"the re-deal is for seats {', '.join(map(str, table.claimants))}; "
        "nobody may join it, and anyone who has gone must be marked as left",
    )


def _check_banker(
    casino: Standing, table: TableState, game: BankedGame, event: ev.BetsLocked
) -> None:
    if (banker := event.banker) is None:
        raise RefusalError("bad-seats", "a player must hold the bank")
    check_seat(table, banker.seat)
    seated = table.players.get(banker.seat, "")
    require(banker.player == seated, "conflict", "the banker is not the player in that seat")
    require(
        all(bet.seat != banker.seat for bet in event.bets),
        "bad-seats",
        f"seat {banker.seat} holds the bank and cannot bet",
    )
    require(
        table.may_bank(game, banker.seat),
        "bank-turn",
        f"seat {banker.seat} has held the bank for {game.bank_rounds_running} rounds running",
    )
    turn = table.bank_turn(game)
    require(
        turn in (None, banker.seat),
        "bank-turn",
        f"it is seat {turn}'s turn to take the bank or decline it",
    )
    check_amount(casino.formats, banker.cover, "the banker's cover")
    check_cover(casino, banker, sum(bet.amount for bet in event.bets))


def check_cover(casino: Standing, banker: ev.Banker, total: int) -> None:
    if banker.cover < total:
        money = casino.formats.money
        message = f"the banker's {money(banker.cover)} does not cover bets of {money(total)}"
        raise RefusalError("bank-short", message)


def _check_correction(casino: Standing, table: TableState, event: ev.RoundCorrected) -> None:
    check_note(event.reason, "a reason")
    require(event.now != event.was or event.moved, "conflict", "the correction changes nothing")
    if not event.now.pots:
        for result in event.now.seats:
            check_amount(casino.formats, result.bet, f"the bet at seat {result.seat}")
    require(
        not changes_used_carry(table, event),
        "carry-used",
        f"the carry from round {event.round} has been used; make a chip adjustment instead",
    )


def _check_held(game: Game, locked: ev.BetsLocked, hands: Sequence[ev.HeldCards]) -> None:
    for held in hands:
        dealt = holders(game, (bet.seat for bet in locked.bets))
        name = holder_name(held.holder)
        require(held.holder in dealt, "bad-seats", f"{name} has no bet in this round")
        count = len(all_cards(parse_setting(held.cards)))
        require(count <= game.cards, "wrong-card-count", f"{name} has {count} cards")


def _check_moves(casino: Standing, moves: Sequence[ev.SeatAmount]) -> None:
    seats = {each.seat for each in moves if 1 <= each.seat <= MAX_SEATS}
    require(len(seats) == len(moves), "bad-seats", f"seats are distinct, from 1 to {MAX_SEATS}")
    for each in moves:
        check_amount(casino.formats, each.amount, f"the amount for seat {each.seat}", None)
