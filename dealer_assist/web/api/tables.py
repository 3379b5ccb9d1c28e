"""The table between hands: its players, its shoe, and who is at its terminal."""

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.events import Role
from dealer_assist.floor.players.references import read_reference
from dealer_assist.floor.state import Person
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.cards import cards_text, parse_cards
from dealer_assist.web.access import (
    allow,
    casino,
    check_password,
    end_sign_in,
    me,
    public,
    start_sign_in,
)
from dealer_assist.web.api import bodies
from dealer_assist.web.api.recording import Recorded, record, request_for
from dealer_assist.web.api.routing import route
from dealer_assist.web.api.table_view import TableView, table_view


@route("GET", "/tables/<int:table_id>")
@allow(Role.DEALER)
def show_table(table_id: int) -> TableView:
    with casino().reading() as repo:
        return table_view(repo, repo.dealers_table(me().username, table_id))


@route("POST", "/tables/<int:table_id>/arrival")
@allow(Role.DEALER)
def seat_player(table_id: int, body: bodies.Arrival) -> Recorded:
    event = ev.SeatTaken(table_id, body.seat, read_reference(body.player))
    return record(record_event, table_id, body, event)


@route("POST", "/tables/<int:table_id>/departure")
@allow(Role.DEALER)
def vacate_seat(table_id: int, body: bodies.AtSeat) -> Recorded:
    return record(record_event, table_id, body, ev.SeatLeft(table_id, body.seat))


@route("POST", "/tables/<int:table_id>/bank-decline")
@allow(Role.DEALER)
def decline_bank(table_id: int, body: bodies.AtSeat) -> Recorded:
    return record(record_event, table_id, body, ev.BankDeclined(table_id, body.seat))


@route("POST", "/tables/<int:table_id>/shuffle")
@allow(Role.DEALER)
def shuffle_shoe(table_id: int, body: bodies.Recording) -> Recorded:
    return record(record_event, table_id, body, ev.ShoeShuffled(table_id))


@route("POST", "/tables/<int:table_id>/deck-change")
@allow(Role.DEALER)
def change_deck(table_id: int, body: bodies.Recording) -> Recorded:
    return record(record_event, table_id, body, ev.DeckChanged(table_id))


@route("POST", "/tables/<int:table_id>/burn")
@allow(Role.DEALER)
def burn_card(table_id: int, body: bodies.Burn) -> Recorded:
    return record(record_event, table_id, body, ev.CardBurned(table_id, _card(body.card) or None))


@route("POST", "/tables/<int:table_id>/burn-amendment")
@allow(Role.DEALER)
def amend_burn(table_id: int, body: bodies.BurnAmendment) -> Recorded:
    event = ev.BurnAmended(table_id, _card(body.was), _card(body.card), body.reason.strip())
    return record(record_event, table_id, body, event)


@route("POST", "/tables/<int:table_id>/relief")
@allow(Role.DEALER)
def relieve_dealer(table_id: int, body: bodies.Relief) -> None:
    """If the answer is lost, the incoming dealer repeats this or unlocks the terminal."""
    incoming = _dealer(body.incoming)
    require(incoming.username != me().username, Code.CONFLICT, "the incoming dealer must sign here")
    with casino().reading() as repo:
        handed_over = repo.table(table_id).dealer == incoming.username
    if not handed_over:
        event = ev.TableHandedOver(table_id, incoming.username)
        record_event(casino(), request_for(table_id, body), event)
    start_sign_in(incoming)


@route("POST", "/activity")
@allow(Role.DEALER)
def report_activity() -> None:
    """Any POST keeps a sign-in from idling out; this one does nothing else."""


@route("POST", "/lock")
@allow(Role.DEALER)
def lock_terminal() -> None:
    end_sign_in(leave_table=False)


@route("POST", "/unlock")
@public
def unlock_terminal(body: bodies.Credentials) -> None:
    start_sign_in(_dealer(body))


def _card(typed: str) -> str:
    cards = parse_cards(typed)
    require(len(cards) <= 1, Code.UNKNOWN_CARD, "burn one card at a time")
    return cards_text(cards)


def _dealer(credentials: bodies.Credentials) -> Person:
    person = check_password(credentials.username, credentials.password)
    require(person.role is Role.DEALER, Code.FORBIDDEN, f"{person.name} is not a dealer")
    return person
