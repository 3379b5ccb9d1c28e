"""`dealer-assist staff`"""

from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from dealer_assist.cli.options import data_option
from dealer_assist.errors import refusals_about
from dealer_assist.floor.casino import holds_a_casino, open_casino
from dealer_assist.floor.staff.staff_file import read_staff_file
from dealer_assist.floor.state import Person


@click.group()
def staff() -> None:
    """Work with a spreadsheet of staff."""


@staff.command()
@click.argument("file", type=click.File("rb"))
@data_option
def check(file: BinaryIO, data: Path) -> None:
    """List who a CSV or XLSX FILE would add, and every faulty row. Changes nothing.

    The columns are Username, Name and Role. Exits 1 if a row is faulty, and 2 if the file cannot
    be read. An admin imports the file under Staff.
    """
    people = _staff_in(data)
    with refusals_about(click.format_filename(file.name)):
        found = read_staff_file(file, people)
    width = max((len(person.username) for person in (*found.new, *found.known)), default=0)
    for verdict, listed in (("add ", found.new), ("keep", found.known)):
        for person in listed:
            click.echo(
                f"{verdict}  {person.username:{width}}  {person.role.label:9}  {person.name}"
            )
    for row, faults in found.faulty:
        click.echo(f"row {row.number}: {'; '.join(faults)}")
    if found.ignored_columns:
        click.echo(f"Ignored columns: {', '.join(map(repr, found.ignored_columns))}.", err=True)
    known = f", {len(found.known)} already on the staff" if found.known else ""
    click.echo(f"{len(found.new)} to add{known}, {len(found.faulty)} faulty.")
    if found.faulty:
        click.echo("Nobody can be added until every row is right.")
        raise SystemExit(1)


def _staff_in(folder: Path) -> list[Person]:
    if not holds_a_casino(folder):
        where = click.format_filename(folder)
        click.echo(f"There is no casino in {where}, so the file is checked by itself.", err=True)
        return []
    casino = open_casino(folder)
    # Closing the casino itself would sign a checkpoint.
    with closing(casino.database), casino.reading() as repo:
        return repo.people()
