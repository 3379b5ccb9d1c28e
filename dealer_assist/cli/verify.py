"""`dealer-assist verify`"""

from pathlib import Path

import click

from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.cli.options import data_option, progress_bar


@click.command()
@data_option
def verify(data: Path) -> None:
    """Recompute the tree and settle every round again."""
    with progress_bar("Verifying") as progress:
        findings = verify_casino(data, progress)
    for fault in findings.faults:
        click.echo(f"FAULT entry {fault.entry}: {fault.message}")
    click.echo(f"{'SOUND' if findings.sound else 'NOT SOUND'}: {findings.entries} entries")
    raise SystemExit(0 if findings.sound else 1)
