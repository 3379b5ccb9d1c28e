"""The admin's pages for tables and the games that they play."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.catalog import load_games
from dealer_assist.errors import Code, require
from dealer_assist.floor.events import Bank, Role, TableSettings
from dealer_assist.floor.tables.commands import ConfigureTable, configure_table
from dealer_assist.floor.tables.rules import most_seats
from dealer_assist.rules.games import Game
from dealer_assist.web.access import allow, casino
from dealer_assist.web.forms import form_page, form_request, typed, typed_amount, typed_number

blueprint = Blueprint("tables", __name__, url_prefix="/tables")


@blueprint.get("")
@allow(Role.ADMIN)
def table_list() -> ResponseReturnValue:
    with casino().reading() as repo:
        tables = [(table, repo.game(table.settings.rules)) for table in repo.tables()]
    return render_template("tables/list.html", tables=tables, on_file=load_games(casino().folder))


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route("/<int:table_id>", methods=["GET", "POST"])
@allow(Role.ADMIN)
def configure(table_id: int | None = None) -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        command = ConfigureTable(table_id, _typed_settings(game))
        saved = configure_table(casino(), form_request(), command).data
        flash(f"{saved.settings.name} is saved. A pit boss can open it.")
        return redirect(url_for(".table_list"))

    with casino().reading() as repo:
        was = None if table_id is None else repo.table(table_id).settings
        playing = [repo.game(was.rules)] if was else []
        has_dealt = repo.counters.last_round > 0
    offered = {game.digest: game for game in (*playing, *load_games(casino().folder).values())}
    digest = typed("rules") or next(iter(offered))
    require(digest in offered, Code.UNKNOWN_GAME, "those rules are no longer on file; choose again")
    game = offered[digest]
    return form_page(
        "tables/configure.html",
        submit,
        was=was,
        game=game,
        offered=offered.values(),
        has_dealt=has_dealt,
    )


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
