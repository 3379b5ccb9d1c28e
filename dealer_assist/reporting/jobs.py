"""The long work that the server hands to its pool. Arguments and results must pickle."""

from datetime import date
from pathlib import Path

from dealer_assist.audit.edge.scope import rule_versions
from dealer_assist.audit.verify.findings import Findings
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.floor.rounds.search import RoundSearch, search_rounds
from dealer_assist.floor.shifts.queries import shift_with_figures
from dealer_assist.reporting import round_rows
from dealer_assist.reporting.day_report import day_report
from dealer_assist.reporting.game_math import game_math_pdf
from dealer_assist.reporting.house_edge import house_edge_pdf
from dealer_assist.reporting.house_edge_content import CSV_HEADER, Content, audit_content, csv_rows
from dealer_assist.reporting.paged_lists import PagedList
from dealer_assist.reporting.shift_report import shift_report
from dealer_assist.reporting.spreadsheet import write_csv
from dealer_assist.rules.games import Game


def shift_pdf(casino: Casino, number: int, made_by: str, *, hands: bool) -> bytes:
    with casino.reading() as repo:
        return shift_report(casino, repo, shift_with_figures(repo, number), made_by, hands=hands)


def gaming_day_pdf(casino: Casino, day: date, made_by: str) -> bytes:
    with casino.reading() as repo:
        return day_report(casino, repo, day, made_by)


def games(casino: Casino) -> list[Game]:
    with casino.reading() as repo:
        return rule_versions(casino, repo)


def game_math_sheet(casino: Casino, game: Game, made_by: str) -> bytes:
    with casino.reading() as repo:
        return game_math_pdf(casino, repo, game, made_by)


def audit(casino: Casino, chosen: RoundFilter, tolerance: float) -> Content:
    with casino.reading() as repo:
        return audit_content(casino, repo, chosen, tolerance)


def audit_pdf(casino: Casino, chosen: RoundFilter, tolerance: float, made_by: str) -> bytes:
    with casino.reading() as repo:
        return house_edge_pdf(casino, repo, chosen, made_by, tolerance)


def audit_csv(casino: Casino, target: Path, chosen: RoundFilter, tolerance: float) -> None:
    with target.open("wb") as file:
        write_csv(file, CSV_HEADER, csv_rows(audit(casino, chosen, tolerance)))


def hands_csv(casino: Casino, target: Path, search: RoundSearch) -> None:
    with casino.reading() as repo, target.open("wb") as file:
        found = search_rounds(repo, search)
        rows = (row for record in found for row in round_rows.rows_of(repo.formats, record))
        write_csv(file, round_rows.HEADER, rows)


def list_csv(casino: Casino, target: Path, paged_list: PagedList) -> None:
    with casino.reading() as repo, target.open("wb") as file:
        listing = paged_list(casino, repo, None, 0)
        write_csv(file, listing.csv_header(), listing.csv_rows())


def verify(casino: Casino) -> Findings:
    return verify_casino(casino.folder)
