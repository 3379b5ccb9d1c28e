"""Files for the browser to save. Names are the product's own words, never a user's."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

from flask import Response, send_file

from dealer_assist.reporting.listing import Listing
from dealer_assist.reporting.spreadsheet import Value, write_csv
from dealer_assist.web.access import casino


def pdf_download(name: str, data: bytes) -> Response:
    """`name` has no extension."""
    return download(name, "pdf", "application/pdf", BytesIO(data))


def csv_download(name: str, header: Sequence[str], rows: Iterable[Sequence[Value]]) -> Response:
    # On disk, since a search can match every round. Flask closes it once it is sent.
    file = TemporaryFile()  # noqa: SIM115
    write_csv(file, header, rows)
    file.seek(0)
    return download(name, "csv", "text/csv", file)


def listing_download(name: str, listing: Listing) -> Response:
    return csv_download(name, listing.csv_header(), listing.csv_rows())


def download(name: str, extension: str, media_type: str, file: IO[bytes]) -> Response:
    filename = f"{'DEMO-' if casino().profile.demo else ''}{name}.{extension}"
    response = send_file(file, media_type, as_attachment=True, download_name=filename)
    response.cache_control.no_store = True
    return response
