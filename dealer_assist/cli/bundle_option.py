"""The option that makes a report from an export in place of a casino."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import wraps
from pathlib import Path

import click
from click.core import ParameterSource

from dealer_assist.audit.exported import open_export
from dealer_assist.audit.verify.bundle import verify_bundle
from dealer_assist.audit.verify.signatures import Trust, read_trust
from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.cli.verdict import key_option, print_findings, since_option
from dealer_assist.floor.casino import Casino, open_casino


def casino_or_bundle_option(command: Callable[..., None]) -> Callable[..., None]:
    """As `casino_option`, but with `--bundle` the casino is made again from a verified export."""

    @data_option
    @click.option(
        "--bundle",
        metavar="FOLDER",
        type=click.Path(exists=True, path_type=Path),
        help="Verify this export with --key, and make the report from it. No casino is needed.",
    )
    @key_option
    @since_option
    @wraps(command)
    def run(
        data: Path,
        bundle: Path | None,
        keys: tuple[str, ...],
        since: tuple[Path, ...],
        **options: object,
    ) -> None:
        _check_usage(bundle, bool(keys or since))
        with ExitStack() as stack:
            if bundle:
                casino = _verified(stack, bundle, read_trust(keys, since))
            else:
                casino = stack.enter_context(closing(open_casino(data)))
            command(casino, **options)

    return run


def _check_usage(bundle: Path | None, has_trust: bool) -> None:
    if has_trust and not bundle:
        raise click.UsageError("--key and --since go with --bundle")
    if bundle and not bundle.is_dir():
        raise click.UsageError(f"--bundle names a folder; if {bundle} is a ZIP file, unpack it")
    if bundle and (
        click.get_current_context().get_parameter_source("data") is ParameterSource.COMMANDLINE
    ):
        raise click.UsageError("give --data or --bundle, not both")


def _verified(stack: ExitStack, bundle: Path, trust: Trust) -> Casino:
    with progress_bar("Verifying") as progress:
        findings = verify_bundle(bundle, trust, progress)
    print_findings(findings)
    if not findings.sound:
        click.echo("No report was made.")
        raise SystemExit(1)
    with progress_bar("Reading") as progress:
        return stack.enter_context(open_export(bundle, trust, findings, progress))
