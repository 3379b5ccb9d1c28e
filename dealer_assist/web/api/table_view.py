"""A table as its terminal is told of it."""

from collections import Counter
from typing import Literal

from flask import url_for
from msgspec import Struct
from msgspec.structs import replace

from dealer_assist import vision
from dealer_assist.floor import events as ev
from dealer_assist.floor.approvals.inbox import Inbox, inbox_of
from dealer_assist.floor.cameras.frames import outlines_of
from dealer_assist.floor.cameras.marks import MARK_AGAIN, hand_names, needs_marking_again
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.bets import bets_for
from dealer_assist.floor.rounds.card_entry import CardEntry
from dealer_assist.floor.rounds.drafts import load_draft
from dealer_assist.floor.rounds.explanation import pots_at_stake
from dealer_assist.floor.tables.state import TableState
from dealer_assist.floor.tables.versions import latest_round, play_version, table_version
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.rules.games import BANK, Game
from dealer_assist.web.access import casino


class Money(Struct, frozen=True):
    minor: int
    text: str


class GameView(Struct, frozen=True):
    title: str
    family: Literal["banked", "bragge"]
    layout: tuple[int, ...]
    places: tuple[str, ...]
    """The name of each ranked hand. Any further group in the layout is discards."""
    jokers: bool
    has_bank: bool
    """A bank holds cards, and the seats play against it."""
    has_fixed_stake: bool
    """The table sets what a seat puts up."""
    keeps_shoe: bool
    """The shoe lasts over rounds, until it is shuffled."""


class BetView(Struct, frozen=True):
    amount: Money
    fee: Money


class LimitsView(Struct, frozen=True):
    min_bet: Money
    max_bet: Money


class Wagers(Struct, frozen=True):
    bets: dict[int, BetView]
    banker_seat: int | None
    cover: Money | None


class OpenRound(Struct, frozen=True):
    number: int
    key: str
    """Unlike the number, never the same in another casino or after a restored backup."""
    wagers: Wagers
    holders: list[int]
    all_set: bool
    """The dealer has said that every player has set."""
    revision: int
    entry: CardEntry


class ShoeView(Struct, frozen=True):
    size: int
    left: int
    """Once the open round, if any, has been dealt."""
    short: bool
    """Too few cards for another round with the players now seated."""
    condemned: bool
    unseen: dict[str, int]
    """How many copies of each card have not shown since the shuffle, the open round aside."""
    burned: list[str]
    """The exposed cards that were burned since the shuffle."""


class BankTurn(Struct, frozen=True):
    seat: int | None
    """None while the players are free to choose."""
    rounds_held: int
    most_rounds: int


class AreaView(Struct, frozen=True):
    name: str
    corners: list[tuple[float, float]]
    """As fractions of the picture."""


class CameraView(Struct, frozen=True):
    mode: ev.CameraMode
    picture_url: str | None
    """In a demo, where to fetch a drawn picture in place of the browser's camera."""
    problem: str | None
    """Why no frame can be read."""
    areas: tuple[AreaView, ...] = ()
    """Where each hand must lie in the picture of a camera that the dealer points."""


class TableView(Struct, frozen=True):
    name: str
    dealer: str
    dealer_name: str
    moment: str
    """Changes with the round, the bets, the shoe, the carry and the players."""
    play_moment: str
    """Changes only when a round or a shift begins or ends."""
    latest_round: int | None
    game: GameView
    bank: ev.Bank
    seats: int
    min_bet: Money
    max_bet: Money
    player_limits: dict[int, LimitsView]
    """By seat, for the players whose limits are not the table's."""
    stake: BetView
    """The fee for the next round, and in Bragge what each seat puts up for it."""
    players: dict[int, str]
    turn: BankTurn | None
    redeal_seats: list[int] | None
    pots: dict[str, Money]
    shoe: ShoeView
    last_wagers: Wagers | None
    round: OpenRound | None
    camera: CameraView | None
    requests: Inbox | None
    """What awaits the dealer's signature, and their call. Null if the casino has these off."""


def money(formats: Formats, amount: int) -> Money:
    return Money(amount, formats.money(amount))


