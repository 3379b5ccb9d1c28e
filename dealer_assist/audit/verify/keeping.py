"""Keeping a verification's verdict, for every server, page and report to show."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

import msgspec

from dealer_assist.audit.verify.findings import Fault, Findings
from dealer_assist.data_folder import VERDICT_FILE
from dealer_assist.floor.admin.verdict import Verdict, read_verdict
from dealer_assist.folders import write_durably

_MOST_LISTED = 50


def verify_and_keep(
    folder: Path, verify: Callable[[], Findings], time: str, by: str
) -> tuple[Findings, str | None]:
    """Returns the findings, and why their verdict could not be kept if it could not."""
    before, findings = read_verdict(folder), verify()
    standing = read_verdict(folder)
    # Faults that were found meanwhile may be newer than this verification's snapshot.
    if findings.sound and standing != before and standing and standing.faults:
        return findings, None
    try:
        keep_verdict(folder, findings, time, by)
    except OSError as error:
        verdict = "sound" if findings.sound else "NOT SOUND"
        return findings, f"the verdict, {verdict}, cannot be kept in {folder}: {error.strerror}"
    return findings, None


def keep_verdict(folder: Path, findings: Findings, time: str, by: str) -> None:
    digest = sha256(msgspec.json.encode(findings.faults)).hexdigest()
    standing = read_verdict(folder)
    verdict = Verdict(
        time,
        by,
        findings.entries,
        findings.rounds_settled,
        len(findings.faults),
        tuple(map(_in_words, findings.faults[:_MOST_LISTED])),
        tuple(findings.notes[-_MOST_LISTED:]),
        digest,
        standing.found_at if standing and standing.digest == digest else time,
    )
    write_durably(folder / VERDICT_FILE, msgspec.json.encode(verdict))


def _in_words(fault: Fault) -> str:
    return fault.message if fault.entry is None else f"entry {fault.entry}: {fault.message}"
