"""When shifts, dealers, players and the shoe may change."""

import re

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.checks import check_amount, require
from dealer_assist.floor.model.standing import Standing, check_role
from dealer_assist.floor.model.table_state import TableState
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.rules.games import BankedGame, BraggeGame, Game
from dealer_assist.rules.pots import equal_share
from dealer_assist.rules.shoe import copies_of, places_seen


def check_table_event(
    casino: Standing, table: TableState, game: Game, actor: str, event: ev.TableEvent
) -> None:
    match event:
        case ev.ShiftOpened():
            require(table.shift is None, "conflict", f"{table.settings.name} is already open")
            require(event.shift == casino.last_shift() + 1, "conflict", "shifts have no gaps")
        case ev.ShiftClosed():
            require(event.shift == table.shift, "conflict", f"shift {event.shift} is not open")
            check_between_rounds(table)
        case ev.TableTaken():
            _check_free_to_deal(casino, actor)
        case ev.TableHandedOver():
            _check_free_to_deal(casino, event.to)
        case ev.SeatTaken():
            check_seat(table, event.seat)
            require(
                re.fullmatch(r"[A-Za-z0-9._-]{0,32}", event.player),
                "bad-text",
                "a player reference is a card or account number, not a name: "
                "up to 32 letters, digits, dots, hyphens or underscores",
            )
            _check_not_playing(table, event.seat)
            _check_claim_stays(table, event)
        case ev.SeatLeft():
            require(event.seat in table.players, "conflict", f"seat {event.seat} is empty")
            _check_not_playing(table, event.seat)
        case ev.BankDeclined():
            check_between_rounds(table)
            turn = table.bank_turn(game) if isinstance(game, BankedGame) else None
            require(turn == event.seat, "conflict", f"seat {event.seat} is not offered the bank")
        case ev.ShoeShuffled():
            require(isinstance(game, BraggeGame), "conflict", "this deck is shuffled every round")
            check_deck_is_sound(table)
        case ev.DeckChanged():
            check_between_rounds(table)
        case ev.CardBurned():
            _check_burn(table, game, event.card)
        case ev.CarryShared():
            check_between_rounds(table)
            require(table.carry_total, "conflict", "nothing has rolled over")
            check_amount(casino.formats, event.chip, "the smallest chip")
            require(event == share_out(table, event.chip), "conflict", "the shares are wrong")


def share_out(table: TableState, chip: int) -> ev.CarryShared:
    seats = tuple(table.claimants)
    share = equal_share(table.carry_total, len(seats), chip)
    return ev.CarryShared(table.id, seats, chip, share, table.carry_total - share * len(seats))


def check_seat(table: TableState, seat: int) -> None:
    seats = table.settings.seats
    if not 1 <= seat <= seats:
        raise RefusalError("bad-seats", f"there is no seat {seat}; the table has {seats}")


def check_between_rounds(table: TableState) -> None:
    if table.open_round:
        message = f"round {table.open_round.round} is still open; settle or void it first"
        raise RefusalError("round-open", message)


def check_deck_is_sound(table: TableState) -> None:
    require(
        not table.shoe.condemned, "deck-change-needed", "the cards were faulty: change the deck"
    )


def _check_free_to_deal(casino: Standing, username: str) -> None:
    person = check_role(casino, username, ev.Role.DEALER)
    for other in casino.tables():
        require(
            other.dealer != username,
            "conflict",
            f"{person.name} is already dealing at {other.settings.name}",
        )


def _check_not_playing(table: TableState, seat: int) -> None:
    if (locked := table.open_round) is not None:
        playing = [each.seat for each in (*locked.bets, locked.banker) if each]
        require(seat not in playing, "round-open", f"seat {seat} is playing round {locked.round}")


def _check_claim_stays(table: TableState, event: ev.SeatTaken) -> None:
    """Naming an unnamed player is harmless. A newcomer must not inherit a share of the carry."""
    if table.carry_total and event.seat in table.claimants:
        seated = table.players[event.seat]
        require(
            seated.upper() in ("", event.player.upper()),
            "conflict",
            f"player {seated} in seat {event.seat} has a claim on the carry; mark them as left",
        )


def _check_burn(table: TableState, game: Game, text: str | None) -> None:
    require(
        table.open_round or isinstance(game, BraggeGame),
        "conflict",
        "this deck is shuffled every round, so lock the bets before a burn",
    )
    needed = 0
    if table.open_round:
        needed = (len(table.open_round.bets) + isinstance(game, BankedGame)) * game.cards
    require(table.cards_left(game) > needed, "shoe-short", "there is no card to spare for a burn")
    if text is not None:
        require(text in CARD_TEXT, "unknown-card", "that is not a card")
        card = CARD_TEXT.index(text)
        copies, seen = copies_of(game, card), places_seen(table.sightings(), card)
        require(copies, "unknown-card", f"{game.title} has no jokers")
        require(
            len(seen) < copies, "duplicate-card", f"{text} was already seen at {', '.join(seen)}"
        )
