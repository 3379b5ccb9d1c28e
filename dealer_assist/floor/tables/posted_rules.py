"""What a table posts for its players, on its display and on its printed rules card alike."""

from collections.abc import Iterator

from msgspec import Struct

from dealer_assist.floor.formats import Formats
from dealer_assist.floor.state import CasinoState
from dealer_assist.floor.tables.state import TableState, limits_in_words
from dealer_assist.rules.cards import parse_cards
from dealer_assist.rules.games import Game
from dealer_assist.rules.words import kind_name

# Each game says which kind these are. Of two of one kind, the later is shown.
_EXAMPLES = ("9s 9h 9d", "Th 9h 8h", "7c 6d 5s", "Kd 9d 4d", "Qs Qh 5c", "As Kh Jd", "Kc 9h 4s")


class PostedRules(Struct, frozen=True):
    table: str
    game: str
    version: str
    terms: tuple[tuple[str, str], ...]
    """The limits or stakes, and the fee, each after its label."""
    paragraphs: tuple[str, ...]
    ranking: tuple[tuple[str, str], ...]
    """Each kind of hand with an example, the best first."""


def posted_rules(casino: CasinoState, table: TableState) -> PostedRules:
    game = casino.game(table.settings.rules)
    examples = {game.kind_of(parse_cards(text)): text for text in _EXAMPLES}
    return PostedRules(
        table.settings.name,
        game.title,
        game.digest[:12],
        tuple(_terms(casino.formats, table, game)),
        (*game.rules_in_words(), *_at_this_table(table)),
        tuple((kind_name(kind), examples[kind]) for kind in reversed(game.kinds)),
    )


def _terms(formats: Formats, table: TableState, game: Game) -> Iterator[tuple[str, str]]:
    settings, money = table.settings, formats.money
    if not game.has_fixed_stake:
        yield "Bets", limits_in_words(formats, table.limits())
    elif len(game.stakes) == 1:
        yield "Stake", money(settings.min_bet)
    else:
        yield "Stakes", f"{len(game.stakes)} × {money(settings.min_bet)}"
    yield "Fee a hand", money(settings.fee) if settings.fee else "None"


def _at_this_table(table: TableState) -> Iterator[str]:
    if table.settings.bank == "house":
        yield "At this table the house banks, and must set its cards by the house way."
    elif table.settings.bank == "player":
        yield "At this table the players bank in turn, and the banker must cover every bet."
