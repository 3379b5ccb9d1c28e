"""What every recording route does: check the approver, record, and answer."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from msgspec import Struct

from dealer_assist.floor import events as ev
from dealer_assist.floor.approvals.gathering import AwaitingSignaturesError, gather_signatures
from dealer_assist.floor.approvals.waiting import send
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.requests import Request, TableVersion
from dealer_assist.web.access import casino, check_signature, me
from dealer_assist.web.api.bodies import Recording
from dealer_assist.web.api.round_view import RoundView, round_view
from dealer_assist.web.api.table_view import TableView, table_view
from dealer_assist.web.forms import read_amount

C = TypeVar("C")


class Recorded(Struct, frozen=True):
    table: TableView
    round: RoundView | None
    """The round that the request ended or amended."""


def request_for(table_id: int, body: Recording) -> Request:
    approver = None
    if body.approver:
        approver = check_signature(body.approver.username, body.approver.password).username
    name, seen = me().username, TableVersion(table_id, body.moment)
    asks = body.ask_pit and casino().settings.sign_on_own_screens
    gather = partial(gather_signatures, name) if asks else None
    return Request(name, body.request_id, approver, seen, gather_signatures=gather)


def record(
    use_case: Callable[[Casino, Request, C], Entry[ev.Event]],
    table_id: int,
    body: Recording,
    command: C,
    about_round: int | None = None,
) -> Recorded:
    try:
        use_case(casino(), request_for(table_id, body), command)
    except AwaitingSignaturesError as awaiting:
        send(casino(), awaiting.waiting)
        raise
    with casino().reading() as repo:
        ended = repo.find_round(about_round) if about_round else None
        return Recorded(
            table_view(repo, repo.dealers_table(me().username, table_id)),
            round_view(repo, ended) if ended else None,
        )


def seat_amounts(typed: Mapping[int, str]) -> tuple[ev.SeatAmount, ...]:
    return tuple(
        ev.SeatAmount(seat, read_amount(text, f"seat {seat}"))
        for seat, text in sorted(typed.items())
    )
