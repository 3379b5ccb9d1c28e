"""What the ledger says of each card: read, typed, or changed after a sure read."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.sightings import Sighting, group_sizes, proposals
from dealer_assist.floor.rounds.settlement import hands_of
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.cards import CARD_TEXT, all_cards
from dealer_assist.rules.games import Game
from dealer_assist.rules.shoe import holder_name

is_digest = re.compile(r"[0-9a-f]{64}").fullmatch


def reads_of(
    table: TableState,
    game: Game,
    sightings: Mapping[int, Sighting],
    settlement: ev.Settlement | None,
) -> tuple[ev.ReadHand, ...]:
    """From what the server itself read, so that a terminal cannot claim a read or hide one."""
    reads = []
    for holder, places in proposals(game, table.shoe, sightings).items():
        seen, sure = sightings[holder], tuple("" if p.doubt else p.card or "" for p in places)
        sources = _sources(game, settlement, holder, sure)
        reads.append(ev.ReadHand(holder, sure, seen.model, seen.picture, seen.kept_until, sources))
    return tuple(reads)


def cards_of(settlement: ev.Settlement | None, holder: int) -> list[str]:
    """In the order of a read hand's sources."""
    setting = hands_of(settlement).settings.get(holder, ()) if settlement else ()
    return [CARD_TEXT[card] for card in all_cards(setting)]


def _sources(
    game: Game, settlement: ev.Settlement | None, holder: int, sure: Sequence[str]
) -> tuple[ev.CardSource, ...]:
    if settlement is None:
        return ()
    cards = cards_of(settlement, holder)
    sources: list[ev.CardSource] = []
    for size in group_sizes(game, holder, settlement.banker_seat):
        group = slice(len(sources), len(sources) + size)
        sources += _group_sources(cards[group], sure[group])
    return tuple(sources)


def _group_sources(cards: Sequence[str], sure: Sequence[str]) -> list[ev.CardSource]:
    left = Counter(filter(None, sure))
    sources: list[ev.CardSource] = []
    for card in cards:
        sources.append("read" if left[card] else "typed")
        left -= Counter([card])
    typed = [place for place, source in enumerate(sources) if source == "typed"]
    for place in sorted(typed, key=lambda place: not left[sure[place]])[: left.total()]:
        sources[place] = "changed"
    return sources


def check_reads(
    game: Game,
    locked: ev.BetsLocked,
    reads: Sequence[ev.ReadHand],
    settlement: ev.Settlement | None,
) -> None:
    holders = [read.holder for read in reads]
    dealt = [each for each in game.holders(bet.seat for bet in locked.bets) if each in holders]
    require(holders == dealt, Code.BAD_SEATS, "the read hands are not of this round's holders")
    for read in reads:
        is_whole = (
            len(read.sure) == game.cards
            and {*read.sure} <= {"", *CARD_TEXT}
            and all(map(is_digest, (read.model, read.picture)))
            and (not read.kept_until or str(date.fromisoformat(read.kept_until)) == read.kept_until)
        )
        require(
            is_whole and read.sources == _sources(game, settlement, read.holder, read.sure),
            Code.WRONG_SETTLEMENT,
            f"it misstates what the camera read of {holder_name(read.holder)}",
        )


def has_changed_reads(settled: ev.RoundSettled) -> bool:
    return any("changed" in read.sources for read in settled.reads)


def changes_in_words(settled: ev.RoundSettled) -> Iterator[str]:
    for read in settled.reads:
        if "changed" in read.sources:
            entered = list(
                zip(cards_of(settled.settlement, read.holder), read.sources, strict=True)
            )
            stood = Counter(card for card, source in entered if source == "read")
            was = " ".join((Counter(filter(None, read.sure)) - stood).elements())
            now = " ".join(card for card, source in entered if source == "changed")
            name = holder_name(read.holder)
            yield f"at {name} the camera read {was}, and the dealer entered {now}"
