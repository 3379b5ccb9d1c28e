"""Each player's rating, worked out from the entries of their rounds as they now stand."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from dealer_assist.audit.edge.play import replay_of
from dealer_assist.audit.edge.replay import results
from dealer_assist.audit.edge.scope import rules_of
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.corrections.working import settled_at
from dealer_assist.floor.players.queries import Days, played_hands, rounds_before_share_outs
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.record import SettledRound
from dealer_assist.floor.rounds.rows import ROUNDS, read_rounds
from dealer_assist.floor.rounds.settlement import paid
from dealer_assist.floor.schema import rounds
from dealer_assist.rules.cards import all_cards, parse_setting
from dealer_assist.rules.games import Game

Visit = tuple[str, str]
"""A player's reference and a gaming day."""


class Rating(Struct):
    """Every field is a sum, so that visits add up to a period."""

    visits: int = 0
    played_ms: int = 0
    hands: int = 0
    bets: int = 0
    """The hands with a bet: not those as the banker, nor re-deals."""
    total_bet: int = 0
    players_win: int = 0
    """The chips that the player really got, before fees."""
    house_win: int = 0
    theoretical_win: int = 0
    """The house's, rounded once for each visit."""
    hands_without_edge: int = 0
    """Those against the house under rules whose edge has not been computed."""
    fees: int = 0
    setting_cost: int = 0
    """How much more the same cards would have won, set the house way."""


def total(ratings: Iterable[Rating]) -> Rating:
    return Rating(*map(sum, zip(*map(astuple, ratings), strict=True)))


def rate_visits(
    casino: Casino, repo: Repository, days: Days, players: Collection[str] | None
) -> dict[Visit, Rating]:
    """With `players` None, of every reference."""
    theory, shares_after = rules_of(casino, repo).theory, _share_finder(repo)
    ratings: dict[Visit, Rating] = defaultdict(lambda: Rating(visits=1))
    bet_with_house: dict[Visit, Counter[str]] = defaultdict(Counter)
    last_round: dict[Visit, int] = {}
    for batch in played_hands(repo, days, players):
        query = ROUNDS.where(rounds.c.number.in_({hand.round for hand in batch}))
        records = {
            each.number: settled_at(each.bets.data.table, each.number, each)
            for each in read_rounds(repo.connection, query)
        }
        costs = _setting_costs(repo, records.values())
        for hand in batch:
            visit, record = (hand.player, hand.day), records[hand.round]
            rating, settlement = ratings[visit], record.settlement
            bet = sum(each.bet for each in settlement.seats if each.seat == hand.seat)
            fee = sum(each.fee for each in record.bets.data.bets if each.seat == hand.seat)
            won = _chips_got(record, hand.seat) + shares_after(record).get(hand.seat, 0)
            # Two seats in one round take no longer than one.
            if last_round.get(visit) != hand.round:
                last_round[visit] = hand.round
                rating.played_ms += hand.took_ms or 0
            rating.hands += 1
            rating.bets += bet > 0
            rating.total_bet += bet
            rating.players_win += won
            rating.fees += fee
            rating.setting_cost += costs[hand.round, hand.seat]
            if settlement.bank and settlement.banker_seat is None:
                rating.house_win -= won
                bet_with_house[visit][settlement.rules] += bet
                rating.hands_without_edge += theory(settlement.rules) is None
    for visit, rating in ratings.items():
        figures = ((theory(rules), bet) for rules, bet in bet_with_house[visit].items())
        expected = sum(figure.edge * bet for figure, bet in figures if figure)
        rating.theoretical_win = round(expected) + rating.fees
        rating.house_win += rating.fees
    return dict(ratings)


def _chips_got(record: SettledRound, seat: int) -> int:
    """With what corrections, chip adjustments and the cage have moved since."""
    moves = (move for entry in record.amendments for move in entry.data.moved)
    return paid(record.settled.data).get(seat, 0) + sum(m.amount for m in moves if m.seat == seat)


def _share_finder(repo: Repository) -> Callable[[SettledRound], dict[int, int]]:
    """Gives each seat's share, if a round's carry was shared out and not played for."""

    worth_a_look = cache(partial(rounds_before_share_outs, repo))

    def shares_after(record: SettledRound) -> dict[int, int]:
        if record.settlement.pots and record.number in worth_a_look(record.bets.data.shift):
            for entry in repo.table_entries(record.settled):
                if isinstance(entry.data, ev.CarryShared):
                    return dict.fromkeys(entry.data.seats, entry.data.share)
                if isinstance(entry.data, ev.RoundSettled):
                    break
        return {}

    return shares_after


def _setting_costs(repo: Repository, records: Iterable[SettledRound]) -> Counter[tuple[int, int]]:
    """By round and seat."""
    by_rules, costs = defaultdict(list), Counter[tuple[int, int]]()
    for record in records:
        by_rules[record.settlement.rules].append(record)
    for digest, of_game in by_rules.items():
        for place, cost in _costs_in_game(repo.game(digest), of_game):
            costs[place] += cost
    return costs


def _costs_in_game(
    game: Game, records: list[SettledRound]
) -> Iterator[tuple[tuple[int, int], int]]:
    """One side is set the house way, and the other stays as it was laid."""
    hands = [(each, seat) for each in records for seat in each.settlement.seats if seat.cards]
    if not hands or (replay := replay_of(game)) is None:
        return
    texts = [seat.cards for _, seat in hands] + [each.settlement.bank or "" for each, _ in hands]
    house_way, laid, *_ = replay.settings(np.array([all_cards(parse_setting(t)) for t in texts]))
    seats, banks = slice(len(hands)), slice(len(hands), None)
    if_seat_had = results(house_way[:, seats], laid[:, banks]).tolist()
    if_bank_had = results(laid[:, seats], house_way[:, banks]).tolist()
    for (record, seat), own, against in zip(hands, if_seat_had, if_bank_had, strict=True):
        yield (record.number, seat.seat), seat.bet * own - seat.net
        if (banker := record.settlement.banker_seat) and seat.outcome != "surrender":
            yield (record.number, banker), seat.net - seat.bet * against
