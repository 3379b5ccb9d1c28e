"""Options and output that several commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

import click
from platformdirs import user_data_path
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from dealer_assist.errors import Code, RefusalError

MAX_LINE_CHARS = 65_536

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="DEALER_ASSIST_DATA",
    show_envvar=True,
    default=user_data_path("dealer-assist", appauthor=False),
    help="The casino's data folder. By default, one in the user's data folder.",
)

lines_argument = click.argument(
    "file", type=click.File(encoding="utf-8-sig", errors="replace"), default="-"
)

out_option = partial(
    click.option, "--out", required=True, type=click.Path(dir_okay=False, path_type=Path)
)


def write_file(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    click.echo(f"Wrote {path}")


def answer_each_line(
    file: TextIO, answer: Callable[[str], str], error_line: Callable[[Code, str], str]
) -> None:
    """Print an answer or an error for each line that is not blank. Exit 1 if any was refused."""
    refused = False
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARS + 1), ""), 1):
        try:
            if len(line.rstrip("\n")) > MAX_LINE_CHARS:
                while line and not line.endswith("\n"):
                    line = file.readline(MAX_LINE_CHARS)
                raise RefusalError(Code.BAD_LINE, f"longer than {MAX_LINE_CHARS:,} characters")
            # Windows PowerShell's `>` writes UTF-16.
            if "\0" in line:
                raise RefusalError(Code.BAD_LINE, "not UTF-8 text; save the file again as UTF-8")
            # Files that were joined each keep their byte order mark.
            if (line := line.removeprefix("\ufeff")).strip():
                click.echo(answer(line))
        except RefusalError as refusal:
            refused = True
            click.echo(error_line(refusal.code, f"line {number}: {refusal}"))
    if refused:
        raise SystemExit(1)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function of (done, total) that draws on standard error."""
    console = Console(stderr=True)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as bar:
        task = bar.add_task(title, total=None)
        tenths_shown = 0

        def show(done: int, total: int) -> None:
            nonlocal tenths_shown
            bar.update(task, completed=done, total=total)
            # A log or a pipe gets no live bar, so it gets a line at every tenth.
            if not console.is_terminal and tenths_shown < 10 * done // max(total, 1) < 10:
                tenths_shown = 10 * done // total
                console.print(f"{title} {10 * tenths_shown}%")

        yield show
