"""What a round's bets and its banker must be."""

from collections.abc import Mapping

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_amount
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.tables.state import TableState, limits_in_words
from dealer_assist.rules.games import Game


def bets_for(
    table: TableState, game: Game, amounts: Mapping[int, int | None]
) -> tuple[ev.Bet, ...]:
    """The bets as they are recorded. With a fixed stake the table sets the amount."""
    fee = 0 if table.in_redeal(game) else table.settings.fee
    bets = []
    for seat, amount in sorted(amounts.items()):
        if game.has_fixed_stake:
            fixed = game.buy_in(table.settings.min_bet, table.carry)
            require(amount in (None, fixed), Code.BAD_AMOUNT, f"seat {seat}: the stake is fixed")
            amount = fixed
        bets.append(ev.Bet(seat, amount or 0, fee, table.players.get(seat, "")))
    return tuple(bets)


def check_bets(
    formats: Formats, table: TableState, game: Game, wagers: ev.Wagers, turn: int | None
) -> None:
    """`turn` is the seat that must hold a player bank, if it is any seat's turn."""
    bets, banker = wagers.bets, wagers.banker
    seats = [bet.seat for bet in bets]
    for seat in seats:
        table.check_seat(seat)
    require(
        bets == bets_for(table, game, {bet.seat: bet.amount for bet in bets}),
        Code.CONFLICT,
        "the round's fees or players are not the table's",
    )
    if table.in_redeal(game):
        _check_redeal(table, seats)
    require(
        game.min_players <= len(seats) <= game.max_players,
        Code.BAD_SEATS,
        f"{game.title} takes {game.min_players} to {game.max_players} bets, not {len(seats)}",
    )
    if not game.has_fixed_stake:
        for bet in bets:
            check_amount(formats, bet.amount, f"the bet at seat {bet.seat}")
    if table.settings.bank != "player":
        require(banker is None, Code.BAD_SEATS, "no player banks at this table")
    elif banker is None:
        raise RefusalError(Code.BAD_SEATS, "a player must hold the bank")
    else:
        _check_banker(table, game, banker, seats)
        message = f"it is seat {turn}'s turn to take the bank or decline it"
        require(turn in (None, banker.seat), Code.BANK_TURN, message)
        check_amount(formats, banker.cover, "the banker's cover")
        check_cover(formats, banker, sum(bet.amount for bet in bets))
    needed, left = len(seats) * game.cards, table.cards_left(game)
    message = f"the shoe has {left} cards and needs {needed}: shuffle first"
    require(needed <= left, Code.SHOE_SHORT, message)


def check_cover(formats: Formats, banker: ev.Banker | None, total: int) -> None:
    if banker and banker.cover < total:
        money = formats.money
        message = f"the banker's {money(banker.cover)} does not cover bets of {money(total)}"
        raise RefusalError(Code.BANK_SHORT, message)


def outside_limits(
    formats: Formats, table: TableState, game: Game, bets: Mapping[int, int]
) -> str | None:
    """The bets that a pit boss must accept, in words."""
    outside: dict[ev.Limits, list[str]] = {}
    for seat, bet in bets.items():
        limits = table.limits(seat)
        if not (game.has_fixed_stake or limits.min_bet <= bet <= limits.max_bet):
            outside.setdefault(limits, []).append(f"{formats.money(bet)} at seat {seat}")
    breaches = (
        f"{', '.join(named)}, outside the limits of {limits_in_words(formats, limits)}"
        for limits, named in outside.items()
    )
    return ", and ".join(breaches) or None


def _check_redeal(table: TableState, seats: list[int]) -> None:
    require(
        len(table.claimants) > 1,
        Code.BAD_SEATS,
        "too few players are left for the re-deal; a pit boss must share out the pot",
    )
    require(
        seats == table.claimants,
        Code.BAD_SEATS,
        f"the re-deal is for seats {', '.join(map(str, table.claimants))}; "
        "nobody may join it, and anyone who has gone must be marked as left",
    )


def _check_banker(table: TableState, game: Game, banker: ev.Banker, betting: list[int]) -> None:
    seat = banker.seat
    table.check_seat(seat)
    is_seated = banker.player == table.players.get(seat, "")
    require(is_seated, Code.CONFLICT, "the banker is not the player in that seat")
    require(seat not in betting, Code.BAD_SEATS, f"seat {seat} holds the bank and cannot bet")
    require(
        table.may_bank(game, seat),
        Code.BANK_TURN,
        f"seat {seat} has held the bank for {game.bank_turn_limit} rounds running",
    )
