"""What ties a PDF to the ledger from which it was made, and says if that is not sound."""

from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from reportlab.graphics.shapes import Drawing, Line, Path, String
from reportlab.lib.colors import Color, black
from reportlab.platypus import Flowable

from dealer_assist.audit.exported import ExportedCasino
from dealer_assist.errors import RefusalError
from dealer_assist.floor.admin.settings_rules import settings_in_words
from dealer_assist.floor.admin.verdict import Standing, alarm_in_words
from dealer_assist.floor.casino import Casino, system_clock
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.ledger.checkpoints import Checkpoint
from dealer_assist.ledger.notes import Signer, base64
from dealer_assist.ledger.store import load_tree
from dealer_assist.reporting.grid import Cell, Column, grid
from dealer_assist.reporting.qr_codes import dark_runs
from dealer_assist.reporting.style import BAD, BOLD, FELT, INK, LINE, MUTED, REGULAR

_HEIGHT, _CODE_SIDE = 90.0, 84.0
_REASON_CHARS = 200


class Source(NamedTuple):
    """The snapshot that a report is made from."""

    checkpoint: Checkpoint | None
    signer: Signer | None
    time: str
    """When the report is made."""
    unsigned_because: str = ""
    copy_notice: str = ""
    """Where a copy came from. The casino's own reports have none."""


def source_of(casino: Casino, repo: Repository) -> Source:
    if isinstance(casino, ExportedCasino):
        notice = " ".join(_copy_notice(casino, repo))
        return Source(casino.export.checkpoint, None, timestamp(system_clock()), copy_notice=notice)
    now, snapshot = timestamp(casino.clock()), repo.connection
    try:
        return Source(casino.signer.checkpoint(snapshot), casino.signer.key_for(snapshot), now)
    except RefusalError as refusal:
        return Source(None, None, now, refusal.message)


def _copy_notice(casino: ExportedCasino, repo: Repository) -> Iterator[str]:
    export, formats = casino.export, casino.formats
    earlier = export.earlier_checkpoints
    yield (
        f"A copy, which the casino has not signed. It was made from the export in the folder "
        f"{export.folder.name}: {formats.count(export.checkpoint.size)} entries up to "
        f"{formats.moment(timestamp(casino.clock()))}, verified as sound against the key "
        f"{export.key} and {earlier or 'no'} earlier checkpoint{'s' * (earlier > 1)}."
    )
    if repo.settings is None:
        assumed = settings_in_words(formats, casino.in_force).items()
        listed = "; ".join(f"{name} {value}" for name, value in assumed)
        yield f"The export holds no settings, so these were assumed: {listed}."
    if export.own_figures:
        yield (
            f"The theoretical edge of the casino's own rules for {', '.join(export.own_figures)} "
            "is as the casino computed it."
        )


def ledger_seal(source: Source, repo: Repository, width: float) -> Flowable:
    """The signed checkpoint of exactly the snapshot that the report was made from."""
    if (checkpoint := source.checkpoint) is None:
        tree = load_tree(repo.connection)
        rows: list[list[str | Cell]] = [
            [Cell("NOT SIGNED", BAD, bold=True), Cell(source.unsigned_because, BAD)],
            ["Ledger size", str(tree.size)],
            ["Ledger root", base64(tree.root())],
        ]
        return grid([Column(""), Column("", 6)], rows, width, 7)
    seal = Drawing(width, _HEIGHT)

    def write(y: float, text: str, size: float, colour: Color, font: str = REGULAR) -> None:
        seal.add(String(0, y, text, fontName=font, fontSize=size, fillColor=colour))

    rule = _HEIGHT - 6
    seal.add(Line(0, rule, width - _CODE_SIDE - 12, rule, strokeColor=LINE, strokeWidth=0.5))
    write(72, "Signed checkpoint of the ledger behind this report", 7.5, FELT, BOLD)
    write(
        62,
        "Its origin, size in entries, root and signature. The code holds the same text.",
        7,
        MUTED,
    )
    advice = "Keep it, and any later export can be checked against it."
    if source.signer:
        advice += " To prove this file: dealer-assist verify FILE --key KEY"
    write(53, advice, 7, MUTED)
    origin, size, root, _, signature = str(checkpoint).splitlines()
    for y, line in ((39, origin), (29, size), (19, root)):
        write(y, line, 7.5, INK)
    write(4, signature, 5.4, INK)
    seal.add(_qr_code(str(checkpoint), width - _CODE_SIDE))
    return seal


def verdict_warning(casino: Casino, standing: Standing, for_players: bool) -> str | None:
    """What a report must say while the last verification has faults, acknowledged or not."""
    verdict, entry = standing
    if not (verdict and verdict.faults):
        return None
    if not entry:
        return f"NOT SOUND. {alarm_in_words(casino, verdict)}"
    if for_players:
        # Staff may have typed a player's reference in the reason.
        return f"{alarm_in_words(casino, verdict)} This was acknowledged in entry {entry.index}."
    return (
        f"{alarm_in_words(casino, verdict)} This was acknowledged by {entry.actor} in entry "
        f"{entry.index}: {shorten(entry.data.reason, _REASON_CHARS, placeholder=' …')}"
    )


def _qr_code(text: str, left: float) -> Path:
    side, runs = dark_runs(text)
    module = _CODE_SIDE / side
    path = Path(fillColor=black, strokeColor=None)
    for row, column, length in runs:
        x, top = left + column * module, _CODE_SIDE - row * module
        end = x + length * module
        path.moveTo(x, top)
        for corner in ((end, top), (end, top - module), (x, top - module)):
            path.lineTo(*corner)
        path.closePath()
    return path
