"""Files for the browser to save. Names are the product's own words, never a user's."""

from collections.abc import Iterable, Sequence
from io import BytesIO

from flask import Response, send_file

from dealer_assist.reporting.spreadsheet import Value, csv_bytes
from dealer_assist.web.access import casino


def pdf_download(name: str, data: bytes) -> Response:
    """`name` has no extension."""
    return _download(name, "pdf", "application/pdf", data)


def csv_download(name: str, header: Sequence[str], rows: Iterable[Sequence[Value]]) -> Response:
    return _download(name, "csv", "text/csv", csv_bytes(header, rows))


def _download(name: str, extension: str, media_type: str, data: bytes) -> Response:
    filename = f"{'DEMO-' if casino().profile.demo else ''}{name}.{extension}"
    response = send_file(BytesIO(data), media_type, as_attachment=True, download_name=filename)
    response.cache_control.no_store = True
    return response