def game_view(game: Game) -> GameView:
    return GameView(
        game.title,
        "banked" if game.has_bank else "bragge",
        game.layout,
        game.places,
        game.jokers > 0,
        game.has_bank,
        game.has_fixed_stake,
        game.keeps_shoe,
    )


def wagers_of(
    formats: Formats, locked: ev.BetsLocked, settlement: ev.Settlement | None = None
) -> Wagers:
    """The settlement has any bets that were corrected."""
    bets = {bet.seat: _bet_view(formats, bet) for bet in locked.bets}
    for result in settlement.seats if settlement else ():
        bets[result.seat] = replace(bets[result.seat], amount=money(formats, result.bet))
    if locked.banker is None:
        return Wagers(bets, None, None)
    return Wagers(bets, locked.banker.seat, money(formats, locked.banker.cover))


def table_view(repo: Repository, table: TableState) -> TableView:
    formats, settings, locked = repo.formats, table.settings, table.open_round
    game, latest = repo.game(settings.rules), latest_round(repo, table)
    dealer = repo.person(table.dealer or "")
    pots = pots_at_stake(game, table.carry, locked.bets if locked else ())
    return TableView(
        name=settings.name,
        dealer=dealer.username,
        dealer_name=dealer.name,
        moment=table_version(table, latest),
        play_moment=play_version(table, latest),
        latest_round=latest.number if latest else None,
        game=game_view(game),
        bank=settings.bank,
        seats=settings.seats,
        min_bet=money(formats, settings.min_bet),
        max_bet=money(formats, settings.max_bet),
        player_limits={
            seat: LimitsView(money(formats, own.min_bet), money(formats, own.max_bet))
            for seat, own in table.player_limits.items()
        },
        stake=_bet_view(formats, bets_for(table, game, {1: None})[0]),
        players=table.players,
        turn=_turn(table, game),
        redeal_seats=table.claimants if table.in_redeal(game) else None,
        pots={name: money(formats, amount) for name, amount in pots.items()},
        shoe=_shoe(table, game),
        last_wagers=wagers_of(formats, table.last_bets) if table.last_bets else None,
        round=_open_round(repo, game, locked, latest.key) if locked and latest else None,
        camera=_camera(table, game),
        requests=inbox_of(casino(), repo, dealer)
        if casino().settings.sign_on_own_screens
        else None,
    )


def _camera(table: TableState, game: Game) -> CameraView | None:
    if (camera := table.camera) is None:
        return None
    url = url_for("cameras.drawn_picture", table_id=table.id) if camera.mode == "drawn" else None
    if not vision.is_installed():
        return CameraView(camera.mode, url, vision.HOW_TO_INSTALL)
    if needs_marking_again(table, game):
        return CameraView(camera.mode, url, MARK_AGAIN)
    outlines = outlines_of(camera, BANK) if camera.mode == "one-seat" else []
    return CameraView(camera.mode, url, None, tuple(map(AreaView, hand_names(game), outlines)))


def _bet_view(formats: Formats, bet: ev.Bet) -> BetView:
    return BetView(money(formats, bet.amount), money(formats, bet.fee))


def _turn(table: TableState, game: Game) -> BankTurn | None:
    if table.settings.bank != "player":
        return None
    seat = table.bank_turn(game)
    held = table.rounds_banked(seat) if seat else 0
    return BankTurn(seat, held, game.bank_turn_limit)


def _shoe(table: TableState, game: Game) -> ShoeView:
    left = table.cards_spare(game)
    short = game.keeps_shoe and left < game.cards_needed(max(len(table.players), game.min_players))
    shown = Counter(card for card, _, _ in table.shoe.seen)
    unseen = {text: game.copies_of(card) - shown[card] for card, text in enumerate(CARD_TEXT)}
    return ShoeView(game.shoe_size, left, short, table.shoe.condemned, unseen, table.shoe.burned)


def _open_round(repo: Repository, game: Game, locked: ev.BetsLocked, key: str) -> OpenRound:
    draft = load_draft(repo, locked.round)
    return OpenRound(
        locked.round,
        key,
        wagers_of(repo.formats, locked),
        game.holders(bet.seat for bet in locked.bets),
        repo.table(locked.table).all_set,
        draft.revision,
        draft.entry,
    )
