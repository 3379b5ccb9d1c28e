"""Seeded casinos, honest or with a planted cheat, as the records that the audit reads."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, count, cycle, islice, permutations
from random import Random
from typing import Any, Literal

import numpy as np
from msgspec import structs

from dealer_assist.audit.edge.replay import Replay
from dealer_assist.audit.edge.running import Rules, RunningTally
from dealer_assist.audit.edge.verdicts import DEFAULT_TOLERANCE, EdgeAudit, judge
from dealer_assist.catalog import load_games
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.rounds.settlement import settlement_of
from dealer_assist.odds.published import figures_for
from dealer_assist.rules import brag
from dealer_assist.rules.cards import DECK, JOKER, Setting, parse_cards, setting_text, split_into
from dealer_assist.rules.families.banked import BankedGame
from dealer_assist.rules.families.bragge import BraggeGame
from dealer_assist.rules.games import BANK, Hands, Terms
from dealer_assist.rules.setting import score
from tests.support.showdowns import play_against

Cheat = Literal[
    "short-deck", "peeking", "peeking-sometimes", "voiding", "voiding-unseen", "stacking", "sorting"
]

GAMES = load_games()
BANKED = [game for game in GAMES.values() if game.has_bank]
CHEATS_SEAT, CHEATS_NUMBER = 3, 0
MISSING = parse_cards("Ah As")
STYLES = HOUSE_WAY, GREEDY, CARELESS, PEEKING, PEEKING_SOMETIMES, SHARING, SORTED = range(7)
"""One who shares sees every other seat's cards, and sets best against the banks that are left."""
_CHEATS_STYLE = {"peeking": PEEKING, "peeking-sometimes": PEEKING_SOMETIMES}
_ROUNDS_IN_A_SITTING = 40


_BY_DIGEST = {game.digest: game for game in GAMES.values()}
RULES = Rules(
    _BY_DIGEST.__getitem__,
    cache(lambda digest: figures_for(_BY_DIGEST[digest]).get(("house-way", "house-way"))),
)


def audited(records: Iterable[RoundRecord], tolerance: float = DEFAULT_TOLERANCE) -> EdgeAudit:
    tally = RunningTally()
    tally.add(records, RULES)
    return judge(tally, RULES, tolerance)


def honest_casino(seed: int, rounds: int) -> Iterator[RoundRecord]:
    """Two to five tables of any games, the first house-banked."""
    random, numbers = Random(seed), count(1)
    banked = [game for game in GAMES.values() if game.has_bank]
    tables = [banked_table(random, numbers, random.choice(banked))]
    for table in range(2, random.randint(2, 5) + 1):
        game = random.choice(list(GAMES.values()))
        if game.has_fixed_stake:
            tables.append(bragge_table(random, numbers, game, table))
        else:
            player_banks = random.random() < 0.25
            tables.append(banked_table(random, numbers, game, table, player_banks=player_banks))
    return islice(map(next, cycle(tables)), rounds)


def banked_table(
    random: Random,
    numbers: Iterator[int],
    game: BankedGame,
    table: int = 1,
    *,
    cheat: Cheat | None = None,
    player_banks: bool = False,
    style: int | None = None,
    fullness: float = 0.5,
) -> Iterator[RoundRecord]:
    """Players of mixed skill come and go. Some double after a loss, up to the table's limit.

    Half of the hands that are queen high or worse are surrendered, one in ten of them unseen.
    One round in 200 is voided and one in 200 corrected, whatever the cards.
    """
    chance = np.random.default_rng(random.getrandbits(64))
    limit = random.choice((5_000, 50_000, 500_000))
    deck = [card for card in DECK if cheat != "short-deck" or card not in MISSING]
    while True:
        dealer = "crook" if cheat else f"dealer{random.randint(1, 4)}"
        seats = [s for s in range(1, game.max_players + 1) if random.random() < fullness]
        seats = sorted({CHEATS_SEAT, *seats})
        players = dict(zip(seats, random.sample(range(1, 30), len(seats)), strict=True))
        if cheat in _CHEATS_STYLE:
            players[CHEATS_SEAT] = CHEATS_NUMBER
        usual = {seat: min(limit, 100 * int(1 + random.lognormvariate(2, 1.2))) for seat in seats}
        styles = [random.choice(STYLES[:3]) if player_banks else HOUSE_WAY]
        for seat in seats:
            own = players[seat] % 3 if style is None else style
            own = _CHEATS_STYLE.get(cheat, own) if seat == CHEATS_SEAT else own
            styles.append(SORTED if cheat == "sorting" else own)
        cards = chance.permuted(np.tile(deck, (_ROUNDS_IN_A_SITTING, 1)), axis=1)
        cards = cards[:, : len(styles) * game.cards].reshape(len(cards), len(styles), -1)
        if cheat == "stacking":
            # The bank takes whichever of two hands has the higher cards.
            swapped = cards[:, 0].sum(axis=1) < cards[:, 1].sum(axis=1)
            cards[swapped, :2] = cards[swapped, 1::-1]
        banker = ev.Banker(game.max_players + 1, 10**9) if player_banks else None
        bets = dict(usual)
        for hands in _set_cards(game, cards, styles, chance):
            placed = tuple(
                ev.Bet(s, bets[s], 50 * player_banks, f"P{players[s]}" if players[s] < 20 else "")
                for s in seats
            )
            locked = ev.BetsLocked(table, next(numbers), table, game.digest, placed, banker)
            bank, *settings = (split_into(game.layout, tuple(hand)) for hand in hands)
            results = tuple(
                _seat_result(random, game, bet, setting, bank)
                for bet, setting in zip(placed, settings, strict=True)
            )
            settlement = ev.Settlement(
                game.digest, results, setting_text(bank), banker and banker.seat
            )
            yield _ended(random, dealer, locked, settlement, cheat)
            for each in results:
                chases = players[each.seat] % 4 == 0 and each.net < 0
                bets[each.seat] = min(2 * each.bet, limit) if chases else usual[each.seat]


