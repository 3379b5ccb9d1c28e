"""The table picker, the terminal's page, and the form for settling by hand in an outage."""

from collections.abc import Iterable
from contextlib import suppress

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec import to_builtins

from dealer_assist.catalog import card_version, versions_on_file
from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.floor import events as ev
from dealer_assist.floor.events import Role
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.tables.state import TableState
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting.points_card import PrintedCard, card_pdf, printed_card
from dealer_assist.rules.families.banked import BankedGame
from dealer_assist.rules.games import MAX_SEATS
from dealer_assist.web.access import allow, casino, me
from dealer_assist.web.downloads import pdf_download
from dealer_assist.web.forms import form_page, form_request, typed_number
from dealer_assist.web.practice import routes as practice
from dealer_assist.web.reports import make_report

blueprint = Blueprint("terminal", __name__)
blueprint.register_blueprint(practice.blueprint)


@blueprint.route("/deal", methods=["GET", "POST"])
@allow(Role.DEALER)
def pick_table() -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        taken = ev.TableTaken(typed_number("table", "the table") or 0)
        record_event(casino(), form_request(), taken)
        return redirect(url_for(".terminal"))

    with casino().reading() as repo:
        if repo.table_of(me().username):
            return redirect(url_for(".terminal"))
        tables = [(table, repo.game(table.settings.rules)) for table in repo.tables()]
    return form_page("terminal/pick_table.html", submit, tables=tables)


@blueprint.get("/terminal")
@allow(Role.DEALER)
def terminal() -> ResponseReturnValue:
    with casino().reading() as repo:
        table = repo.table_of(me().username)
        cards = _printed_cards(repo, [table] if table else [])
    if table is None:
        return redirect(url_for(".pick_table"))
    config = {
        "table": table.id,
        "casino": casino().profile.name,
        "demo": casino().profile.demo,
        **casino().formats.for_scripts(),
        "chips": casino().chips,
        "idleSeconds": casino().settings.terminal_idle_minutes * 60,
        # It comes with the page, since it is needed when the server is away.
        "card": to_builtins(cards[0]) if cards else None,
        "pages": {
            "picker": url_for(".pick_table"),
            "signIn": url_for("account.sign_in"),
            "signOut": url_for("account.sign_out"),
            "pin": url_for("account.pin") if casino().settings.sign_with_pins else None,
            "outageForm": url_for(".outage_form"),
            "practice": url_for(".practice.choose"),
        },
    }
    return render_template("terminal/terminal.html", table=table, config=config)


@blueprint.get("/outage-form")
@allow(Role.DEALER, Role.PIT_BOSS)
def outage_form() -> ResponseReturnValue:
    with casino().reading() as repo:
        own = repo.table_of(me().username)
        cards = _printed_cards(repo, [own] if own else repo.tables())
    return render_template("terminal/outage_form.html", seats=range(1, MAX_SEATS + 1), cards=cards)


@blueprint.get("/card/<digest>.pdf")
@allow(*Role)
def card(digest: str) -> ResponseReturnValue:
    with casino().reading() as repo:
        versions = versions_on_file(casino().folder) | _card_versions(repo, repo.tables())
    game = versions.get(digest)
    if not (isinstance(game, BankedGame) and game.has_points_card):
        raise RefusalError(Code.NOT_FOUND, f"there is no card {quoted(digest)}")
    return pdf_download(f"card-{game.id}", make_report(card_pdf, game, me().name))


def _printed_cards(repo: Repository, tables: Iterable[TableState]) -> list[PrintedCard]:
    return list(map(printed_card, _card_versions(repo, tables).values()))


def _card_versions(repo: Repository, tables: Iterable[TableState]) -> dict[str, BankedGame]:
    versions = {}
    for table in tables:
        # A fault in a casino's own card file must not stop play. The Tables page names it.
        with suppress(RefusalError):
            if version := card_version(repo.game(table.settings.rules), casino().folder):
                versions[version.digest] = version
    return versions
