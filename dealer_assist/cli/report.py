"""`dealer-assist report`"""

from datetime import datetime
from pathlib import Path

import click

from dealer_assist.audit.edge.scope import parse_tolerance, rule_versions
from dealer_assist.catalog import find_game
from dealer_assist.cli.casino_options import casino_option
from dealer_assist.cli.options import out_option, progress_bar, write_file
from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.floor.shifts.gaming_day import check_day, latest_closed_day
from dealer_assist.floor.shifts.queries import latest_closed_shift, shift_with_figures
from dealer_assist.reporting.day_report import day_report
from dealer_assist.reporting.game_math import game_math_pdf
from dealer_assist.reporting.house_edge import house_edge_pdf
from dealer_assist.reporting.house_edge_words import version
from dealer_assist.reporting.shift_report import shift_report

MADE_BY = "the command line"
_DAY = click.DateTime(["%Y-%m-%d"])

pdf_option = out_option(help="The PDF to write.")


@click.group()
def report() -> None:
    """Write a PDF report."""


@report.command()
@casino_option
@pdf_option
@click.option("--shift", "number", type=int, help="By default, the latest closed shift.")
@click.option("--hands/--no-hands", default=True, show_default=True, help="List every hand.")
def shift(casino: Casino, out: Path, number: int | None, hands: bool) -> None:
    """One shift: totals, reconciliation, exceptions, dealers, slips and hands."""
    with casino.reading() as repo:
        chosen = latest_closed_shift(repo) if number is None else shift_with_figures(repo, number)
        write_file(out, shift_report(casino, repo, chosen, MADE_BY, hands=hands))


@report.command()
@casino_option
@pdf_option
@click.option("--day", type=_DAY, help="By default, the latest with a closed shift.")
def gaming_day(casino: Casino, out: Path, day: datetime | None) -> None:
    """Drop, win and hold of all tables, for a day, its month and its year."""
    with casino.reading() as repo:
        chosen = day.date() if day else latest_closed_day(casino, repo)
        write_file(out, day_report(casino, repo, check_day(chosen), MADE_BY))


@report.command()
@casino_option
@pdf_option
@click.option("--from", "first", type=_DAY, metavar="DAY", help="The first gaming day: 2026-10-24.")
@click.option("--to", "last", type=_DAY, metavar="DAY", help="The last gaming day, included.")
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
        chosen = find_game({each.id: each for each in every}, game.strip().lower())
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
