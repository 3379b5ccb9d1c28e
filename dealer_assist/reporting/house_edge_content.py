"""The house-edge audit's text, tables and charts, shared by its PDF, its page and its files."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dealer_assist.audit.edge.findings import Finding
from dealer_assist.audit.edge.result import Point
from dealer_assist.audit.edge.scope import audit_casino, evidence_rounds
from dealer_assist.audit.edge.verdicts import EdgeAudit, GameAudit
from dealer_assist.audit.exported import ExportedCasino
from dealer_assist.audit.verify.findings import Progress, no_progress
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.odds.published import command_to_compute
from dealer_assist.reporting import house_edge_lead as lead
from dealer_assist.reporting import house_edge_words as words
from dealer_assist.reporting import spreadsheet
from dealer_assist.reporting.charts import Plot, running_plot
from dealer_assist.reporting.house_edge_figures import ShowOdds, Table
from dealer_assist.reporting.house_edge_tables import edge_table, game_tables, verdict_table
from dealer_assist.reporting.listing import Shown

CHART_WIDTH = 252
AUDIT_HEADER = ("Game", "Table", "Row", "Column", "Value")


class FindingText(NamedTuple):
    game: str
    title: str
    evidence: list[str]
    listed: str
    rounds: list[int]


class Section(NamedTuple):
    title: str
    digest: str
    tables: list[Table]


class Content(NamedTuple):
    filters: str
    headline: Shown
    established: list[tuple[str, Shown]]
    notes: list[str]
    summary: list[Table]
    """What goes before the charts. `details` follow them, and any findings."""
    charts: list[tuple[str, Plot]]
    missing: list[str]
    findings: list[FindingText]
    details: list[Table]
    sections: list[Section]


def audit_content(
    casino: Casino,
    repo: Repository,
    chosen: RoundFilter,
    tolerance: float,
    progress: Progress = no_progress,
    *,
    most_rounds: int | None = words.MOST_ROUNDS_LISTED,
) -> Content:
    audit, show = audit_casino(casino, repo, chosen, tolerance, progress), ShowOdds(repo)
    named = [(words.game_name(each, audit), each) for each in audit.games]
    paths = [(name, each.breakdown.path) for name, each in named if each.breakdown]
    height = 150 if len(paths) <= 2 else 98

    def tables(*makers: Callable[[ShowOdds, EdgeAudit], Table]) -> list[Table]:
        return [table for make in makers if (table := make(show, audit)).listing.lines]

    def in_words(name: str, audited: GameAudit, finding: Finding) -> FindingText:
        rounds = evidence_rounds(repo, chosen, audited, finding, most_rounds)
        title, listed = words.finding_title(show, finding), words.rounds_text(show, finding, rounds)
        return FindingText(name, title, words.evidence(show, finding), listed, rounds)

    return Content(
        words.filters_text(show, chosen, tolerance),
        lead.headline(show, audit),
        lead.established(show, audit),
        list(_notes(repo.formats, audit)),
        tables(lead.luck_table),
        [(name, _plot(repo.formats, path, height)) for name, path in paths],
        [
            _missing(casino, name, each)
            for name, each in named
            if each.game.has_bank and not each.theory
        ],
        [in_words(name, each, finding) for name, each in named for finding in each.findings],
        tables(lead.pointer_table, verdict_table, lead.table_of_tests, edge_table),
        [
            Section(name, each.game.digest, list(game_tables(show, each, tolerance)))
            for name, each in named
        ],
    )


def audit_rows(content: Content) -> Iterator[tuple[spreadsheet.Value, ...]]:
    """One figure a line, and every round of every finding."""
    yield None, "Filters", None, None, content.filters
    for about, point in (("Headline", content.headline), *content.established):
        yield None, "Established", about, None, point.text
    tables = [(None, table) for table in (*content.summary, *content.details)]
    of_games = [(section.title, table) for section in content.sections for table in section.tables]
    for game, table in (*tables, *of_games):
        for name, *values in table.listing.rows():
            row = str(name).removeprefix("+ ").removeprefix("= ")
            for column, value in zip(table.listing.header()[1:], values, strict=True):
                if value not in ("", None):
                    yield game or row, table.title, game and row, column, value
    for report in content.findings:
        for text in report.evidence:
            yield report.game, "Findings", report.title, "Evidence", text
        for round_ in report.rounds:
            yield report.game, "Findings", report.title, "Round", round_


def _notes(formats: Formats, audit: EdgeAudit) -> Iterator[str]:
    if audit.span:
        yield f"Rounds from {' to '.join(map(formats.moment, audit.span))}."
    if audit.open_rounds:
        yield f"Rounds still open, and left out: {audit.open_rounds}."


def _plot(formats: Formats, path: list[Point], height: float) -> Plot:
    rounds, actual, house_way, theory, margin, deviation = zip(*path, strict=True)
    return running_plot(
        CHART_WIDTH,
        height,
        house_way,
        formats.short_money,
        "Rounds",
        steps=rounds,
        expected=theory,
        margin=margin,
        usual=deviation,
        beside=actual,
        format_count=formats.count,
    )


def _missing(casino: Casino, name: str, audited: GameAudit) -> str:
    if isinstance(casino, ExportedCasino):
        folder, remedy = None, "the casino must compute it and export again. The command is"
    else:
        folder, remedy = casino.folder, "compute it with"
    command = command_to_compute(audited.game, "house-way", "house-way", folder)
    return (
        f"{name}: the theoretical edge of these rules is missing, so the result, the deals and the "
        f"voids were not tested. With version {words.version(audited.game)} of the game's files in "
        f"the data folder, {remedy}: {command}"
    )
