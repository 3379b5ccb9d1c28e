"""`dealer-assist settle`"""

import json
from typing import TextIO

import click

from dealer_assist.catalog import load_games
from dealer_assist.cli.options import answer_each_line, lines_argument
from dealer_assist.cli.settle_format import settle_line


@click.command()
@lines_argument
def settle(file: TextIO) -> None:
    """Settle rounds under the default rules, with no database.

    Reads one JSON object a line from FILE or standard input and writes one for each.
    Exits 1 if any line was refused.
    """
    games = load_games()
    answer_each_line(
        file,
        lambda line: json.dumps(settle_line(games, line)),
        lambda code, message: json.dumps({"error": {"code": code, "message": message}}),
    )
