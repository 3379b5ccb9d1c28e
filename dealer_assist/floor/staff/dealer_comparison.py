"""Each dealer's rates beside the other dealers', and the money that passed through their hands."""

from collections import Counter, defaultdict
from datetime import date
from math import exp, lgamma

from msgspec import Struct
from sqlalchemy import func, select

from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import decode_entry
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter, conditions
from dealer_assist.floor.schema import hands, journal, rounds
from dealer_assist.floor.shifts.queries import shifts_between
from dealer_assist.floor.staff.dealer_figures import DealerFigures, dealer_figures
from dealer_assist.ledger.store import entries

LEAST_ROUNDS = 100
"""A rate over fewer rounds is neither shown nor compared."""
FALSE_ALARMS = 0.01
"""At most this share of lists marks anyone, if every dealer's rounds go wrong equally often."""
_CORRECTING = ("correction", "chip-adjustment", "paid-at-the-cage")


class Rate(Struct, frozen=True):
    own: float | None
    peers: float | None
    stands_out: bool


class DealerMoney(Struct):
    bet: int = 0
    voided: int = 0
    paid: int = 0
    """To seats, by corrections, adjustments and the cage, for this dealer's rounds."""
    collected: int = 0
    written_off: int = 0
    counted_shifts: int = 0
    large_variances: int = 0
    short: int = 0
    """A shift's variance is shared among its dealers by the rounds that each dealt."""
    over: int = 0


class DealerComparison(Struct, frozen=True):
    figures: DealerFigures
    voids: Rate
    corrected: Rate
    fouls: Rate
    money: DealerMoney


def compare_dealers(
    casino: Casino, repo: Repository, days: tuple[date, date]
) -> list[DealerComparison]:
    chosen = RoundFilter(first_day=days[0], last_day=days[1])
    found = dealer_figures(repo, chosen)
    money: dict[str, DealerMoney] = defaultdict(DealerMoney)
    _add_bets(repo, chosen, money)
    corrected = _add_corrections(repo, chosen, money)
    _add_variances(casino, repo, days, money)
    level = FALSE_ALARMS / (2 * len(found) or 1)
    dealt = [each.rounds + each.voids for each in found]
    rates = (
        _rates([(each.voids, each.rounds + each.voids) for each in found], dealt, level),
        _rates([(corrected[each.username], each.rounds) for each in found], dealt, level),
        # Fouls depend on the game and on who sits down, so they mark nobody.
        _rates([(each.fouls, each.hands) for each in found], dealt, 0),
    )
    return [
        DealerComparison(each, voids, corrections, fouls, money[each.username])
        for each, voids, corrections, fouls in zip(found, *rates, strict=True)
    ]


def chance_of_so_many(own: int, chances: int, everyones: int, all_chances: int) -> float:
    """Fisher's exact test: that luck alone gives one dealer at least `own` of everyone's cases."""

    def log_ways(among: int, taken: int) -> float:
        return lgamma(among + 1) - lgamma(taken + 1) - lgamma(among - taken + 1)

    return sum(
        exp(
            log_ways(chances, cases)
            + log_ways(all_chances - chances, everyones - cases)
            - log_ways(all_chances, everyones)
        )
        for cases in range(own, min(chances, everyones) + 1)
    )


def _rates(counts: list[tuple[int, int]], dealt: list[int], level: float) -> list[Rate]:
    """`counts` has each dealer's cases and chances, and `dealt` their rounds."""
    all_cases, all_chances = sum(each[0] for each in counts), sum(each[1] for each in counts)

    def rate(cases: int, chances: int, in_rounds: int) -> float | None:
        return cases / chances if chances and in_rounds >= LEAST_ROUNDS else None

    rates = []
    for (cases, chances), own_rounds in zip(counts, dealt, strict=True):
        own = rate(cases, chances, own_rounds)
        peers = rate(all_cases - cases, all_chances - chances, sum(dealt) - own_rounds)
        stands_out = (
            own is not None
            and peers is not None
            and chance_of_so_many(cases, chances, all_cases, all_chances) < level
        )
        rates.append(Rate(own, peers, stands_out))
    return rates


def _add_bets(repo: Repository, chosen: RoundFilter, money: dict[str, DealerMoney]) -> None:
    query = (
        select(rounds.c.dealer, rounds.c.status, func.sum(hands.c.bet))
        .join_from(rounds, hands, hands.c.round == rounds.c.number)
        .where(*conditions(chosen))
        .group_by(rounds.c.dealer, rounds.c.status)
    )
    for dealer, status, bet in repo.connection.execute(query):
        if status == "voided":
            money[dealer].voided = int(bet)
        else:
            money[dealer].bet = int(bet)


def _add_corrections(
    repo: Repository, chosen: RoundFilter, money: dict[str, DealerMoney]
) -> Counter[str]:
    """Returns how many of each dealer's rounds were corrected, however often each was."""
    query = (
        select(rounds.c.dealer, entries.c.body)
        .join_from(rounds, journal, journal.c.round == rounds.c.number)
        .join(entries, entries.c.position == journal.c.entry)
        .where(*conditions(chosen), journal.c.exception.in_(_CORRECTING))
    )
    dealer_of_round = {}
    for dealer, body in repo.connection.execute(query):
        event, own = decode_entry(body).data, money[dealer]
        assert isinstance(event, ev.Amendment)
        dealer_of_round[event.round] = dealer
        own.paid += sum(max(each.amount, 0) for each in event.moved)
        own.collected += sum(max(-each.amount, 0) for each in event.moved)
        if isinstance(event, ev.RoundCorrected):
            own.written_off += sum(abs(each.amount) for each in event.written_off)
            own.written_off -= sum(abs(each.amount) for each in event.was_written_off)
        elif isinstance(event, ev.PaidAtCage):
            own.written_off -= event.written_off
    return Counter(dealer_of_round.values())


def _add_variances(
    casino: Casino, repo: Repository, days: tuple[date, date], money: dict[str, DealerMoney]
) -> None:
    query = (
        select(rounds.c.shift, rounds.c.dealer, func.count())
        .where(*conditions(RoundFilter(first_day=days[0], last_day=days[1])))
        .group_by(rounds.c.shift, rounds.c.dealer)
        .order_by(rounds.c.shift, rounds.c.dealer)
    )
    dealt: dict[int, dict[str, int]] = defaultdict(dict)
    for number, dealer, count in repo.connection.execute(query):
        dealt[number][dealer] = count
    for shift in shifts_between(repo, *days):
        if (variance := shift.variance) is None:
            continue
        left, rounds_left = abs(variance), sum(dealt[shift.number].values())
        for dealer, count in dealt[shift.number].items():
            # Taken from what is left, so that the shares add up to the variance.
            share, own = left * count // rounds_left, money[dealer]
            left, rounds_left = left - share, rounds_left - count
            own.counted_shifts += 1
            own.large_variances += abs(variance) > casino.variance_threshold
            own.short += share if variance < 0 else 0
            own.over += share if variance > 0 else 0