def bragge_table(
    random: Random, numbers: Iterator[int], game: BraggeGame, table: int = 1, jokers: bool = True
) -> Iterator[RoundRecord]:
    """The shoe is dealt to its end. Nothing is carried from round to round."""
    while True:
        shoe = [*DECK] * game.copies_of(DECK[0]) + [JOKER] * game.jokers * jokers
        random.shuffle(shoe)
        seats = range(1, random.randint(2, 6) + 1)
        bets = dict.fromkeys(seats, 100 * len(game.stakes))
        while len(shoe) >= len(seats) * game.cards:
            dealt = {
                seat: split_into(game.layout, tuple(shoe.pop() for _ in range(game.cards)))
                for seat in seats
            }
            placed = tuple(ev.Bet(seat, amount, 50) for seat, amount in bets.items())
            locked = ev.BetsLocked(table, next(numbers), table, game.digest, placed)
            settlement = settlement_of(game, Terms(bets, None, 100, {}), Hands(dealt, ()), {})
            yield _ended(random, "dealer1", locked, settlement, None)


def with_losers_thrown_in(records: Iterable[RoundRecord]) -> Iterator[RoundRecord]:
    """Every losing hand is given up unseen, once the bank's cards show."""
    for record in (each for each in records if each.settled and not each.corrections):
        seats = tuple(
            structs.replace(each, cards="", outcome="surrender") if each.net < 0 else each
            for each in record.settlement.seats
        )
        settlement = structs.replace(record.settlement, seats=seats)
        event = structs.replace(record.settled.data, settlement=settlement)
        yield structs.replace(record, settled=structs.replace(record.settled, data=event))


def _seat_result(
    random: Random, game: BankedGame, bet: ev.Bet, setting: Setting, bank: Setting
) -> ev.SeatResult:
    hopeless = brag.kind_of(brag.strengths(game.top_prial)[setting[0]]) is brag.Kind.HIGH_CARD
    if hopeless and max(setting[0]) < 44 and (urge := random.random()) < 0.5:
        cards = "" if urge < 0.05 else setting_text(setting)
        return ev.SeatResult(bet.seat, bet.amount, cards, "surrender", -bet.amount)
    showdown = play_against(game, setting, bank, bet.amount)
    return ev.SeatResult(
        bet.seat, bet.amount, setting_text(setting), showdown.outcome, showdown.net
    )


def _ended(
    random: Random, dealer: str, locked: ev.BetsLocked, result: ev.Settlement, cheat: Cheat | None
) -> RoundRecord:
    indexes = count()

    def entry(event: Any) -> Entry[Any]:
        return Entry(next(indexes), event.TYPE, 1, "2026-03-06T19:00:00.000Z", "", dealer, event)

    table, round_, luck = locked.table, locked.round, random.random()
    lost = any(each.seat == CHEATS_SEAT and each.net < 0 for each in result.seats)
    spared = cheat in ("voiding", "voiding-unseen") and lost and random.random() < 0.1
    if spared or luck < 0.005:
        held = [ev.HeldCards(BANK, result.bank)] if result.bank else []
        held += [ev.HeldCards(each.seat, each.cards) for each in result.seats if each.cards]
        entered = len(held) * (cheat == "voiding") if spared else random.randint(0, len(held))
        voided = ev.RoundVoided(table, round_, "misdeal", cards=tuple(held[:entered]))
        return RoundRecord.of([entry(locked), entry(voided)])
    was, corrections = result, ()
    if luck < 0.01 and result.bank and not result.banker_seat:
        right, *others = result.seats
        moved = ev.SeatAmount(right.seat, random.choice((-2, 2)) * right.bet)
        wrong = structs.replace(right, net=right.net - moved.amount)
        was = structs.replace(result, seats=(wrong, *others))
        corrections = (ev.RoundCorrected(table, round_, 1, "Typo", was, result, (moved,)),)
    return RoundRecord.of(map(entry, (locked, ev.RoundSettled(table, round_, was), *corrections)))


