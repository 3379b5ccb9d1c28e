"""Checking an audit's filters and tolerance, and running it on a casino."""

import re
from functools import partial

from dealer_assist.audit.edge.verdicts import DEFAULT_TOLERANCE, EdgeAudit, audit_rounds
from dealer_assist.catalog import find_game, load_games
from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter, rounds_matching
from dealer_assist.odds.published import figures_for
from dealer_assist.rules.games import Game

_POINTS = re.compile(r"([0-9]{0,2}(?:[.,][0-9]{1,2})?)\s*(?:%|points?)?", re.I)


def parse_tolerance(text: str) -> float:
    """Read percentage points as a ratio. Empty text gives the default."""
    if not text.strip():
        return DEFAULT_TOLERANCE
    found = _POINTS.fullmatch(text.strip())
    points = float(found[1].replace(",", ".")) if found and found[1] else 0
    if not 0.1 <= points <= 50:
        raise RefusalError(
            Code.BAD_NUMBER,
            f"the tolerance is in points, from 0.1 to 50, like 2 or 1.5; not {quoted(text)}",
        )
    return points / 100


def rule_versions(casino: Casino, repo: Repository) -> list[Game]:
    """Every version that the casino has adopted or has on file, those on file last."""
    on_file = {game.digest: game for game in load_games(casino.folder).values()}
    adopted = [each.data.rules for each in repo.adoptions() if each.data.digest not in on_file]
    return [*adopted, *on_file.values()]


def audit_casino(
    casino: Casino, repo: Repository, chosen: RoundFilter, tolerance: float
) -> EdgeAudit:
    """Refuses an unknown game, table or dealer, whose empty report would look like a pass."""
    if chosen.first_day and chosen.last_day and chosen.first_day > chosen.last_day:
        raise RefusalError(Code.BAD_DATE, "the period ends before it starts")
    if chosen.game is not None:
        find_game({game.id: game for game in rule_versions(casino, repo)}, chosen.game)
    if chosen.table is not None:
        repo.table(chosen.table)
    if chosen.dealer is not None:
        repo.person(chosen.dealer)
    return audit_rounds(
        rounds_matching(repo, chosen),
        repo.game,
        partial(figures_for, data_folder=casino.folder),
        tolerance,
    )
