"""The menu. Each role sees the pages that admit it, and the first is its home."""

from dealer_assist.floor.events import Role
from dealer_assist.web.access import admits

_PAGES = (
    ("going_live.checklist", "Checklist"),
    ("terminal.pick_table", "Tables"),
    ("pit.floor", "Floor"),
    ("chips.cage", "Cage"),
    ("shifts.shift_list", "Shifts"),
    ("chips.slip_list", "Slips"),
    ("rounds.search", "Rounds"),
    ("disputes.dispute_list", "Disputes"),
    ("oversight.exceptions", "Exceptions"),
    ("oversight.dealers", "Dealers"),
    ("players.player_list", "Players"),
    ("gaming_day.day", "Gaming day"),
    ("months.month", "Month"),
    ("shifts.accounting", "Accounting"),
    ("house_edge.audit", "House edge"),
    ("integrity.status", "Integrity"),
    ("teaching.overview", "Card reader"),
    ("staff.staff_list", "Staff"),
    ("tables.table_list", "Tables"),
    ("settings.change", "Settings"),
)
_MOVED_FIRST = {Role.REGULATOR: "integrity.status"}


def menu(role: Role) -> list[tuple[str, str]]:
    pages = [(endpoint, label) for endpoint, label in _PAGES if admits(endpoint, role)]
    return sorted(pages, key=lambda page: page[0] != _MOVED_FIRST.get(role))
