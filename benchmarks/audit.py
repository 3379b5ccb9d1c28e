"""Measures the house-edge audit: its false alarms, and what it takes to catch a cheat."""

import math
from collections import Counter
from itertools import count, cycle, islice
from random import Random

import click

from dealer_assist.audit.edge.findings import Finding
from tests.support.audit_casinos import (
    BANKED,
    CHEATS_SEAT,
    GAMES,
    Cheat,
    audited,
    banked_table,
    honest_casino,
)

CHEATS_TABLE = 7
CHEATS: dict[Cheat, tuple[str, int | None, int, int]] = {
    # The test and the seat that a finding must name; the runs; the rounds in each.
    "short-deck": ("deck", None, 100, 300),
    "peeking": ("settings", CHEATS_SEAT, 100, 1_500),
    "voiding": ("voids", CHEATS_SEAT, 100, 2_500),
    "voiding-unseen": ("dealing", CHEATS_SEAT, 20, 40_000),
}


def rounds_to_catch(cheat: Cheat, seed: int, rounds: int) -> float:
    """At a Swedish Brag table that opens after six honest ones, which have the first claim on risk.

    No test's threshold depends on later rounds, so one audit tells when a rerun would have spoken.
    """
    random, numbers = Random(seed), count(1)
    honest = [
        banked_table(random, numbers, game, table)
        for table, game in zip(range(1, CHEATS_TABLE), cycle(BANKED))
    ]
    before = list(islice(map(next, cycle(honest)), 60))
    table = banked_table(random, numbers, GAMES["swedish-brag"], CHEATS_TABLE, cheat=cheat)
    audit = audited(record for part in (before, islice(table, rounds)) for record in part)

    def names_the_cheat(finding: Finding) -> bool:
        named = finding.test, finding.subject.seat, finding.subject.table
        return named == (*CHEATS[cheat][:2], CHEATS_TABLE)

    caught = [each for game in audit.games for each in filter(names_the_cheat, game.findings)]
    return min((each.raised_in - len(before) for each in caught), default=math.inf)


@click.group()
def main() -> None:
    """Run from the project's folder as `python -m benchmarks.audit COMMAND`."""


@main.command()
@click.option("--casinos", default=400, show_default=True)
@click.option("--rounds", default=2_500, show_default=True)
def honest(casinos: int, rounds: int) -> None:
    """Count the honest casinos in which the audit finds anything, at any point."""
    alarms, tests, hands, widest = 0, Counter(), 0, 0.0
    for seed in range(casinos):
        games = audited(honest_casino(seed, rounds)).games
        found = [finding.test for game in games for finding in game.findings]
        alarms, hands = alarms + bool(found), hands + sum(game.hands for game in games)
        tests.update(found)
        for path in (game.breakdown.path for game in games if game.breakdown):
            widest = max(widest, (abs(path.house_way - path.theory) / path.margin).max())
    click.echo(f"{casinos} casinos of {rounds:,} rounds, {hands:,} hands in all")
    click.echo(f"False alarms: {alarms} ({alarms / casinos:.2%})")
    click.echo(f"By test: {dict(tests)}. The wildest path went {widest:.0%} of the way to its band")


@main.command()
def cheats() -> None:
    """Find how many rounds at the cheat's table it takes to catch each."""
    for cheat, (_, _, runs, rounds) in CHEATS.items():
        taken = sorted(rounds_to_catch(cheat, seed, rounds) for seed in range(runs))
        median, nine_in_ten = (taken[math.ceil(runs * part) - 1] for part in (0.5, 0.9))
        click.echo(
            f"{cheat}: half by {median:,} rounds, nine in ten by {nine_in_ten:,}; "
            f"{taken.count(math.inf)} of {runs} not caught in {rounds:,}"
        )


if __name__ == "__main__":
    main()
