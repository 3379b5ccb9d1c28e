"""Practice's pages, and what they ask of the server.

Every route is `unattended`, so that not even the sign-in's time is written. The page reports its
dealer's activity as a terminal does.
"""

from typing import Annotated

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct, to_builtins

from dealer_assist.catalog import card_version, load_games
from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.floor.events import Role
from dealer_assist.floor.rounds.card_entry import CardEntry, inspect
from dealer_assist.floor.rounds.explanation import pots_at_stake
from dealer_assist.reporting.points_card import printed_card
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.rules.games import Game
from dealer_assist.web.access import allow, casino, me, unattended
from dealer_assist.web.api.bodies import Body, Short
from dealer_assist.web.api.round_view import Groups, Outcome, outcome_view
from dealer_assist.web.api.rounds import Inspection, inspection_view
from dealer_assist.web.api.routing import route
from dealer_assist.web.api.table_view import GameView, Money, Wagers, game_view, money, wagers_of
from dealer_assist.web.practice import drills
from dealer_assist.web.practice.drills import Drill, Marks, Question

blueprint = Blueprint("practice", __name__)

_TITLES: dict[Drill, str] = {
    "entering": "Entering",
    "calling": "Calling",
    "fouls": "Spotting fouls",
    "bank": "Setting the bank",
}


class Exercise(Body, frozen=True):
    game: Short
    drill: Drill
    seed: Annotated[int, Meta(ge=0, lt=2**32)]
    entry: CardEntry = CardEntry()


class DealView(Struct, frozen=True):
    game: GameView
    wagers: Wagers
    pots: dict[str, Money]
    unseen: dict[str, int]
    laid: dict[int, Groups]
    outcome: Outcome
    questions: list[Question]


@blueprint.get("/practice")
@allow(Role.DEALER)
@unattended
def choose() -> ResponseReturnValue:
    games = load_games(casino().folder) | _games_at_tables()
    offered = [
        (game, {drill: title for drill, title in _TITLES.items() if _version_for(game, drill)})
        for game in games.values()
    ]
    return render_template("practice/choose.html", offered=offered)


@blueprint.get("/practice/<game_id>/<any(entering, calling, fouls, bank):drill>")
@allow(Role.DEALER)
@unattended
def practise(game_id: str, drill: Drill) -> ResponseReturnValue:
    game = _game(game_id, drill)
    card = card_version(game) if drill == "bank" else None
    config = {
        # No route of a real table takes this for a number.
        "table": "practice",
        "practice": {
            "game": game.id,
            "drill": drill,
            "title": _TITLES[drill],
            "dealer": me().username,
        },
        **casino().formats.for_scripts(),
        "idleSeconds": casino().settings.terminal_idle_minutes * 60,
        "card": to_builtins(printed_card(card)) if card else None,
        "pages": {"practice": url_for(".choose")},
    }
    return render_template("practice/practise.html", game=game, config=config)


@route("POST", "/api/practice/deal", blueprint)
@allow(Role.DEALER)
@unattended
def deal(body: Exercise) -> DealView:
    formats, dealt = casino().formats, _deal(body)
    game, pots = dealt.game, pots_at_stake(dealt.game, {}, dealt.locked.bets)
    return DealView(
        game_view(game),
        wagers_of(formats, dealt.locked),
        {name: money(formats, amount) for name, amount in pots.items()},
        {text: game.copies_of(card) for card, text in enumerate(CARD_TEXT)},
        {
            holder: [[CARD_TEXT[card] for card in hand] for hand in setting]
            for holder, setting in dealt.laid.items()
        },
        outcome_view(formats, game, dealt.settled(), None),
        drills.questions(dealt, body.drill),
    )


@route("POST", "/api/practice/inspection", blueprint)
@allow(Role.DEALER)
@unattended
def inspect_cards(body: Exercise) -> Inspection:
    dealt = _deal(body)
    return inspection_view(inspect(dealt.table, dealt.game, dealt.locked, body.entry))


@route("POST", "/api/practice/marks", blueprint)
@allow(Role.DEALER)
@unattended
def mark(body: Exercise) -> Marks:
    marker = drills.mark_bank if body.drill == "bank" else drills.mark_entry
    return marker(_deal(body), body.entry)


def _deal(body: Exercise) -> drills.Deal:
    return drills.deal(_game(body.game, body.drill), body.drill, body.seed, casino().chips[0])


def _games_at_tables() -> dict[str, Game]:
    """The rules in force, which a game's file may no longer match."""
    with casino().reading() as repo:
        games = [repo.game(table.settings.rules) for table in repo.tables()]
    return {game.id: game for game in games}


def _game(game_id: str, drill: Drill) -> Game:
    game = _games_at_tables().get(game_id) or load_games(casino().folder).get(game_id)
    if not (version := game and _version_for(game, drill)):
        raise RefusalError(Code.NOT_FOUND, f"there is no such practice for {quoted(game_id)}")
    return version


def _version_for(game: Game, drill: Drill) -> Game | None:
    """The rules by which the drill is marked. None if the game has no such drill."""
    if drill == "bank":
        return card_version(game, casino().folder)
    return None if drill == "fouls" and not drills.can_foul(game) else game
