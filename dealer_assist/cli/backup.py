"""`dealer-assist backup`"""

from pathlib import Path

import click

from dealer_assist.audit.backups import back_up
from dealer_assist.cli.casino_options import casino_option
from dealer_assist.cli.options import progress_bar
from dealer_assist.cli.verdict import print_findings
from dealer_assist.floor.casino import Casino


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@casino_option
def backup(casino: Casino, folder: Path) -> None:
    """Copy the casino to a new FOLDER while it deals, and verify the copy.

    The copy holds password hashes, and no signing key. Exits 1 if it has faults.
    """
    with progress_bar("Verifying the copy") as progress:
        findings = back_up(casino, folder, progress)
    print_findings(findings)
    click.echo(f"The backup is in {folder}.")
    raise SystemExit(0 if findings.sound else 1)
