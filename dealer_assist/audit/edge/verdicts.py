"""From a running tally to a verdict, with its grounds, for each game."""

from typing import Literal, NamedTuple

from dealer_assist.audit.edge import frequencies
from dealer_assist.audit.edge.evidence import Alarm
from dealer_assist.audit.edge.findings import Finding, Signal, Test, finding
from dealer_assist.audit.edge.play import Subject
from dealer_assist.audit.edge.pointers import Pointer, Rates
from dealer_assist.audit.edge.result import Actual, Breakdown
from dealer_assist.audit.edge.running import GameTally, Rules, RunningTally
from dealer_assist.audit.edge.tallies import Tallies
from dealer_assist.floor.events import Bank
from dealer_assist.odds.published import Figure
from dealer_assist.rules.games import Game

Verdict = Literal["consistent", "investigate", "too-few", "no-theory", "no-edge"]

DEFAULT_TOLERANCE = 0.02


class GameAudit(NamedTuple):
    """The audit of one rule version with one kind of bank."""

    game: Game
    bank: Bank
    verdict: Verdict
    rounds: int
    """Only settled rounds count here, and in `hands` and `bet`."""
    hands: int
    bet: int
    voids: int
    theory: Figure | None
    actual: Actual | None
    """None unless the house banks. `breakdown` is also None without a `theory`."""
    breakdown: Breakdown | None
    tested: dict[Test, int]
    """For each test that could be made, the most rounds that one subject gave it."""
    findings: tuple[Finding, ...]
    pointers: list[Pointer]
    setting_rates: list[Rates]
    ranks: list[frequencies.Frequency]
    kinds: list[frequencies.KindFrequency]
    dealers: dict[str, frequencies.DealerTally]
    tallies: Tallies


class EdgeAudit(NamedTuple):
    games: list[GameAudit]
    tolerance: float
    open_rounds: int
    span: tuple[str, str] | None
    is_closed_month: bool = False
    """Whether it is of all the play of a calendar month that can have no more."""


def judge(tally: RunningTally, rules: Rules, tolerance: float = DEFAULT_TOLERANCE) -> EdgeAudit:
    games = [_judge(each, rules.game(each.digest), tolerance) for each in tally.games.values()]
    games.sort(key=lambda each: (("house", "player", "none").index(each.bank), each.game.title))
    return EdgeAudit(games, tolerance, tally.open_rounds, tally.span)


def _judge(tally: GameTally, game: Game, tolerance: float) -> GameAudit:
    result, theory, is_house = tally.result, tally.theory, tally.bank == "house"
    breakdown = result.break_down(theory, tolerance) if theory and is_house else None
    findings = [*_payout_findings(tally.tallies), *tally.watches.findings(), *result.findings()]
    findings.sort(key=lambda each: (each.raised_in, each.test, str(each.subject)))
    tested = tally.watches.most_rounds()
    if result.settled.rounds:
        tested["payouts"] = result.settled.rounds
        if breakdown:
            tested["band"] = result.settled.rounds
    return GameAudit(
        game=game,
        bank=tally.bank,
        verdict="investigate" if findings else _verdict(tally.bank, breakdown, tolerance),
        rounds=result.settled.rounds,
        hands=result.settled.hands,
        bet=result.settled.bet,
        voids=result.voided.rounds,
        theory=theory,
        actual=result.actual() if is_house else None,
        breakdown=breakdown,
        tested=tested,
        findings=tuple(findings),
        pointers=tally.settings.pointers(),
        setting_rates=tally.settings.rates(),
        ranks=tally.counts.rank_frequencies(game),
        kinds=tally.counts.kind_frequencies(game),
        dealers=dict(sorted(tally.counts.dealers.items())),
        tallies=tally.tallies,
    )


def _payout_findings(tallies: Tallies) -> list[Finding]:
    if not (wrong := tallies.wrong_payouts):
        return []
    alarm = Alarm(wrong[0], wrong[-1], len(wrong), len(wrong), 0, wrong[0], 0)
    return [finding("payouts", Subject(), [Signal("rounds settled wrongly", alarm)], wrong)]


def _verdict(bank: Bank, breakdown: Breakdown | None, tolerance: float) -> Verdict:
    if bank != "house":
        return "no-edge"
    if breakdown is None:
        return "no-theory"
    _, low, high = breakdown.departure
    return "consistent" if -tolerance < low and high < tolerance else "too-few"
