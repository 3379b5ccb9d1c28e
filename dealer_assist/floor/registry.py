"""The rules of every event, and the one gate that each entry passes when written or verified."""

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.admin import rules as admin
from dealer_assist.floor.approvals import rules as approvals
from dealer_assist.floor.cameras import rules as cameras
from dealer_assist.floor.cameras import teaching
from dealer_assist.floor.corrections import rules as corrections
from dealer_assist.floor.disputes import rules as disputes
from dealer_assist.floor.entries import EVENT_TYPES, SYSTEM, Entry
from dealer_assist.floor.event_rules import RULES
from dealer_assist.floor.findings import rules as findings
from dealer_assist.floor.months import rules as months
from dealer_assist.floor.players import rules as players
from dealer_assist.floor.reviews import rules as reviews
from dealer_assist.floor.rounds import bet_rules
from dealer_assist.floor.rounds import rules as rounds
from dealer_assist.floor.shifts import absences, amending, drop, sign_off
from dealer_assist.floor.shifts import rules as shifts
from dealer_assist.floor.slips import rules as slips
from dealer_assist.floor.staff import roles
from dealer_assist.floor.staff import rules as staff
from dealer_assist.floor.state import CasinoState
from dealer_assist.floor.tables import displays, shoe_rules
from dealer_assist.floor.tables import rules as tables

SUBJECTS = (
    *(admin, approvals, cameras, corrections, findings, months, players, slips, staff, teaching),
    *(disputes, reviews),
    *(rounds, bet_rules, shifts, absences, amending, roles, tables, displays, shoe_rules),
    *(drop, sign_off),
)
"""Importing a subject's rules registers them."""

if _without_rules := [name for name, event in EVENT_TYPES.items() if event not in RULES]:
    raise TypeError(f"no rules are registered for {', '.join(_without_rules)}")

EXCEPTION_LABELS = {kind.code: kind.label for rules in RULES.values() for kind in rules.exceptions}


def admit(casino: CasinoState, entry: Entry[ev.Event]) -> bool:
    """Refuse an entry that may not be written now. Returns whether it needed its approver."""
    rules = RULES[type(entry.data)](casino, entry)
    role = SYSTEM if entry.actor == SYSTEM else _active_role(casino, entry.actor)
    if not rules.may_write(role):
        message = f"user {entry.actor} ({role}) may not record {entry.type}"
        raise RefusalError(Code.FORBIDDEN, message)
    if role != SYSTEM and not _is_own_password(entry):
        casino.person(entry.actor).check_own_password()
    rules.check_subject()
    rules.check()
    matter = rules.approval()
    roles.check_one_role_in_a_shift(casino, entry, matter and entry.approver)
    # Approval comes last, so that no pit boss is called over for something that would fail.
    if matter is None:
        return False
    if entry.approver is None:
        raise RefusalError(Code.APPROVAL_NEEDED, f"a pit boss must approve {matter}")
    require(entry.approver != entry.actor, Code.BAD_APPROVER, "nobody may approve their own action")
    require(
        _active_role(casino, entry.approver) is ev.Role.PIT_BOSS,
        Code.BAD_APPROVER,
        f"user {entry.approver} is not a pit boss and cannot approve",
    )
    casino.person(entry.approver).check_own_password()
    return True


def apply(casino: CasinoState, entry: Entry[ev.Event]) -> None:
    """Change the casino's state by an entry that has been written."""
    rules = RULES[type(entry.data)](casino, entry)
    rules.apply()
    rules.save()
    roles.save_roles_in_shifts(casino, entry)


def is_allowed_in_a_halt(event: ev.Event) -> bool:
    return RULES[type(event)].allowed_in_a_halt


def tray_change(event: ev.Event) -> int:
    return RULES[type(event)].tray_change(event)


def exception_code(entry: Entry[ev.Event]) -> str | None:
    kinds = RULES[type(entry.data)].exceptions
    return next((kind.code for kind in kinds if kind.applies(entry)), None)


def describe(casino: CasinoState, entry: Entry[ev.Event]) -> str:
    return "; ".join(filter(None, RULES[type(entry.data)](casino, entry).describe()))


def _is_own_password(entry: Entry[ev.Event]) -> bool:
    return isinstance(entry.data, ev.PasswordChanged) and entry.data.username == entry.actor


def _active_role(casino: CasinoState, username: str) -> ev.Role:
    person = casino.person(username)
    require(person.active, Code.FORBIDDEN, f"{person.name} has been disabled")
    return person.role
