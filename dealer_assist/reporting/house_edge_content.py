"""The house-edge audit's text, tables and charts, shared by its PDF, its page and its files."""

from collections.abc import Iterator
from typing import NamedTuple

from dealer_assist.audit.edge.findings import Finding
from dealer_assist.audit.edge.replay import Ints
from dealer_assist.audit.edge.result import RunningTotals
from dealer_assist.audit.edge.scope import audit_casino
from dealer_assist.audit.edge.verdicts import EdgeAudit, GameAudit
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.odds.published import command_to_compute
from dealer_assist.reporting import house_edge_words as words
from dealer_assist.reporting import spreadsheet
from dealer_assist.reporting.charts import Plot, running_plot
from dealer_assist.reporting.house_edge_figures import ShowOdds, Table
from dealer_assist.reporting.house_edge_tables import edge_table, game_tables, verdict_table
from dealer_assist.reporting.listing import Shown

CHART_WIDTH = 252
AUDIT_HEADER = ("Game", "Table", "Row", "Column", "Value")

_WITHOUT = {
    "house-way": "theoretical edge of these rules is missing, so the result, the settings and the "
    "voids were not tested",
    "best": "best reply to this house way is missing, so the settings were not tested",
}


class FindingText(NamedTuple):
    game: str
    title: str
    evidence: list[str]
    listed: str
    rounds: Ints


class Section(NamedTuple):
    title: str
    digest: str
    tables: list[Table]


class Content(NamedTuple):
    filters: str
    headline: Shown
    notes: list[str]
    summary: list[Table]
    charts: list[tuple[str, Plot]]
    missing: list[str]
    findings: list[FindingText]
    sections: list[Section]


def audit_content(
    casino: Casino, repo: Repository, chosen: RoundFilter, tolerance: float
) -> Content:
    audit, show = audit_casino(casino, repo, chosen, tolerance), ShowOdds(repo)
    named = [(words.game_name(each, audit), each) for each in audit.games]
    paths = [(name, each.breakdown.path) for name, each in named if each.breakdown]
    summary = verdict_table(show, audit), edge_table(show, audit)
    height = 150 if len(paths) <= 2 else 92
    return Content(
        words.filters_text(show, chosen, tolerance),
        words.headline(audit),
        list(_notes(repo.formats, audit)),
        [table for table in summary if table.listing.lines],
        [(name, _plot(repo.formats, path, height)) for name, path in paths],
        [text for name, each in named for text in _missing(casino, name, each)],
        [_in_words(show, name, finding) for name, each in named for finding in each.findings],
        [Section(name, each.game.digest, list(game_tables(show, each))) for name, each in named],
    )


def audit_rows(content: Content) -> Iterator[tuple[spreadsheet.Value, ...]]:
    """One figure a line, and every round of every finding."""
    yield None, "Filters", None, None, content.filters
    tables = [(None, table) for table in content.summary]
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
            yield report.game, "Findings", report.title, "Round", int(round_)


def _notes(formats: Formats, audit: EdgeAudit) -> Iterator[str]:
    if audit.span:
        yield f"Rounds from {' to '.join(map(formats.moment, audit.span))}."
    if audit.open_rounds:
        yield f"Rounds still open, and left out: {audit.open_rounds}."
    yield words.ONE_SHIFT


def _plot(formats: Formats, path: RunningTotals, height: float) -> Plot:
    return running_plot(
        CHART_WIDTH,
        height,
        path.house_way,
        formats.short_money,
        "Rounds",
        expected=path.theory,
        margin=path.margin,
        beside=path.actual,
        format_count=formats.count,
    )


def _missing(casino: Casino, name: str, audited: GameAudit) -> Iterator[str]:
    for player in audited.missing:
        command = command_to_compute(audited.game, player, "house-way", casino.folder)
        yield (
            f"{name}: the {_WITHOUT[player]}. With version {words.version(audited.game)} of the "
            f"game's files in the data folder, compute it with: {command}"
        )


def _in_words(show: ShowOdds, game: str, finding: Finding) -> FindingText:
    evidence = [words.signal_text(show, finding.test, signal) for signal in finding.signals]
    return FindingText(
        game,
        words.finding_title(show, finding),
        [*evidence, f"The evidence was first enough after round {finding.raised_in}."],
        words.rounds_text(show, finding),
        finding.rounds,
    )
