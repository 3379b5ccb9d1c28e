"""The lists about the ledger itself: its checkpoints, its keys and the rules that it holds."""

from collections.abc import Iterable

from dealer_assist.floor.admin.integrity import SavedCheckpoint
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.events import OriginStarted
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import Listing, Show, Shown, line, pending


def checkpoints(show: Show, found: Iterable[SavedCheckpoint], *, has_outside: bool) -> Listing:
    missing = pending("None") if has_outside else "None"
    lines = [
        line(
            show.count(filed.checkpoint.size),
            show.moment(filed.last_entry_time)
            if filed.last_entry_time
            else _alarm("Not in the ledger"),
            _code(filed.checkpoint.note.text.split()[2]),
            "Filed" if filed.is_outside else missing,
        )
        for filed in found
    ]
    titles = ("Last entry", "Root", "Outside copy")
    return Listing([Column("Entries", right=True), *map(Column, titles)], lines)


def keys(show: Show, origins: Iterable[Entry[OriginStarted]]) -> Listing:
    lines = [
        line(
            show.count(origin.index), show.moment(origin.time), _code(origin.data.key), _why(origin)
        )
        for origin in origins
    ]
    return Listing([Column("From entry", right=True), *map(Column, ("Since", "Key", "Why"))], lines)


def _why(origin: Entry[OriginStarted]) -> Shown | str:
    reason = origin.data.reason
    why = f"{reason} ({origin.actor})" if reason else "The casino was founded"
    return _alarm(f"Gap: {why}") if origin.data.lost else why


def rule_history(show: Show) -> Listing:
    tables, lines = show.repo.tables(), []
    for adoption in reversed(show.repo.adoptions()):
        digest = adoption.data.digest
        names = [table.settings.name for table in tables if table.settings.rules == digest]
        lines.append(
            line(
                adoption.data.rules.title,
                _code(digest[:12])._replace(links_to=("rules", digest)),
                show.moment(adoption.time),
                show.person(adoption.actor),
                show.person(adoption.approver) if adoption.approver else "Before first round",
                ", ".join(names) or "No table",
            )
        )
    titles = ("Game", "Version", "Adopted", "By", "Approved by", "Now at")
    return Listing([*map(Column, titles)], lines)


def _alarm(words: str) -> Shown:
    return Shown(words, words, "loss")


def _code(text: str) -> Shown:
    return Shown(text, text, "code")
