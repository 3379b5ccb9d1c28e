"""`dealer-assist report`"""

from datetime import datetime
from io import BytesIO
from pathlib import Path

import click

from dealer_assist.audit.edge.scope import parse_tolerance, rule_versions
from dealer_assist.catalog import find_game
from dealer_assist.cli.bundle_option import casino_or_bundle_option
from dealer_assist.cli.casino_options import casino_option
from dealer_assist.cli.game_math_options import banked_game, by_the_card
from dealer_assist.cli.options import out_option, progress_bar, write_file
from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.months.calendar import read_month
from dealer_assist.floor.months.queries import latest_month
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.floor.shifts.gaming_day import check_day, latest_closed_day
from dealer_assist.floor.shifts.queries import ShiftFilter, latest_closed_shift, shift_with_figures
from dealer_assist.reporting import paged_lists
from dealer_assist.reporting.day_report import day_report
from dealer_assist.reporting.game_math import game_math_pdf
from dealer_assist.reporting.house_edge import house_edge_pdf
from dealer_assist.reporting.house_edge_words import version
from dealer_assist.reporting.month_report import month_report
from dealer_assist.reporting.points_card import card_pdf
from dealer_assist.reporting.shift_report import shift_report
from dealer_assist.reporting.spreadsheet import CSV, XLSX

MADE_BY = "the command line"
_DAY = click.DateTime(["%Y-%m-%d"])

pdf_option = out_option(help="The PDF to write.")
first_day_option = click.option(
    "--from", "first", type=_DAY, metavar="DAY", help="The first gaming day: 2026-10-24."
)
last_day_option = click.option(
    "--to", "last", type=_DAY, metavar="DAY", help="The last gaming day, included."
)


@click.group()
def report() -> None:
    """Write a PDF report, or the file for accounting."""


@report.command()
@casino_or_bundle_option
@pdf_option
@click.option("--shift", "number", type=int, help="By default, the latest closed shift.")
@click.option("--hands/--no-hands", default=True, show_default=True, help="List every hand.")
def shift(casino: Casino, out: Path, number: int | None, hands: bool) -> None:
    """One shift: totals, reconciliation, exceptions, dealers, slips and hands."""
    with casino.reading() as repo:
        chosen = latest_closed_shift(repo) if number is None else shift_with_figures(repo, number)
        write_file(out, shift_report(casino, repo, chosen, MADE_BY, hands=hands))


@report.command()
@casino_or_bundle_option
@pdf_option
@click.option("--day", type=_DAY, help="By default, the latest with a closed shift.")
def gaming_day(casino: Casino, out: Path, day: datetime | None) -> None:
    """Drop, win and hold of all tables, for a day, its month and its year."""
    with casino.reading() as repo:
        chosen = day.date() if day else latest_closed_day(casino, repo)
        write_file(out, day_report(casino, repo, check_day(chosen), MADE_BY))


@report.command()
@casino_or_bundle_option
@pdf_option
@click.option("--month", "typed", metavar="MONTH", help="As 2026-10. By default, the latest.")
def month(casino: Casino, out: Path, typed: str | None) -> None:
    """Write a month's drop, win, hold and variance, and its year's, against their bases."""
    with casino.reading() as repo:
        chosen = latest_month(casino, repo) if typed is None else read_month(typed)
        write_file(out, month_report(casino, repo, chosen, MADE_BY))


@report.command()
@casino_option
@out_option(help="The .xlsx or .csv file to write.")
@first_day_option
@last_day_option
def accounting(casino: Casino, out: Path, first: datetime | None, last: datetime | None) -> None:
    """Write each shift's counts, slips, win and variance, by default for all play."""
    file_type = {f".{each.extension}": each for each in (CSV, XLSX)}.get(out.suffix.lower())
    if file_type is None:
        raise RefusalError(Code.BAD_FILE, f"{out} must end in .xlsx or .csv")
    chosen = ShiftFilter(first.date() if first else None, last.date() if last else None)
    file = BytesIO()
    with casino.reading() as repo:
        listing = paged_lists.accounting(chosen, casino, repo, None, 0)
        file_type.write(file, listing.header(), listing.rows())
    write_file(out, file.getvalue())


@report.command()
@casino_or_bundle_option
@pdf_option
@first_day_option
@last_day_option
@click.option("--game", metavar="ID", help="One game, such as swedish-brag.")
@click.option("--table", metavar="NAME", help="One table, by its name or number.")
@click.option("--dealer", metavar="USERNAME", help="One dealer's rounds.")
@click.option(
    "--tolerance",
    default="",
    metavar="POINTS",
    help="The departure from theory that must be ruled out. By default, 2.",
)
def house_edge(
    casino: Casino,
    out: Path,
    first: datetime | None,
    last: datetime | None,
    game: str | None,
    table: str | None,
    dealer: str | None,
    tolerance: str,
) -> None:
    """Write the house-edge audit, by default of all play."""
    with casino.reading() as repo:
        chosen = RoundFilter(
            first_day=first.date() if first else None,
            last_day=last.date() if last else None,
            game=game and game.strip().lower(),
            table=None if table is None else _table_id(repo, table),
            dealer=dealer and dealer.strip().lower(),
        )
        points = parse_tolerance(tolerance)
        with progress_bar("Auditing") as progress:
            pdf = house_edge_pdf(casino, repo, chosen, MADE_BY, points, progress)
    write_file(out, pdf)


@report.command()
@casino_option
@pdf_option
@click.option("--game", required=True, metavar="ID", help="A game, such as swedish-brag.")
@click.option(
    "--rules",
    metavar="VERSION",
    help="An earlier rule version, as the audit prints it. By default, the one on file.",
)
def game_math(casino: Casino, out: Path, game: str, rules: str | None) -> None:
    """Write a game's rules, exact odds and house way."""
    with casino.reading() as repo:
        every = rule_versions(casino, repo)
        chosen = find_game(
            {each.id: each for each in every if not each.has_points_card}, game.strip().lower()
        )
        if rules is not None:
            versions = [each for each in every if each.id == chosen.id]
            named = [each for each in versions if each.digest.startswith(rules.strip().lower())]
            if len(named) != 1:
                known = ", ".join(map(version, versions))
                message = (
                    f"{quoted(rules)} names no one version of {chosen.id}; choose from {known}"
                )
                raise RefusalError(Code.NOT_FOUND, message)
            chosen = named[0]
        pdf = game_math_pdf(casino, repo, chosen, MADE_BY)
    write_file(out, pdf)


@report.command()
@casino_option
@pdf_option
@click.option("--game", required=True, metavar="ID", help="A banked game, such as swedish-brag.")
def card(casino: Casino, out: Path, game: str) -> None:
    """Write a game's points card, on one side."""
    chosen, _ = by_the_card(banked_game(game.strip().lower(), casino.folder)[0], casino.folder)
    with casino.reading() as repo:
        write_file(out, card_pdf(casino, repo, chosen, MADE_BY))


def _table_id(repo: Repository, typed: str) -> int:
    tables = repo.tables()
    known = {str(table.id): table.id for table in tables}
    known |= {table.settings.name.casefold(): table.id for table in tables}
    if (found := known.get(typed.strip().casefold())) is None:
        names = ", ".join(table.settings.name for table in tables) or "none"
        raise RefusalError(
            Code.NOT_FOUND, f"there is no table {quoted(typed)}; the tables are {names}"
        )
    return found
