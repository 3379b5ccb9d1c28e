"""`dealer-assist restore`"""

from contextlib import closing
from pathlib import Path

import click
from sqlalchemy import URL

from dealer_assist.audit import backups
from dealer_assist.audit.verify.signatures import read_trust
from dealer_assist.cli.casino_options import database_option
from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.cli.verdict import key_option, print_findings
from dealer_assist.floor.casino import open_casino


@click.command()
@click.argument("backup", type=click.Path(exists=True, file_okay=False, path_type=Path))
@data_option
@database_option
@key_option
@click.option("--despite-faults", is_flag=True, help="Restore a backup that is not sound.")
def restore(
    backup: Path, data: Path, url: URL | None, keys: tuple[str, ...], despite_faults: bool
) -> None:
    """Verify a BACKUP and put it in the data folder. A database already there is set aside."""
    with progress_bar("Verifying the backup") as progress:
        findings, aside = backups.restore(
            backup, data, url, read_trust(keys, ()), progress, despite_faults=despite_faults
        )
    print_findings(findings)
    if not (findings.sound or despite_faults):
        click.echo("Nothing was restored. Use another backup, or --despite-faults.")
        raise SystemExit(1)
    click.echo(f"Restored {findings.entries:,} entries to {data}.")
    if aside:
        click.echo(f"The database that was there, or its URL, is now in {aside}.")
    with closing(open_casino(data)) as casino:
        click.echo(f"Note: {casino.signer.halt}." if casino.signer.halt else "It is ready to deal.")
