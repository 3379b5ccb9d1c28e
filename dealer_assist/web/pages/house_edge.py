"""The house-edge audit as a page, a PDF and a spreadsheet, and the game-math sheets."""

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from dealer_assist.audit.edge.scope import (
    parse_tolerance,
    rule_versions,
    whole_month,
)
from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.floor.events import Role
from dealer_assist.floor.findings.queries import recorded_findings
from dealer_assist.floor.months.queries import months_with_play
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.pool import report_progress
from dealer_assist.reporting import house_edge_words as words
from dealer_assist.reporting import jobs
from dealer_assist.reporting.game_math import game_math_pdf
from dealer_assist.reporting.house_edge import house_edge_pdf
from dealer_assist.reporting.house_edge_content import audit_content
from dealer_assist.reporting.house_edge_figures import ShowOdds
from dealer_assist.rules.games import Game
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.downloads import job_download, pdf_download
from dealer_assist.web.failures import status_of
from dealer_assist.web.forms import typed, typed_day, typed_number
from dealer_assist.web.reports import make_report

blueprint = Blueprint("house_edge", __name__)

_MONTHS_LINKED = 12
_FIELDS = ("from", "to", "game", "table", "dealer", "tolerance")


@blueprint.get("/house-edge")
@allow(*REPORT_READERS)
def audit() -> ResponseReturnValue:
    versions, content, refusal = make_report(rule_versions), None, None
    try:
        content = make_report(audit_content, _chosen(), _tolerance(), report_progress)
    except RefusalError as error:
        refusal = error
    with casino().reading() as repo:
        months = sorted(months_with_play(repo), reverse=True)
        page = render_template(
            "house_edge/audit.html",
            content=content,
            refusal=refusal,
            words=words,
            query={name: typed(name) for name in _FIELDS if typed(name)},
            versions=versions,
            recorded=recorded_findings(repo),
            months=[(each, whole_month(each)) for each in months[:_MONTHS_LINKED]],
            games=sorted({game.id: game.title for game in versions}.items()),
            tables=[(table.id, table.settings.name) for table in repo.tables()],
            dealers=[
                (person.username, words.dealer_name(ShowOdds(repo), person.username))
                for person in repo.people()
                if person.has_been(Role.DEALER)
            ],
        )
    return page, status_of(refusal) if refusal else 200


@blueprint.get("/house-edge.pdf")
@allow(*REPORT_READERS)
def audit_pdf() -> Response:
    report = make_report(house_edge_pdf, _chosen(), me().name, _tolerance(), report_progress)
    return pdf_download("house-edge", report)


@blueprint.get("/house-edge.csv")
@allow(*REPORT_READERS)
def audit_csv() -> Response:
    return job_download("house-edge", jobs.audit_file, _chosen(), _tolerance())


@blueprint.get("/game-math/<digest>.pdf")
@allow(*REPORT_READERS)
def game_math(digest: str) -> Response:
    name, game = _named_version(digest)
    return pdf_download(name, make_report(game_math_pdf, game, me().name))


@blueprint.get("/game-math/<digest>.csv")
@allow(*REPORT_READERS)
def game_math_csv(digest: str) -> Response:
    name, game = _named_version(digest)
    return job_download(name, jobs.game_math_file, game)


def _named_version(digest: str) -> tuple[str, Game]:
    for game in make_report(rule_versions):
        if game.digest == digest:
            return f"game-math-{game.id}-{words.version(game)}", game
    raise RefusalError(Code.NOT_FOUND, f"there is no rule version {quoted(digest)}")


def _chosen() -> RoundFilter:
    return RoundFilter(
        first_day=typed_day("from", "first day"),
        last_day=typed_day("to", "last day"),
        game=typed("game") or None,
        table=typed_number("table", "table"),
        dealer=typed("dealer") or None,
    )


def _tolerance() -> float:
    return parse_tolerance(typed("tolerance"))
