"""Measures the house-edge audit: its false alarms, what it takes to catch a cheat, its page."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import click

from benchmarks.big_casino import build
from dealer_assist.audit.edge.scope import whole_month
from dealer_assist.demo import cast
from dealer_assist.floor.casino import Casino, open_casino
from dealer_assist.floor.months.queries import months_with_play
from dealer_assist.reporting.house_edge_watch import audit_new_play
from dealer_assist.web.app import create_app
from tests.support.audit_casinos import (
    BANKED,
    CARELESS,
    CHEATS_NUMBER,
    CHEATS_SEAT,
    GAMES,
    GREEDY,
    SHARING,
    Cheat,
    audited,
    banked_table,
    honest_casino,
    with_losers_thrown_in,
)

CHEATS_TABLE = 7
CHEATS: dict[Cheat, tuple[str, int | None, int, int]] = {
    # The test and the seat that a finding must name; the runs; the rounds in each.
    "short-deck": ("deck", None, 100, 80),
    "peeking": ("settings", CHEATS_SEAT, 100, 400),
    "peeking-sometimes": ("settings", CHEATS_SEAT, 50, 1_000),
    "voiding": ("voids", CHEATS_SEAT, 100, 2_500),
    "voiding-unseen": ("dealing", CHEATS_SEAT, 20, 40_000),
}


def rounds_to_catch(cheat: Cheat, seed: int, rounds: int, fullness: float) -> tuple[float, float]:
    """At a Swedish Brag table that opens after six honest ones, which have the first claim on risk.

    No test's threshold depends on later rounds, so one audit tells when a rerun would have spoken.
    Returns the rounds until the table or seat is named, and until the player's reference is.
    """
    random, numbers = Random(seed), count(1)
    honest = [
        banked_table(random, numbers, game, table)
        for table, game in zip(range(1, CHEATS_TABLE), cycle(BANKED))
    ]
    before = list(islice(map(next, cycle(honest)), 60))
    table = banked_table(
        random, numbers, GAMES["swedish-brag"], CHEATS_TABLE, cheat=cheat, fullness=fullness
    )
    audit = audited(record for part in (before, islice(table, rounds)) for record in part)

    test, seat, *_ = CHEATS[cheat]
    raised = {
        each.subject[:3]: each.raised_in - len(before)
        for game in audit.games
        for each in game.findings
        if each.test == test
    }
    by_reference = raised.get((None, None, f"P{CHEATS_NUMBER}"), math.inf)
    return raised.get((CHEATS_TABLE, seat, None), math.inf), by_reference


@click.group()
def main() -> None:
    """Run from the project's folder as `python -m benchmarks.audit COMMAND`."""


@main.command()
@click.option("--casinos", default=400, show_default=True)
@click.option("--rounds", default=600, show_default=True)
def honest(casinos: int, rounds: int) -> None:
    """Count the honest casinos in which the audit finds anything, at any point."""
    alarms, tests, hands, widest = 0, Counter(), 0, 0.0
    looks = Counter()
    for seed in range(casinos):
        games = audited(honest_casino(seed, rounds)).games
        found = [finding.test for game in games for finding in game.findings]
        alarms, hands = alarms + bool(found), hands + sum(game.hands for game in games)
        tests.update(found)
        for parts in (game.breakdown for game in games if game.breakdown):
            widest = max(widest, *(abs(at.house_way - at.theory) / at.margin for at in parts.path))
            if parts.one_look_margin:
                looks[abs(parts.cards) > parts.one_look_margin] += 1
    click.echo(f"{casinos} casinos of {rounds:,} rounds, {hands:,} hands in all")
    click.echo(f"False alarms: {alarms} ({alarms / casinos:.2%})")
    click.echo(f"By test: {dict(tests)}. The wildest path went {widest:.0%} of the way to its band")
    click.echo(f"Outside the range for one look: {looks[True]} of {looks.total()} games")


@main.command()
@click.argument("names", nargs=-1, type=click.Choice(list(CHEATS)))
@click.option("--runs", type=int, help="By default, each cheat's own number.")
@click.option("--fullness", default=0.5, show_default=True, help="The chance that a seat is taken.")
def cheats(names: tuple[Cheat, ...], runs: int | None, fullness: float) -> None:
    """Find how many rounds at the cheat's table it takes to catch each."""
    for cheat in names or CHEATS:
        test, _, usual_runs, rounds = CHEATS[cheat]
        caught = [
            rounds_to_catch(cheat, seed, rounds, fullness) for seed in range(runs or usual_runs)
        ]
        for by, taken in zip(
            ("place", "reference"), map(sorted, zip(*caught, strict=True)), strict=True
        ):
            if by == "place" or test == "settings":
                half, nine_in_ten = (taken[math.ceil(len(taken) * part) - 1] for part in (0.5, 0.9))
                click.echo(
                    f"{cheat}, by {by}: half by {half:,} rounds, nine in ten by {nine_in_ten:,}; "
                    f"{taken.count(math.inf)} of {len(taken)} not caught in {rounds:,}"
                )


@main.command()
@click.option("--runs", default=8, show_default=True)
@click.option("--rounds", default=1_500, show_default=True)
def innocents(runs: int, rounds: int) -> None:
    """Count the full tables of odd but honest setters at which anyone is called a peeker."""
    for name, (style, shown) in {
        "careless": (CARELESS, iter),
        "sharing": (SHARING, iter),
        "greedy, losers thrown in": (GREEDY, with_losers_thrown_in),
        "careless, losers thrown in": (CARELESS, with_losers_thrown_in),
    }.items():
        named = 0
        for seed, game in zip(range(runs), cycle(BANKED)):
            table = banked_table(Random(seed), count(1), game, style=style, fullness=1)
            (audit,) = audited(shown(islice(table, rounds))).games
            named += any(finding.test == "settings" for finding in audit.findings)
        click.echo(f"{name}: {named} of {runs} tables of {rounds:,} rounds")


@main.command()
@click.argument("sizes", nargs=-1, type=int, required=True)
def page(sizes: tuple[int, ...]) -> None:
    """The page's processor time in casinos of so many rounds, once a server has tallied them."""
    with TemporaryDirectory() as home:
        folders = {size: Path(home, str(size)) for size in sizes}
        build(folders)
        for folder in folders.values():
            with closing(open_casino(folder)) as casino:
                _time_pages(casino)


def _time_pages(casino: Casino) -> None:
    tallying = _seconds(partial(audit_new_play, casino))
    with casino.reading() as repo:
        rounds, months = repo.counters.last_round, sorted(months_with_play(repo), reverse=True)
    month, client = whole_month(months[:2][-1]), create_app(casino).test_client()
    client.application.config["WTF_CSRF_ENABLED"] = False
    client.post("/sign-in", data={"username": cast.BOSS.username, "password": cast.PASSWORD})
    click.echo(f"{rounds:,} rounds: tallied in {tallying:.1f} s")
    for path in ("/house-edge", f"/house-edge?from={month.first_day}&to={month.last_day}"):
        text = client.get(path).text
        assert "Payouts" in text
        took = median(_seconds(partial(client.get, path)) for _ in range(5))
        click.echo(f"  {path}: {took * 1000:.0f} ms, with {text.count('<h2>Finding')} findings")
    click.echo(f"  a turn with no new play: {_seconds(partial(audit_new_play, casino)):.2f} s")


def _seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


if __name__ == "__main__":
    main()
