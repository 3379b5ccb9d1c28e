"""`dealer-assist verify`"""

from functools import partial
from pathlib import Path

import click
import msgspec

from dealer_assist.audit.verify.bundle import verify_bundle
from dealer_assist.audit.verify.findings import Findings, Progress
from dealer_assist.audit.verify.keeping import verify_and_keep
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.audit.verify.receipt import verify_receipt
from dealer_assist.audit.verify.report import is_pdf, verify_report
from dealer_assist.audit.verify.signatures import Trust, read_trust
from dealer_assist.audit.verify.unchecked import could_not_check
from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.cli.verdict import (
    key_option,
    print_findings,
    print_findings_of_report,
    since_option,
)
from dealer_assist.floor.casino import system_clock
from dealer_assist.floor.entries import timestamp


@click.command()
@click.argument("path", required=False, type=click.Path(exists=True, path_type=Path))
@key_option
@since_option
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def verify(
    path: Path | None, keys: tuple[str, ...], since: tuple[Path, ...], data: Path, as_json: bool
) -> None:
    """Prove a bundle, a PDF report, a receipt or the live casino.

    PATH is a bundle's folder, a report or a receipt, and needs --key. Without PATH the casino in
    the data folder is verified, with its schema, read tables and checkpoint folders. Its
    pages and reports then show the verdict.

    Exits 0 if it is sound, 1 if it has faults, and 2 if it could not be checked.
    """
    trust = read_trust(keys, since)
    is_report = path is not None and is_pdf(path)
    if path and is_report:
        findings = verify_report(path, trust)
    elif path and not path.is_dir():
        findings = verify_receipt(path, trust)
    else:
        with could_not_check(), progress_bar("Verifying") as progress:
            if path:
                findings = verify_bundle(path, trust, progress)
            else:
                findings = _verify_live(data.absolute(), trust, progress)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(findings)))
    elif is_report:
        print_findings_of_report(findings)
    else:
        print_findings(findings)
    raise SystemExit(0 if findings.sound else 1)


def _verify_live(folder: Path, trust: Trust, progress: Progress) -> Findings:
    check, now = partial(verify_casino, folder, trust, progress), timestamp(system_clock())
    findings, trouble = verify_and_keep(folder, check, now, "a command on the server")
    if trouble:
        findings.note(f"No page will show this: {trouble}.")
    return findings
