"""The cards of an open round, kept on the server so that any terminal can carry on."""

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.card_entry import CardEntry, Inspection, complete_hands, inspect
from dealer_assist.floor.model.checks import require
from dealer_assist.floor.model.round_controls import open_round
from dealer_assist.floor.model.standing import adopted_game, dealers_table
from dealer_assist.floor.reads.moments import latest_round
from dealer_assist.floor.schema import drafts
from dealer_assist.floor.view import View
from dealer_assist.floor.work import Request, Work, transaction
from dealer_assist.ledger.prepared import Prepared
from dealer_assist.rules.games import Game

MAX_HAND_VERSIONS = 200

_BY_ROUND = drafts.c.round == bindparam("number")
_LOAD = Prepared(select(drafts.c.body).where(_BY_ROUND))
_INSERT = Prepared(drafts.insert())
_UPDATE = Prepared(drafts.update().where(_BY_ROUND), "body")
_DELETE = Prepared(drafts.delete().where(_BY_ROUND))


class Draft(Struct, frozen=True):
    revision: int = 0
    """Rises with every change at the terminal. 0 until the first is saved."""
    entry: CardEntry = CardEntry()
    completed: tuple[ev.HeldCards, ...] = ()
    """Every version in which a hand has stood complete."""


class SaveDraft(Struct, frozen=True):
    table: int
    round: int
    round_key: str
    revision: int
    entry: CardEntry


def load_draft(view: View, round_: int) -> Draft:
    body = _LOAD.value(view.connection, number=round_)
    return Draft() if body is None else msgspec.json.decode(body, type=Draft)


def save_draft(casino: Casino, actor: str, command: SaveDraft) -> Inspection:
    """Keep the cards, unless later ones are kept already, and say what is wrong with them."""
    with transaction(casino, Request(actor)) as work:
        table = dealers_table(work, actor, command.table)
        is_same_round = latest_round(work, table) == (command.round, command.round_key)
        require(is_same_round, "round-over", f"round {command.round} is not open at this table")
        game = adopted_game(work, table.settings.rules)
        inspection = inspect(table, game, open_round(table, command.round), command.entry)
        kept = load_draft(work, command.round)
        completed = tuple(dict.fromkeys((*kept.completed, *complete_hands(game, command.entry))))
        message = "hands have been changed too often in this round; void it"
        require(len(completed) <= MAX_HAND_VERSIONS, "too-many-changes", message)
        latest = command if command.revision > kept.revision else kept
        body = msgspec.json.encode(Draft(latest.revision, latest.entry, completed))
        if not _UPDATE.write(work.connection, {"number": command.round, "body": body}):
            _INSERT.write(work.connection, {"round": command.round, "body": body})
    return inspection


def close_draft(work: Work, game: Game, round_: int, final: CardEntry) -> tuple[ev.HeldCards, ...]:
    """Drop a round's draft. Returns the completed hands that are not the final ones."""
    completed, standing = load_draft(work, round_).completed, complete_hands(game, final)
    _DELETE.write(work.connection, {"number": round_})
    return tuple(held for held in completed if held not in standing)
