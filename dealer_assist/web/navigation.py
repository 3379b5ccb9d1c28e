"""The menu. Each role sees the pages that admit it, and the first is its home."""

from dealer_assist.floor.events import Role
from dealer_assist.web.access import admits

_GROUPS = {
    "Play": (
        ("terminal.pick_table", "Tables"),
        ("pit.floor", "Floor"),
        ("chips.cage", "Cage"),
        ("shifts.shift_list", "Shifts"),
        ("chips.slip_list", "Slips"),
        ("rounds.search", "Rounds"),
    ),
    "Oversight": (
        ("disputes.dispute_list", "Disputes"),
        ("oversight.exceptions", "Exceptions"),
        ("oversight.dealers", "Dealers"),
        ("players.player_list", "Players"),
    ),
    "Accounts": (
        ("gaming_day.day", "Gaming day"),
        ("months.month", "Month"),
        ("shifts.accounting", "Accounting"),
    ),
    "Audit": (
        ("integrity.status", "Integrity"),
        ("house_edge.audit", "House edge"),
    ),
    "Setup": (
        ("going_live.checklist", "Checklist"),
        ("staff.staff_list", "Staff"),
        ("tables.table_list", "Tables"),
        ("teaching.overview", "Card reader"),
        ("settings.change", "Settings"),
    ),
}
_MOVED_FIRST = {Role.REGULATOR: "Audit", Role.ADMIN: "Setup"}

Page = tuple[str, str]
"""An endpoint and its label."""


def menu_groups(role: Role) -> dict[str, list[Page]]:
    names = sorted(_GROUPS, key=lambda name: name != _MOVED_FIRST.get(role))
    groups = {name: [page for page in _GROUPS[name] if admits(page[0], role)] for name in names}
    return {name: pages for name, pages in groups.items() if pages}


def menu(role: Role) -> list[Page]:
    return [page for pages in menu_groups(role).values() for page in pages]
