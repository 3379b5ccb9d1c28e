"""`dealer-assist report`"""

from contextlib import closing
from datetime import datetime
from pathlib import Path

import click

from dealer_assist.cli.options import data_option
from dealer_assist.cli.report_edge import game_math, house_edge
from dealer_assist.cli.report_output import MADE_BY, out_option, write_report
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.shifts.gaming_day import check_day, latest_closed_day
from dealer_assist.floor.shifts.queries import latest_closed_shift, shift_with_figures
from dealer_assist.reporting.day_report import day_report
from dealer_assist.reporting.shift_report import shift_report


@click.group(commands=[house_edge, game_math])
def report() -> None:
    """Write a PDF report."""


@report.command()
@data_option
@out_option
@click.option("--shift", "number", type=int, help="By default, the latest closed shift.")
@click.option("--hands/--no-hands", default=True, show_default=True, help="List every hand.")
def shift(data: Path, out: Path, number: int | None, hands: bool) -> None:
    """One shift: totals, reconciliation, exceptions, dealers, slips and hands."""
    with closing(open_casino(data)) as casino, casino.reading() as repo:
        chosen = latest_closed_shift(repo) if number is None else shift_with_figures(repo, number)
        write_report(out, shift_report(casino, repo, chosen, MADE_BY, hands=hands))


@report.command()
@data_option
@out_option
@click.option(
    "--day", type=click.DateTime(["%Y-%m-%d"]), help="By default, the latest with a closed shift."
)
def gaming_day(data: Path, out: Path, day: datetime | None) -> None:
    """Drop, win and hold of all tables, for a day, its month and its year."""
    with closing(open_casino(data)) as casino, casino.reading() as repo:
        chosen = day.date() if day else latest_closed_day(casino, repo)
        write_report(out, day_report(casino, repo, check_day(chosen), MADE_BY))
