"""The cards of an open round, kept on the server so that any terminal can carry on."""

from collections.abc import Collection

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, select

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.sightings import Groups, Sighting
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.card_entry import CardEntry, Inspection, complete_hands, inspect
from dealer_assist.floor.schema import drafts
from dealer_assist.floor.tables.state import TableState
from dealer_assist.floor.tables.versions import latest_round
from dealer_assist.floor.unit_of_work import UnitOfWork, transaction
from dealer_assist.rules.games import Game

MAX_HAND_VERSIONS = 200

_BY_ROUND = drafts.c.round == bindparam("number")
_LOAD = select(drafts.c.body).where(_BY_ROUND)
_DELETE = drafts.delete().where(_BY_ROUND)


class Draft(Struct, frozen=True):
    revision: int = 0
    """Rises with every change at the terminal. 0 until the first is saved."""
    entry: CardEntry = CardEntry()
    completed: tuple[ev.HeldCards, ...] = ()
    """Every version in which a hand has stood complete."""
    sightings: dict[int, Sighting] = {}
    glimpses: dict[int, Groups] = {}
    """What the camera's last frame showed of each holder."""

    def of_only(self, holders: Collection[int]) -> "Draft":
        """Without the seats whose bets have been taken off."""
        entry = CardEntry(
            {holder: cards for holder, cards in self.entry.cards.items() if holder in holders},
            tuple(seat for seat in self.entry.surrendered if seat in holders),
            tuple(seat for seat in self.entry.confirmed_fouls if seat in holders),
        )
        completed = tuple(held for held in self.completed if held.holder in holders)
        sightings = {holder: each for holder, each in self.sightings.items() if holder in holders}
        return Draft(self.revision, entry, completed, sightings, self.glimpses)


class SaveDraft(Struct, frozen=True):
    table: int
    round: int
    round_key: str
    revision: int
    entry: CardEntry
    all_set: bool = False
    """The dealer has said that every player has set. The ledger records when it first hears."""


def load_draft(repo: Repository, round_: int) -> Draft:
    body = repo.connection.scalar(_LOAD, {"number": round_})
    return Draft() if body is None else msgspec.json.decode(body, type=Draft)


def store_draft(work: UnitOfWork, round_: int, draft: Draft) -> None:
    work.connection.execute(_DELETE, {"number": round_})
    work.connection.execute(drafts.insert(), {"round": round_, "body": msgspec.json.encode(draft)})


def table_in_round(
    repo: Repository, actor: str, table_id: int, round_: int, key: str
) -> TableState:
    table = repo.dealers_table(actor, table_id)
    is_same_round = latest_round(repo, table) == (round_, key)
    require(is_same_round, Code.ROUND_OVER, f"round {round_} is not open at this table")
    return table


def save_draft(casino: Casino, actor: str, command: SaveDraft) -> Inspection:
    """Keep the cards, unless later ones are kept already, and say what is wrong with them."""
    with transaction(casino, Request(actor)) as work:
        table = table_in_round(work, actor, command.table, command.round, command.round_key)
        game = work.game(table.settings.rules)
        inspection = inspect(table, game, table.round_in_play(command.round), command.entry)
        kept = load_draft(work, command.round)
        completed = tuple(dict.fromkeys((*kept.completed, *complete_hands(game, command.entry))))
        message = "hands have been changed too often in this round; void it"
        require(len(completed) <= MAX_HAND_VERSIONS, Code.TOO_MANY_CHANGES, message)
        latest = command if command.revision > kept.revision else kept
        draft = replace(kept, revision=latest.revision, entry=latest.entry, completed=completed)
        store_draft(work, command.round, draft)
        if command.all_set and not table.all_set:
            work.record(ev.PlayersSet(table.id, command.round))
    return inspection


def close_draft(work: UnitOfWork, game: Game, round_: int, final: CardEntry) -> Draft:
    """Drop a round's draft. Returns it without the completed hands that are the final ones."""
    draft, final_hands = load_draft(work, round_), complete_hands(game, final)
    work.connection.execute(_DELETE, {"number": round_})
    return replace(draft, completed=tuple(h for h in draft.completed if h not in final_hands))
