"""QR codes, as runs of dark modules: squares drawn one by one show seams, and scan badly."""

from itertools import groupby

from reportlab.graphics.barcode.qrencoder import QR8bitByte, QRCode, QRErrorCorrectLevel

_QUIET_ZONE = 4


def dark_runs(text: str) -> tuple[int, list[tuple[int, int, int]]]:
    """The modules along a side, and each run's row, first column and length."""
    code = QRCode(None, QRErrorCorrectLevel.L)
    code.addData(QR8bitByte(text.encode()))
    code.make()
    runs = []
    for row, modules in enumerate(code.modules):
        column = 0
        for dark, run in groupby(map(bool, modules)):
            length = len(list(run))
            if dark:
                runs.append((row, column, length))
            column += length
    return len(code.modules), runs


def qr_svg(text: str) -> str:
    side, runs = dark_runs(text)
    whole = side + 2 * _QUIET_ZONE
    path = "".join(
        f"M{column + _QUIET_ZONE} {row + _QUIET_ZONE}h{length}v1h-{length}z"
        for row, column, length in runs
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {whole} {whole}">'
        f'<rect width="{whole}" height="{whole}" fill="#fff"/><path d="{path}"/></svg>'
    )
