"""The lists that compare dealers."""

from collections.abc import Iterable

from dealer_assist.floor.staff.dealer_comparison import (
    FALSE_ALARMS,
    LEAST_ROUNDS,
    DealerComparison,
    Rate,
)
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import NOTHING, Listing, Show, Shown, line, pending

RATES_METHOD = (
    f"Peers are all the other dealers in the period. A rate needs {LEAST_ROUNDS} rounds. A dealer "
    "stands out only with more voids or corrected rounds than luck explains: among dealers who are "
    f"alike, at most one list in {1 / FALSE_ALARMS:.0f} marks anyone. That is a reason to look, "
    "not proof: a faulty shoe looks the same. Fouls depend on the players, and mark nobody."
)


def rates(show: Show, found: Iterable[DealerComparison]) -> Listing:
    titles = (
        *("Rounds dealt", "Voided", "Peers voided", "Corrected", "Peers corrected"),
        *("Hands fouled", "Peers' hands fouled"),
    )

    def pair(rate: Rate) -> tuple[Shown, Shown]:
        own = show.percent(rate.own)
        return own._replace(tone="loss") if rate.stands_out else own, show.percent(rate.peers)

    lines = [
        line(
            show.person(each.figures.username),
            show.count(each.figures.rounds + each.figures.voids),
            *(cell for rate in (each.voids, each.corrected, each.fouls) for cell in pair(rate)),
            _against_peers(each),
        )
        for each in found
    ]
    figures = (Column(title, right=True) for title in titles)
    return Listing([Column("Dealer"), *figures, Column("Against peers")], lines)


def _against_peers(dealer: DealerComparison) -> Shown:
    if dealer.voids.own is None or dealer.voids.peers is None:
        words = "too few rounds" if dealer.voids.own is None else "too few rounds by peers"
        return Shown(words, words, "muted")
    named = {"voids": dealer.voids, "corrections": dealer.corrected}
    if high := " and ".join(name for name, rate in named.items() if rate.stands_out):
        return pending(f"more {high}")
    return Shown("nothing stands out", "nothing stands out")


def money(show: Show, found: Iterable[DealerComparison]) -> Listing:
    titles = (
        *("Amount bet", "Bets voided", "Corrections paid", "Corrections collected", "Written off"),
        *("Shifts counted", "With a large variance", "Share of shortages", "Share of overages"),
    )
    lines = []
    for dealer in found:
        own = dealer.money
        shares = (
            show.money(each) if own.counted_shifts else NOTHING for each in (own.short, own.over)
        )
        lines.append(
            line(
                show.person(dealer.figures.username),
                *map(show.money, (own.bet, own.voided, own.paid, own.collected, own.written_off)),
                *map(show.count, (own.counted_shifts, own.large_variances)),
                *shares,
            )
        )
    return Listing([Column("Dealer"), *(Column(title, right=True) for title in titles)], lines)
