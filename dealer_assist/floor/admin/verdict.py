"""What the last verification of the casino found, and whether its faults are acknowledged.

The verdict is a file in the data folder, which every server shares. A database that is not sound
may take no writes, and whoever edited it could edit a verdict there too.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError

from dealer_assist.data_folder import VERDICT_FILE
from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.requests import Command
from dealer_assist.floor.schema import journal
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case

_LAST_ACKNOWLEDGEMENT = select(func.max(journal.c.entry)).where(
    journal.c.type == ev.FaultsAcknowledged.TYPE
)


class Verdict(Struct, frozen=True):
    time: str
    """When the verification began."""
    by: str
    entries: int
    rounds_settled: int
    faults: int
    listed: tuple[str, ...]
    """The first faults, in words."""
    notes: tuple[str, ...]
    digest: str
    """Of all the faults."""
    found_at: str
    """Since when every verification has found just these faults."""


class Standing(NamedTuple):
    verdict: Verdict | None
    acknowledgement: Entry[ev.FaultsAcknowledged] | None = None

    @property
    def alarming(self) -> Verdict | None:
        """The verdict, if it has faults that nobody has acknowledged."""
        is_alarm = self.verdict and self.verdict.faults and not self.acknowledgement
        return self.verdict if is_alarm else None


class AcknowledgeFaults(Command, frozen=True):
    TYPE = "acknowledge-faults"
    reason: str


def read_verdict(folder: Path) -> Verdict | None:
    """None if there is none that can be read, and then a server soon verifies again."""
    with suppress(OSError, ValueError):
        return msgspec.json.decode((folder / VERDICT_FILE).read_bytes(), type=Verdict)
    return None


def standing_verdict(casino: Casino) -> Standing:
    """Asks the database only while there are faults."""
    if (verdict := read_verdict(casino.folder)) and verdict.faults:
        # The faults may be such that no acknowledgement can be read.
        with suppress(RefusalError, DBAPIError, TypeError, ValueError), casino.reading() as repo:
            if (index := repo.connection.scalar(_LAST_ACKNOWLEDGEMENT)) is not None:
                last = repo.entry(ev.FaultsAcknowledged, index)
                if (last.data.found_at, last.data.digest) == (verdict.found_at, verdict.digest):
                    return Standing(verdict, last)
    return Standing(verdict)


def alarm_in_words(casino: Casino, verdict: Verdict) -> str:
    faults = f"{casino.formats.count(verdict.faults)} fault{'s' * (verdict.faults > 1)}"
    return (
        f"A verification on {casino.formats.moment(verdict.time)} found {faults} "
        "in the casino's record, so figures may be wrong."
    )


@use_case
def acknowledge_faults(
    work: UnitOfWork, command: AcknowledgeFaults
) -> Entry[ev.FaultsAcknowledged]:
    if (verdict := standing_verdict(work.casino).alarming) is None:
        raise RefusalError(Code.CONFLICT, "there are no faults to acknowledge")
    return work.record(
        ev.FaultsAcknowledged(
            verdict.found_at, verdict.digest, verdict.faults, verdict.listed[0], command.reason
        )
    )
