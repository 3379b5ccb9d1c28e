"""However a search reaches its rounds, it finds what reading every round would."""

from itertools import combinations
from random import Random

from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds import search
from dealer_assist.floor.rounds.queries import RoundFilter, rounds_matching
from dealer_assist.floor.rounds.search import RoundSearch, search_rounds
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, LOSER, WINNER

OF_ROUND = {
    "table": lambda record, table: record.bets.data.table == table,
    "dealer": lambda record, dealer: record.dealer == dealer,
    "number": lambda record, number: record.number == number,
    "opened_from": lambda record, time: record.bets.time >= time,
    "opened_before": lambda record, time: record.bets.time < time,
}
OF_HAND = {
    "seat": lambda bet, _, seat: bet.seat == seat,
    "player": lambda bet, _, player: bet.player == player,
    "outcome": lambda _, result, outcome: result.outcome == outcome,
    "amount": lambda _, result, amount: amount in (result.bet, abs(result.net)),
    "won_at_least": lambda _, result, win: result.net >= win,
}


def matches(record, filters):
    hands = zip(record.bets.data.bets, record.settlement.seats, strict=True)
    return all(OF_ROUND[name](record, filters[name]) for name in filters.keys() & OF_ROUND) and any(
        all(OF_HAND[name](*hand, filters[name]) for name in filters.keys() & OF_HAND)
        for hand in hands
    )


def deal_with_a_clock_that_steps_back(floor):
    chance = Random(1)
    floor.open_table()
    floor.open_table(dealer="dealer2")
    floor.do(record_event, ev.SeatTaken(1, 2, "M-77"))
    for number in range(1, 21):
        floor.clock.advance(minutes=-8 if number == 17 else 1)
        table, (winner, loser) = chance.choice((1, 2)), chance.sample((1, 2, 3), 2)
        floor.lock({seat: chance.choice((500, 1000, 2500)) for seat in (winner, loser)}, table)
        floor.settle({0: BANK, winner: WINNER, loser: LOSER}, table)


def test_every_pair_of_filters_finds_the_same_by_every_route(floor, monkeypatch):
    deal_with_a_clock_that_steps_back(floor)
    with floor.casino.reading() as repo:
        records = list(rounds_matching(repo, RoundFilter()))[::-1]
        times = sorted({record.bets.time for record in records})
        single = [
            *[("table", 1), ("dealer", "dealer2"), ("number", 7), ("seat", 2), ("player", "M-77")],
            *[("outcome", "win"), ("amount", 1000), ("won_at_least", 1000)],
            *[("opened_from", times[6]), *(("opened_before", time) for time in times[::4])],
        ]
        searches = [dict(some) for size in (0, 1, 2) for some in combinations(single, size)]
        found_something = 0
        for filters in searches:
            right = [record.number for record in records if matches(record, filters)]
            found_something += bool(right)
            for few, count, skip in ((0, None, 0), (0, 2, 1), (12, 3, 0), (1000, 2, 1)):
                monkeypatch.setattr(search, "FEW_ROWS", few)
                found = search_rounds(repo, RoundSearch(**filters), count, skip)
                assert [record.number for record in found] == right[skip:][:count], (filters, few)
    assert found_something > len(searches) / 2
