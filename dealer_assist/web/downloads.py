"""Files for the browser to save. Names are the product's own words, never a user's."""

from io import BytesIO
from typing import IO

from flask import Response, send_file

from dealer_assist.reporting.listing import Listing
from dealer_assist.reporting.spreadsheet import write_csv
from dealer_assist.web.access import casino


def pdf_download(name: str, data: bytes) -> Response:
    """`name` has no extension."""
    return download(name, "pdf", "application/pdf", BytesIO(data))


def csv_download(name: str, file: IO[bytes]) -> Response:
    return download(name, "csv", "text/csv", file)


def listing_download(name: str, listing: Listing) -> Response:
    """For a short list. One that grows with the ledger is a job for the pool."""
    file = BytesIO()
    write_csv(file, listing.csv_header(), listing.csv_rows())
    file.seek(0)
    return csv_download(name, file)


def download(name: str, extension: str, media_type: str, file: IO[bytes]) -> Response:
    filename = f"{'DEMO-' if casino().profile.demo else ''}{name}.{extension}"
    response = send_file(file, media_type, as_attachment=True, download_name=filename)
    response.cache_control.no_store = True
    return response
