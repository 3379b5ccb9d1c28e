"""What a table's display shows now."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, select

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry, decode_entry, timestamp
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.explanation import pots_at_stake
from dealer_assist.floor.rounds.public import PublicRound, notice_of, public_round
from dealer_assist.floor.rounds.queries import recent_rounds
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.schema import journal
from dealer_assist.floor.tables.posted_rules import PostedRules, posted_rules
from dealer_assist.floor.tables.state import TableState, limits_in_words
from dealer_assist.ledger.store import entries
from dealer_assist.rules.games import Game

RESULT_STAYS = timedelta(seconds=90)
_LATELY_AT_TABLE = (
    select(entries.c.body)
    .join(journal, journal.c.entry == entries.c.position)
    .where(journal.c.table_id == bindparam("table"), journal.c.time >= bindparam("since"))
)


class DisplayView(Struct, frozen=True):
    rules: PostedRules
    is_open: bool
    facts: tuple[tuple[str, str], ...]
    """Any seat's own limits, the bank and the pots, each after its label."""
    round: PublicRound | None
    """The round in play, or one that has just ended or been put right."""
    all_set: bool
    notices: tuple[str, ...]
    receipt: int | None
    """The round whose receipt is offered."""


def display_view(repo: Repository, table: TableState, now: datetime) -> DisplayView:
    last = next(iter(recent_rounds(repo, table.id, 1)), None)
    news = _news(repo, last, timestamp(now - RESULT_STAYS)) if last else []
    # A corrected carry settles later rounds again, but the players ask about the first.
    causes = [each for each in news if not getattr(each.data, "follows_another", False)]
    ended = repo.round(causes[-1].data.round) if causes else None
    record = repo.round(table.open_round.round) if table.open_round else ended
    shown = public_round(repo, record) if record else None
    notices = (*(shown.notices if shown else ()), *_notices(repo.formats, news, record))
    offered = ended or (last if last and last.bets.data.shift == table.shift else None)
    return DisplayView(
        posted_rules(repo, table),
        table.shift is not None,
        tuple(_facts(repo.formats, table, repo.game(table.settings.rules))),
        shown,
        table.all_set,
        notices,
        offered.number if offered else None,
    )


def _news(repo: Repository, last: RoundRecord, since: str) -> list[Entry[ev.RoundEvent]]:
    """Of late: the last round's end, and whatever has put a round right at the table since."""
    where = {"table": last.bets.data.table, "since": since}
    lately = map(decode_entry, repo.connection.scalars(_LATELY_AT_TABLE, where).all())
    found: list[Entry[Any]] = [
        each
        for each in lately
        if isinstance(each.data, ev.RoundCorrected | ev.ChipsAdjusted)
        and each.index > last.bets.index
    ]
    if (end := last.settled or last.voided) and end.time >= since:
        found.append(end)
    return sorted(found, key=lambda entry: entry.index)


def _notices(
    formats: Formats, news: list[Entry[ev.RoundEvent]], shown: RoundRecord | None
) -> Iterator[str]:
    """Of other rounds than the one shown."""
    others = (each.data for each in news if not shown or each.data.round != shown.number)
    return filter(None, (notice_of(formats, event) for event in others))


def _facts(formats: Formats, table: TableState, game: Game) -> Iterator[tuple[str, str]]:
    locked = table.open_round
    for seat, limits in sorted(table.player_limits.items()):
        yield f"Seat {seat} bets", limits_in_words(formats, limits)
    if table.settings.bank == "house":
        yield "Bank", "House"
    elif locked and locked.banker:
        yield "Bank", f"Seat {locked.banker.seat}, {formats.money(locked.banker.cover)}"
    elif table.settings.bank == "player":
        turn = table.bank_turn(game)
        yield "Next bank", f"Seat {turn}" if turn else "Any player"
    for name, amount in pots_at_stake(game, table.carry, locked.bets if locked else ()).items():
        if locked or amount:
            yield name.capitalize() if locked else f"Carry: {name}", formats.money(amount)
