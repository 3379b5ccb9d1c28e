"""The steps from a new casino to its first round, and what is still unsafe about it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from dealer_assist.data_folder import LAST_BACKUP_FILE
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import SYSTEM, Entry, timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.staff.one_time import awaiting_first_sign_in, password_entry
from dealer_assist.floor.state import Person
from dealer_assist.folders import write_durably

BACKUP_LASTS = timedelta(days=2)
_TO_DEAL = (ev.Role.PIT_BOSS, ev.Role.DEALER)


class Shortage(NamedTuple):
    role: ev.Role
    has: int
    needs: int
    why: str


class Readiness(NamedTuple):
    staff: int
    missing_roles: list[ev.Role]
    """Of those without which nothing is dealt."""
    unready_roles: list[ev.Role]
    """Of the same, those in which nobody can sign in yet."""
    awaiting: list[Person]
    tables: int
    has_opened: bool
    has_dealt: bool
    shortages: list[Shortage]
    known_passwords: list[Person]
    """Those whose password an admin typed."""
    last_backup: str | None
    is_backed_up: bool
    key: str
    handover: Entry[ev.KeyHandedOver] | None


def readiness(casino: Casino, repo: Repository) -> Readiness:
    people, tables = [each for each in repo.people() if each.active], len(repo.tables())
    roles = Counter(person.role for person in people)
    ready = {person.role for person in people if not person.has_one_time_password}
    key, backed_up = repo.entries_of(ev.OriginStarted)[-1].data.key, _last_backup(casino)
    handovers = [each for each in repo.entries_of(ev.KeyHandedOver) if each.data.key == key]
    return Readiness(
        staff=len(people),
        missing_roles=[role for role in _TO_DEAL if not roles[role]],
        unready_roles=[role for role in _TO_DEAL if role not in ready],
        awaiting=awaiting_first_sign_in(repo),
        tables=tables,
        has_opened=repo.counters.last_shift > 0,
        has_dealt=repo.counters.last_round > 0,
        shortages=list(_shortages(casino, roles, tables)),
        known_passwords=[person for person in people if _was_typed_for(repo, person)],
        last_backup=timestamp(backed_up) if backed_up else None,
        is_backed_up=bool(backed_up and abs(casino.clock() - backed_up) <= BACKUP_LASTS),
        key=key,
        handover=handovers[-1] if handovers else None,
    )


def note_backup(casino: Casino) -> None:
    # A full disk is a reason to make a backup, and must not fail one.
    with suppress(OSError):
        write_durably(casino.folder / LAST_BACKUP_FILE, timestamp(casino.clock()).encode())


def _last_backup(casino: Casino) -> datetime | None:
    with suppress(OSError, ValueError):
        return datetime.fromisoformat((casino.folder / LAST_BACKUP_FILE).read_text()).astimezone()
    return None


def _shortages(casino: Casino, roles: Counter[ev.Role], tables: int) -> Iterator[Shortage]:
    clerks = 3 if casino.settings.two_clerks_count_the_drop else 2
    for role, needs, why in (
        (ev.Role.DEALER, max(tables, 1) + 1, "one for each table, and one to relieve them"),
        (ev.Role.PIT_BOSS, 2, "one approves while the other is away"),
        (ev.Role.CAGE, clerks, "whoever signs a shift's slips cannot count its drop"),
        (ev.Role.MANAGER, 1, "only a manager countersigns, and closes a month"),
    ):
        if roles[role] < needs:
            yield Shortage(role, roles[role], needs, why)


def _was_typed_for(repo: Repository, person: Person) -> bool:
    set_by = password_entry(repo, person).actor
    return not person.has_one_time_password and set_by not in (person.username, SYSTEM)