def _set_cards(game: BankedGame, cards: Any, styles: list[int], chance: Any) -> Any:
    """Put each hand, by round and holder, in the order in which that holder's style lays it."""
    orders, groups, splits, strength, weights = _tables(game.id)
    laid, bank = np.empty_like(cards), None
    for holder, style in enumerate(styles):
        padded = np.column_stack([cards[:, holder], np.full(len(cards), JOKER)])
        by_group = strength[tuple(padded[:, positions] for positions in groups.T)]
        ranked = [by_group[:, place] for place in splits]
        legal = (ranked[0] >= ranked[1]) & (ranked[-2] >= ranked[-1])
        greed = (ranked[0] << 32) + (ranked[1] << 16) + ranked[-1]
        merit = score(*(place[held] for place, held in zip(weights, ranked, strict=True)))
        if style == SORTED:
            laid[:, holder] = -np.sort(-cards[:, holder], axis=1)
            continue
        if style in (PEEKING, PEEKING_SOMETIMES):
            looks = chance.random((len(cards), 1)) < (1 if style == PEEKING else 1 / 3)
            merits = [(_results(ranked, bank) + 1) * looks, merit]
        elif style == SHARING:
            merits = [_shared_results(game, cards, ranked, chance), merit]
        elif style == CARELESS:
            merits = [(merit * chance.uniform(0.7, 1, merit.shape)).astype(np.int64)]
        else:
            merits = [merit, greed] if style == HOUSE_WAY else [greed]
        for each in merits:
            legal &= each == np.where(legal, each, -1).max(axis=1, keepdims=True)
        chosen = legal.argmax(axis=1)
        laid[:, holder] = np.take_along_axis(padded, orders[chosen], axis=1)
        bank = bank or [np.take_along_axis(place, chosen[:, None], axis=1) for place in ranked]
    return laid.tolist()


def _results(ranked: list[Any], bank: Any) -> Any:
    won = sum(mine > theirs for mine, theirs in zip(ranked, bank, strict=True))
    return np.sign(2 * won - len(ranked))


def _shared_results(game: BankedGame, cards: Any, ranked: list[Any], chance: Any) -> Any:
    """Each setting's points against 30 banks dealt from the cards that no seat holds."""
    unheld = np.array([np.setdiff1d(DECK, seats) for seats in cards[:, 1:]]).repeat(30, axis=0)
    dealt = chance.permuted(unheld, axis=1)[:, : game.cards]
    banks = _replay(game.id).house_way(dealt).reshape(-1, len(cards), 1, 30)
    return (_results([place[..., None] for place in ranked], banks) + 1).sum(axis=2)


@cache
def _replay(game_id: str) -> Replay:
    return Replay(GAMES[game_id].setting_rules)


@cache
def _tables(game_id: str) -> tuple[Any, ...]:
    game = GAMES[game_id]
    assert game.has_bank
    ways = [split_into(game.layout, order) for order in permutations(range(game.cards))]
    ways = [way for way in ways if all(list(group) == sorted(group) for group in way)]
    groups = [group for size in set(game.hands) for group in combinations(range(game.cards), size)]
    strength = np.zeros((JOKER + 1,) * 3, np.int64)
    for hand, value in brag.strengths(game.top_prial).items():
        strength[(*hand, JOKER, JOKER)[:3]] = value
    weights = np.zeros((len(game.hands), strength.max() + 1), np.int64)
    for place, by_strength in zip(weights, game.setting_rules.weights, strict=True):
        place[list(by_strength)] = list(by_strength.values())
    return (
        np.array([sum(way, ()) for way in ways]),
        np.array([(*group, game.cards, game.cards)[:3] for group in groups]),
        np.array([[groups.index(way[place]) for way in ways] for place in range(len(game.hands))]),
        strength,
        weights,
    )
