"""`dealer-assist export`"""

from functools import partial
from pathlib import Path

import click

from dealer_assist.audit.importing import HANDOVER_FOLDER
from dealer_assist.cli.casino_options import casino_option
from dealer_assist.cli.options import progress_bar
from dealer_assist.floor.casino import Casino
from dealer_assist.ledger.notes import base64
from dealer_assist.reporting.bundle import export_bundle, export_to_move


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@casino_option
@click.option(
    "--move",
    is_flag=True,
    help="Seal this database FOR GOOD, destroy its key, and add what `import` needs.",
)
@click.option("--pictures", is_flag=True, help="Add the cameras' pictures. A move always does.")
def export(casino: Casino, folder: Path, move: bool, pictures: bool) -> None:
    """Write the signed ledger to a new FOLDER, for an auditor. Tables keep dealing."""
    write = export_to_move if move else partial(export_bundle, pictures=pictures)
    with progress_bar("Exporting") as progress:
        checkpoint = write(casino, folder, progress)
    click.echo(f"Wrote {checkpoint.size:,} entries to {folder}.")
    if move:
        click.echo(f"The casino is sealed, with the root {base64(checkpoint.root)}.")
        click.echo("Carry it on with `dealer-assist import`.")
        click.echo(f"{folder / HANDOVER_FOLDER} holds password hashes: delete it afterwards.")
    else:
        click.echo("Check them with `dealer-assist verify FOLDER --key KEY`.")
