"""The audit of a stream of rounds: a verdict, with its grounds, for each game."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from dealer_assist.audit.edge import frequencies, people
from dealer_assist.audit.edge.deck import deck_findings
from dealer_assist.audit.edge.evidence import FALSE_ALARMS, share
from dealer_assist.audit.edge.findings import Finding
from dealer_assist.audit.edge.play import Play
from dealer_assist.audit.edge.result import (
    Actual,
    Breakdown,
    actual_result,
    band_findings,
    break_down,
    total,
)
from dealer_assist.audit.edge.tallies import Tallies
from dealer_assist.floor.events import Bank
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.odds.published import Banker, Figure, Player
from dealer_assist.rules.games import Game

Figures = Mapping[tuple[Player, Banker], Figure]
Verdict = Literal["consistent", "investigate", "too-few", "no-theory", "no-edge"]

DEFAULT_TOLERANCE = 0.02


class GameAudit(NamedTuple):
    """The audit of one rule version with one kind of bank. Results are never pooled."""

    game: Game
    bank: Bank
    verdict: Verdict
    rounds: int
    """Only settled rounds count here, and in `hands` and `bet`."""
    hands: int
    bet: int
    voids: int
    theory: Figure | None
    missing: tuple[Player, ...]
    """The strategies whose edge against the house way is needed but has not been computed."""
    actual: Actual | None
    """None unless the house banks. `breakdown` is also None without a `theory`."""
    breakdown: Breakdown | None
    findings: tuple[Finding, ...]
    ranks: list[frequencies.Frequency]
    kinds: list[frequencies.KindFrequency]
    dealers: list[frequencies.DealerTally]
    tallies: Tallies


class EdgeAudit(NamedTuple):
    games: list[GameAudit]
    tolerance: float
    open_rounds: int
    span: tuple[str, str] | None
    """When the first and the last of the ended rounds were opened."""


def audit_rounds(
    records: Iterable[RoundRecord],
    game_of: Callable[[str], Game],
    figures_of: Callable[[Game], Figures],
    tolerance: float = DEFAULT_TOLERANCE,
) -> EdgeAudit:
    """Reads the rounds once, in the order in which they were opened."""
    plays: dict[tuple[str, bool], Play] = {}
    open_rounds, span = 0, None
    for record in records:
        if not (record.settled or record.voided):
            open_rounds += 1
            continue
        span = (span[0] if span else record.bets.time, record.bets.time)
        key = digest, player_banks = record.bets.data.rules, record.bets.data.banker is not None
        if key not in plays:
            game = game_of(digest)
            bank: Bank = "player" if player_banks else "house"
            plays[key] = Play(game, bank if game.has_bank else "none")
        plays[key].add(record)
    games = []
    for earlier, key in enumerate(list(plays)):
        play = plays.pop(key)
        play.close()
        figures = figures_of(play.game) if play.game.has_bank else {}
        games.append(_audit_game(play, figures, tolerance, FALSE_ALARMS * share(earlier)))
    games.sort(key=lambda each: (("house", "player", "none").index(each.bank), each.game.title))
    return EdgeAudit(games, tolerance, open_rounds, span)


def _audit_game(play: Play, figures: Figures, tolerance: float, risk: float) -> GameAudit:
    needed: tuple[Player, ...] = ("house-way", "best") if play.game.has_bank else ()
    theory, best = figures.get(("house-way", "house-way")), figures.get(("best", "house-way"))
    findings, breakdown = list(deck_findings(play, risk)), None
    if theory and best:
        findings += people.setting_findings(play, theory.edge - best.edge, risk)
    if theory:
        findings += people.dealing_findings(play, theory.edge, risk)
    findings += people.correction_findings(play, risk)
    if theory and play.bank == "house":
        breakdown = break_down(play, theory, tolerance, risk)
        findings += band_findings(play, breakdown.path)
    settled = ~play.rounds["voided"]
    return GameAudit(
        game=play.game,
        bank=play.bank,
        verdict="investigate" if findings else _verdict(play.bank, breakdown, tolerance),
        rounds=total(settled),
        hands=total(play.rounds["hands"][settled]),
        bet=total(play.rounds["bet"][settled]),
        voids=total(~settled),
        theory=theory,
        missing=tuple(player for player in needed if (player, "house-way") not in figures),
        actual=actual_result(play) if play.bank == "house" else None,
        breakdown=breakdown,
        findings=tuple(sorted(findings, key=lambda finding: finding.raised_in)),
        ranks=frequencies.rank_frequencies(play),
        kinds=frequencies.kind_frequencies(play),
        dealers=frequencies.dealer_tallies(play),
        tallies=play.tallies,
    )


def _verdict(bank: Bank, breakdown: Breakdown | None, tolerance: float) -> Verdict:
    if bank != "house":
        return "no-edge"
    if breakdown is None:
        return "no-theory"
    _, low, high = breakdown.departure
    return "consistent" if -tolerance < low and high < tolerance else "too-few"
