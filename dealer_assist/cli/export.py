"""`dealer-assist export`"""

from contextlib import closing
from pathlib import Path

import click

from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.floor.casino import open_casino
from dealer_assist.reporting.bundle import export_bundle


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@data_option
def export(folder: Path, data: Path) -> None:
    """Write the signed ledger to a new FOLDER, for an auditor. Tables keep dealing."""
    with closing(open_casino(data)) as casino, progress_bar("Exporting") as progress:
        checkpoint = export_bundle(casino, folder, progress)
    click.echo(f"Wrote {checkpoint.size:,} entries to {folder}.")
    click.echo("Check them with `dealer-assist verify FOLDER --key KEY`.")
