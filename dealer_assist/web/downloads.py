"""Files for the browser to save. Names are the product's own words, never a user's."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import IO, Concatenate, ParamSpec
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Response, send_file

from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.reporting.listing import Listing
from dealer_assist.reporting.spreadsheet import CSV, XLSX, FileType
from dealer_assist.web.access import casino
from dealer_assist.web.forms import typed
from dealer_assist.web.reports import write_report

P = ParamSpec("P")


def pdf_download(name: str, data: bytes) -> Response:
    """`name` has no extension."""
    return download(name, "pdf", "application/pdf", BytesIO(data))


def listing_download(name: str, listing: Listing) -> Response:
    """For a short list. One that grows with the ledger is a `job_download`."""
    file, file_type = BytesIO(), _wanted_type()
    file_type.write(file, listing.header(), listing.rows())
    file.seek(0)
    return download(name, file_type.extension, file_type.media_type, file)


def job_download(
    name: str,
    job: Callable[Concatenate[Casino, Repository, Path, FileType, P], None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> Response:
    """A spreadsheet that a worker of the pool writes."""
    file_type = _wanted_type()
    file, _ = write_report(job, file_type, *args, **kwargs)
    return download(name, file_type.extension, file_type.media_type, file)


def xlsx_url(csv_url: str) -> str:
    """Any address of a CSV file gives the same rows as XLSX with `format=xlsx`."""
    parts = urlsplit(csv_url)
    query = dict(parse_qsl(parts.query)) | {"format": XLSX.extension}
    return parts._replace(query=urlencode(query)).geturl()


def _wanted_type() -> FileType:
    return XLSX if typed("format") == XLSX.extension else CSV


def download(name: str, extension: str, media_type: str, file: IO[bytes]) -> Response:
    filename = f"{'DEMO-' if casino().profile.demo else ''}{name}.{extension}"
    # Each request makes its file afresh, so ranges from two requests would not fit together.
    response = send_file(
        file, media_type, as_attachment=True, download_name=filename, conditional=False
    )
    response.cache_control.no_store = True
    return response
