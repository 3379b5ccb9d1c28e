"""Checking an audit's filters and tolerance, and running it on a casino."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from functools import cache
from itertools import count

from sqlalchemy import ColumnElement, Exists, exists, select, true, tuple_

from dealer_assist.audit.edge import saved
from dealer_assist.audit.edge.findings import Finding
from dealer_assist.audit.edge.running import Rules, RunningTally
from dealer_assist.audit.edge.saved import Period
from dealer_assist.audit.edge.verdicts import DEFAULT_TOLERANCE, EdgeAudit, GameAudit, judge
from dealer_assist.audit.verify.findings import Progress, no_progress
from dealer_assist.catalog import find_game, versions_on_file
from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import decode_entry
from dealer_assist.floor.events import PlayerAmended
from dealer_assist.floor.months.calendar import first_day, last_day, month_of
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.schema import hands, rounds
from dealer_assist.ledger import store
from dealer_assist.odds.published import Figure, figures_for
from dealer_assist.rules.games import BANK, Game

_WORTH_SAVING = 1_000
"""An audit that had to read this many rounds saves its tally for the next."""
_ROUNDS_IN_A_STEP = 500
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
    on_file = versions_on_file(casino.folder)
    adopted = [each.data.rules for each in repo.adoptions() if each.data.digest not in on_file]
    return [*adopted, *on_file.values()]


def whole_month(month: str) -> RoundFilter:
    return RoundFilter(first_day=first_day(month), last_day=last_day(month))


def audit_casino(
    casino: Casino,
    repo: Repository,
    chosen: RoundFilter,
    tolerance: float,
    progress: Progress = no_progress,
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
    rules, period = rules_of(casino, repo), Period(chosen)
    is_month = chosen.first_day is not None and chosen == whole_month(month_of(chosen.first_day))
    save_after = _WORTH_SAVING if is_month or chosen == RoundFilter() else None
    audit = judge(carry_on(casino, repo, period, rules, save_after, progress), rules, tolerance)
    if is_month and chosen.first_day and chosen.last_day:
        is_closed = _is_over(casino, repo, chosen.first_day, chosen.last_day)
        return audit._replace(is_closed_month=is_closed)
    return audit


def rules_of(casino: Casino, repo: Repository) -> Rules:
    @cache
    def theory(digest: str) -> Figure | None:
        game = repo.find_game(digest)
        figures = figures_for(game, casino.folder) if game and game.has_bank else {}
        return figures.get(("house-way", "house-way"))

    return Rules(repo.game, theory)


def carry_on(
    casino: Casino,
    repo: Repository,
    period: Period,
    rules: Rules,
    save_after: int | None,
    progress: Progress = no_progress,
) -> RunningTally:
    """The saved tally with every later round. It is saved again if that adds `save_after`."""
    tally = saved.latest(repo, period, rules)
    to_read, read = saved.count_rounds(repo, period, tally.last_round), count(1)

    def counted(records: Iterator[RoundRecord]) -> Iterator[RoundRecord]:
        for record, done in zip(records, read, strict=False):
            if done % _ROUNDS_IN_A_STEP == 0 or done == to_read:
                progress(done, to_read)
            yield record

    if save_after is not None and to_read >= save_after:
        ended = saved.rounds_of(repo, period, tally.last_round, saved.last_to_save(repo))
        for _ in tally.add_in_batches(counted(ended), rules):
            saved.save(casino.database, repo, period, tally)
    tally.add(counted(saved.rounds_of(repo, period, tally.last_round)), rules)
    return tally


def evidence_rounds(
    repo: Repository, chosen: RoundFilter, audited: GameAudit, finding: Finding, most: int | None
) -> list[int]:
    """The first `most` of the rounds that a finding rests on."""
    if finding.rounds:
        return list(finding.rounds[:most])
    stretch, (table, seat, player, dealer) = finding.signals[0].alarm, finding.subject
    in_round = exists().where(hands.c.round == rounds.c.number)
    a_player_banks = in_round.where(hands.c.outcome == "bank")
    query = select(rounds.c.number).where(
        *Period(chosen).between(stretch.first - 1, stretch.last),
        rounds.c.rules == audited.game.digest,
        rounds.c.status == "settled",
        a_player_banks if audited.bank == "player" else ~a_player_banks,
    )
    bettor = in_round.where(hands.c.outcome != "bank")
    for value, condition in (
        (table, rounds.c.table_id == table),
        (dealer, rounds.c.dealer == dealer),
        (seat != BANK and seat, bettor.where(hands.c.seat == seat)),
        (player, _as_dealt_to(repo, player, bettor) if player else true()),
    ):
        query = query.where(condition) if value else query
    return list(repo.connection.scalars(query.order_by(rounds.c.number).limit(most)))


def _as_dealt_to(repo: Repository, player: str, bettor: Exists) -> ColumnElement[bool]:
    """The audit goes by the references as they were dealt, so that no amendment hides a player."""
    dealt: dict[tuple[int, int], str] = {}
    for entry in repo.entries_of(PlayerAmended):
        if player in (entry.data.was, entry.data.now):
            for number in entry.data.rounds:
                dealt.setdefault((number, entry.data.seat), entry.data.was)
    taken = [number for (number, _), was in dealt.items() if was == player]
    given = [place for place, was in dealt.items() if was != player]
    own = bettor.where(hands.c.player == player, tuple_(hands.c.round, hands.c.seat).not_in(given))
    return own | rounds.c.number.in_(taken)


def _is_over(casino: Casino, repo: Repository, first: date, last: date) -> bool:
    """By the ledger's last entry, since an export may be read long after it was made."""
    latest = store.body_at(repo.connection, store.ledger_size(repo.connection) - 1)
    today = casino.gaming_day(datetime.fromisoformat(decode_entry(latest or b"").time))
    open_days = (repo.shift(table.shift).gaming_day for table in repo.tables() if table.shift)
    return today > last and not any(str(first) <= day <= str(last) for day in open_days)
