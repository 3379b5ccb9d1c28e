"""Verifying that a PDF is, byte for byte, one that the casino signed."""

from pathlib import Path

import msgspec
from msgspec import Struct

from dealer_assist.audit.verify.findings import Findings, printable
from dealer_assist.audit.verify.signatures import Trust
from dealer_assist.audit.verify.unchecked import could_not_check
from dealer_assist.errors import Code, require
from dealer_assist.ledger.checkpoints import parse_checkpoint
from dealer_assist.ledger.notes import base64
from dealer_assist.ledger.signed_files import read_slot

MAX_REPORT_BYTES = 200_000_000
_END_BYTES = 1024


class ReportLabel(Struct, frozen=True):
    """What a signed report says of itself."""

    casino: str
    title: str
    time: str
    checkpoint: str
    warning: str = ""


def is_pdf(file: Path) -> bool:
    """By either end or by its name, so that a damaged report is not taken for a bad receipt."""
    if not file.is_file():
        return False
    with file.open("rb") as saved:
        start = saved.read(_END_BYTES)
        saved.seek(max(file.stat().st_size - _END_BYTES, 0))
        has_pdf_end = saved.read().rstrip().endswith(b"%%EOF")
    has_pdf_name = file.suffix.lower() == ".pdf" and not start.startswith(b"{")
    return start.startswith(b"%PDF-") or has_pdf_end or has_pdf_name


@could_not_check()
def verify_report(file: Path, trust: Trust) -> Findings:
    require(trust.keys, Code.BAD_KEY, "give the casino's verifier key with --key")
    require(not trust.earlier, Code.BAD_REQUEST, "--since needs a bundle: a report has no history")
    too_long = f"{file} is longer than a report can be: {MAX_REPORT_BYTES:,} bytes"
    require(file.stat().st_size <= MAX_REPORT_BYTES, Code.BAD_FILE, too_long)
    findings, slot = Findings(), read_slot(file.read_bytes())
    if slot is None:
        message = (
            "the PDF has no signature of a casino: it was changed or saved again, or it is a copy "
            "made from an export, or it was made while dealing was stopped or by an older release"
        )
        findings.fault("unsigned", None, message)
    elif not any(key.id == slot.key_id for key in trust.keys):
        message = (
            f"the PDF names the key with the id {slot.key_id.hex()}, which is none of yours; "
            "if the casino has replaced its key, give the old and the new, each with --key"
        )
        findings.fault("foreign-key", None, message)
    elif not any(map(slot.is_signed_by, trust.keys)):
        message = "the PDF is not the one that was signed: bytes were changed, added or removed"
        findings.fault("changed", None, message)
    else:
        _describe(findings, msgspec.json.decode(slot.label, type=ReportLabel))
    return findings


def _describe(findings: Findings, label: ReportLabel) -> None:
    checkpoint = parse_checkpoint(label.checkpoint)
    findings.casino = printable(label.casino)
    findings.entries, findings.root = checkpoint.size, base64(checkpoint.root)
    findings.note(f"Report       {label.title}")
    findings.note(f"Signed       {label.time} by {checkpoint.origin}")
    if label.warning:
        findings.note(f"The report itself warns: {label.warning}")
