"""The admin's pages for tables and the games that they play."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.catalog import versions_on_file
from dealer_assist.errors import Code, require
from dealer_assist.floor.events import Bank, Role, TableSettings
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.tables.commands import (
    ConfigureTable,
    CopyTable,
    configure_table,
    copy_table,
)
from dealer_assist.floor.tables.rules import most_seats
from dealer_assist.reporting import floor_listings
from dealer_assist.reporting.listing import Show
from dealer_assist.rules.games import Game
from dealer_assist.web.access import allow, casino
from dealer_assist.web.downloads import listing_download
from dealer_assist.web.forms import View, figures_page, typed, typed_amount, typed_number
from dealer_assist.web.lists import wants_csv

blueprint = Blueprint("tables", __name__, url_prefix="/tables")


@blueprint.get("")
@allow(Role.ADMIN)
def table_list() -> ResponseReturnValue:
    on_file = versions_on_file(casino().folder).values()
    with casino().reading() as repo:
        tables = repo.tables()
        listing = floor_listings.tables(Show(repo), tables, on_file)
    if wants_csv():
        return listing_download("tables", listing)
    return render_template("tables/list.html", listing=listing, tables=tables, on_file=on_file)


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route("/<int:table_id>", methods=["GET", "POST"])
@allow(Role.ADMIN)
def configure(table_id: int | None = None) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        was = None if table_id is None else repo.table(table_id).settings
        context = {
            "was": was,
            "playing": was and repo.game(was.rules),
            "game": game,
            "offered": offered.values(),
            "has_dealt": repo.counters.last_round > 0,
        }
        return View(was, context)

    def submit(asking: Request) -> ResponseReturnValue:
        command = ConfigureTable(table_id, _typed_settings(game))
        saved = configure_table(casino(), asking, command).data
        flash(f"{saved.settings.name} is saved. A pit boss can open it.")
        return redirect(url_for(".table_list"))

    on_file = versions_on_file(casino().folder).values()
    with casino().reading() as repo:
        playing = [] if table_id is None else [repo.game(repo.table(table_id).settings.rules)]
    offered = {game.digest: game for game in (*playing, *on_file)}
    digest = typed("rules") or next(iter(offered))
    require(digest in offered, Code.UNKNOWN_GAME, "those rules are no longer on file; choose again")
    game = offered[digest]
    return figures_page("tables/configure.html", read, submit)


@blueprint.route("/<int:table_id>/copy", methods=["GET", "POST"])
@allow(Role.ADMIN)
def copy(table_id: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        was = repo.table(table_id).settings
        return View(was, {"was": was, "playing": repo.game(was.rules)})

    def submit(asking: Request) -> ResponseReturnValue:
        names = tuple(filter(None, map(str.strip, typed("names").splitlines())))
        copy_table(casino(), asking, CopyTable(table_id, names))
        flash(f"Added {', '.join(names)}.")
        return redirect(url_for(".table_list"))

    return figures_page("tables/copy.html", read, submit)


def _typed_settings(game: Game) -> TableSettings:
    bank: Bank = "none"
    if game.has_bank:
        bank = "player" if typed("bank") == "player" else "house"
    if game.has_fixed_stake:
        least = most = typed_amount("stake", "the stake")
    else:
        least = typed_amount("min_bet", "the minimum bet")
        most = typed_amount("max_bet", "the maximum bet")
    seats = typed_number("seats", "seats")
    fee = typed_amount("fee", "the fee") if typed("fee") else 0
    return TableSettings(
        typed("name"),
        game.digest,
        bank,
        most_seats(game, bank) if seats is None else seats,
        least,
        most,
        fee,
    )
