"""Jobs for the pool, besides the reports' own functions. Arguments and results must pickle."""

from pathlib import Path

from dealer_assist.audit.verify.findings import Findings
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.floor.rounds.search import RoundSearch, search_rounds
from dealer_assist.floor.shifts.queries import shift_with_figures
from dealer_assist.pool import report_progress
from dealer_assist.reporting import round_rows
from dealer_assist.reporting.game_math_tables import GAME_MATH_HEADER, game_math_rows
from dealer_assist.reporting.house_edge_content import AUDIT_HEADER, audit_content, audit_rows
from dealer_assist.reporting.house_edge_figures import ShowOdds
from dealer_assist.reporting.paged_lists import PagedList
from dealer_assist.reporting.shift_report import shift_report
from dealer_assist.reporting.spreadsheet import FileType
from dealer_assist.rules.games import Game


def audit_file(
    casino: Casino,
    repo: Repository,
    target: Path,
    file_type: FileType,
    chosen: RoundFilter,
    tolerance: float,
) -> None:
    rows = audit_rows(
        audit_content(casino, repo, chosen, tolerance, report_progress, most_rounds=None)
    )
    with target.open("wb") as file:
        file_type.write(file, AUDIT_HEADER, rows)


def game_math_file(
    casino: Casino, repo: Repository, target: Path, file_type: FileType, game: Game
) -> None:
    with target.open("wb") as file:
        file_type.write(file, GAME_MATH_HEADER, game_math_rows(ShowOdds(repo), game, casino.folder))


def hands_file(
    _: Casino, repo: Repository, target: Path, file_type: FileType, search: RoundSearch
) -> None:
    found = search_rounds(repo, search)
    rows = (row for record in found for row in round_rows.rows_of(repo.formats, record))
    with target.open("wb") as file:
        file_type.write(file, round_rows.HEADER, rows)


def list_file(
    casino: Casino, repo: Repository, target: Path, file_type: FileType, paged_list: PagedList
) -> None:
    listing = paged_list(casino, repo, None, 0)
    with target.open("wb") as file:
        file_type.write(file, listing.header(), listing.rows())


def shift_pdf(casino: Casino, repo: Repository, number: int, made_by: str, *, hands: bool) -> bytes:
    return shift_report(casino, repo, shift_with_figures(repo, number), made_by, hands=hands)


def verify(casino: Casino) -> Findings:
    return verify_casino(casino.folder, progress=report_progress)
