"""`dealer-assist settle`"""

import json
from typing import TextIO

import click

from dealer_assist.catalog import load_games
from dealer_assist.cli.options import MAX_LINE_CHARS, lines_argument, numbered_lines
from dealer_assist.cli.settle_format import settle_line
from dealer_assist.errors import Code, RefusalError


@click.command()
@lines_argument
def settle(file: TextIO) -> None:
    """Settle rounds under the default rules, with no database.

    Reads one JSON object a line from FILE or standard input and writes one for each.
    Exits 1 if any line was refused.
    """
    games = load_games()
    refused = False
    for number, line in numbered_lines(file):
        try:
            if line is None:
                raise RefusalError(Code.BAD_LINE, f"longer than {MAX_LINE_CHARS:,} characters")
            answer = settle_line(games, line)
        except RefusalError as refusal:
            refused = True
            answer = {"error": {"code": refusal.code, "message": f"line {number}: {refusal}"}}
        click.echo(json.dumps(answer))
    if refused:
        raise SystemExit(1)
