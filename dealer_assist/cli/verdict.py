"""What the commands that verify something share: the auditor's options, and the report."""

import sys
from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from pathlib import Path
from typing import cast

import click

from dealer_assist.audit.verify.findings import Fault, Findings

key_option = click.option(
    "--key",
    "keys",
    multiple=True,
    metavar="KEY",
    help="A verifier key, as `dealer-assist key` prints it. Give one for each origin.",
)
since_option = click.option(
    "--since",
    multiple=True,
    metavar="CHECKPOINT_FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="An earlier checkpoint that the ledger must extend. May be repeated.",
)

_REPAIRED_BY_REBUILD = {"read-table", "guard", "schema", "wrong-type"}
_REPAIRED_BY_RESTORE = {"changed", "missing", "out-of-place", "unreadable", "damaged"}


def print_findings(findings: Findings) -> None:
    _print(_details(findings), findings.faults)
    if any(fault.code in _REPAIRED_BY_REBUILD for fault in findings.faults):
        click.echo(
            "Find out why first. `dealer-assist rebuild` repairs the read tables, and SQLite's "
            "indexes, views and triggers. Any other change must be undone, or a backup restored."
        )
    if any(fault.code in _REPAIRED_BY_RESTORE for fault in findings.faults):
        click.echo(
            "Keep this copy as evidence. If it is the casino's own database, put a sound backup "
            "back with `dealer-assist restore`."
        )
    if findings.sound:
        click.secho("SOUND: no fault was found.", fg="green", bold=True)
    else:
        count = len(findings.faults)
        click.secho(f"NOT SOUND: {count:,} fault{'s' * (count > 1)}.", fg="red", bold=True)


def print_findings_of_report(findings: Findings) -> None:
    """It avoids the word "sound", since a genuine report may come from a record with faults."""
    _print(_details_of_report(findings), findings.faults)
    if findings.sound:
        click.secho("GENUINE: the casino signed exactly this file.", fg="green", bold=True)
    else:
        click.echo("Keep this file, and ask the casino for the report as it was made.")
        click.secho("NOT PROVED: do not rely on this file.", fg="red", bold=True)


def _print(details: Iterable[str], faults: Iterable[Fault]) -> None:
    # A name that the terminal's encoding lacks must not cost the verdict.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    for line in details:
        click.echo(line)
    for fault in faults:
        where = "" if fault.entry is None else f" at entry {fault.entry}"
        click.echo(f"{click.style(f'FAULT{where}', fg='red')}: {fault.message}")
        if fault.also_at:
            shown, more = fault.also_at[:12], len(fault.also_at[12:])
            rest = f" and {more:,} more, which --json lists" if more else ""
            click.echo(f"  the same at entry {', '.join(map(str, shown))}{rest}")


def _details_of_report(findings: Findings) -> Iterator[str]:
    """Nothing that a report says of itself is repeated unless its signature holds."""
    if findings.sound:
        yield f"Casino       {findings.casino}"
        yield f"Made from    {findings.entries:,} entries, with the root {findings.root}"
        yield from findings.notes


def _details(findings: Findings) -> Iterator[str]:
    yield f"Casino       {findings.casino or 'unknown'}"
    yield f"Entries      {findings.entries:,}"
    yield f"Root         {findings.root}"
    yield f"Checkpoints  {findings.checkpoints:,} held"
    yield (
        f"Rounds       {findings.rounds_settled:,} settled again, {findings.rounds_voided:,} void, "
        f"{findings.corrections:,} corrected"
    )
    for each in findings.open_rounds:
        yield f"Still open   round {each.round} at table {each.table} (entry {each.entry})"
    yield from findings.notes
