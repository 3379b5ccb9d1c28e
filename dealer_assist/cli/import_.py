"""`dealer-assist import`"""

from pathlib import Path

import click
from sqlalchemy import URL

from dealer_assist.audit.importing import import_moved
from dealer_assist.audit.verify.signatures import read_trust
from dealer_assist.cli.casino_options import database_option
from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.cli.verdict import key_option, print_findings


@click.command("import")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@data_option
@database_option
@key_option
def import_(folder: Path, data: Path, url: URL | None, keys: tuple[str, ...]) -> None:
    """Verify a FOLDER made by `export --move`, and carry its casino on in a new data folder.

    Exits 1, and imports nothing, if it has faults.
    """
    with progress_bar("Verifying") as progress:
        findings = import_moved(folder, data, url, read_trust(keys, ()), progress)
    print_findings(findings)
    if not findings.sound:
        click.echo("Nothing was imported. Run `dealer-assist export --move` again.")
        raise SystemExit(1)
    click.echo(f"Imported {findings.entries:,} entries, with the root {findings.root}.")
    click.echo("Run `dealer-assist replace-key`: nothing can be dealt until there is a new key.")
