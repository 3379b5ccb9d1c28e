"""The house-edge audit as a page, a PDF and a CSV, and the game-math sheets."""

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from dealer_assist.audit.edge.scope import parse_tolerance, rule_versions
from dealer_assist.errors import RefusalError, quoted
from dealer_assist.floor.model.events import Role
from dealer_assist.floor.reads.rounds import RoundFilter
from dealer_assist.reporting import house_edge_words as words
from dealer_assist.reporting.game_math import game_math_pdf
from dealer_assist.reporting.house_edge import house_edge_pdf
from dealer_assist.reporting.house_edge_content import CSV_HEADER, audit_content, csv_rows
from dealer_assist.reporting.house_edge_figures import ShowOdds
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.downloads import csv_download, pdf_download
from dealer_assist.web.failures import status_of
from dealer_assist.web.forms import typed, typed_day, typed_number

blueprint = Blueprint("house_edge", __name__)

_FIELDS = ("from", "to", "game", "table", "dealer", "tolerance")


@blueprint.get("/house-edge")
@allow(*REPORT_READERS)
def audit() -> ResponseReturnValue:
    content, refusal = None, None
    with casino().reading() as view:
        try:
            content = audit_content(casino(), view, _chosen(), _tolerance())
        except RefusalError as error:
            refusal = error
        versions = rule_versions(casino(), view)
        page = render_template(
            "house_edge/audit.html",
            content=content,
            refusal=refusal,
            words=words,
            query={name: typed(name) for name in _FIELDS if typed(name)},
            versions=versions,
            games=sorted({game.id: game.title for game in versions}.items()),
            tables=[(table.id, table.settings.name) for table in view.tables()],
            dealers=[
                (person.username, words.dealer_name(ShowOdds(view), person.username))
                for person in view.people()
                if person.role is Role.DEALER
            ],
        )
    return page, status_of(refusal) if refusal else 200


@blueprint.get("/house-edge.pdf")
@allow(*REPORT_READERS)
def audit_pdf() -> Response:
    made_by = me().name
    with casino().reading() as view:
        report = house_edge_pdf(casino(), view, _chosen(), made_by, _tolerance())
    return pdf_download("house-edge", report)


@blueprint.get("/house-edge.csv")
@allow(*REPORT_READERS)
def audit_csv() -> Response:
    with casino().reading() as view:
        content = audit_content(casino(), view, _chosen(), _tolerance())
    return csv_download("house-edge", CSV_HEADER, csv_rows(content))


@blueprint.get("/game-math/<digest>.pdf")
@allow(*REPORT_READERS)
def game_math(digest: str) -> Response:
    made_by = me().name
    with casino().reading() as view:
        for game in rule_versions(casino(), view):
            if game.digest == digest:
                name = f"game-math-{game.id}-{words.version(game)}"
                return pdf_download(name, game_math_pdf(casino(), view, game, made_by))
    raise RefusalError("not-found", f"there is no rule version {quoted(digest)}")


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
