"""The demo's staff and tables."""

from typing import NamedTuple

from dealer_assist.floor.events import Bank, Role
from dealer_assist.floor.staff.commands import AddStaff

PASSWORD = "demo-only"


class TablePlan(NamedTuple):
    name: str
    game: str
    bank: Bank
    min_bet: int
    max_bet: int
    fee: int


TABLES = (
    TablePlan("Table 1", "swedish-brag", "house", 500, 50_000, 0),
    TablePlan("Table 2", "swedish-brag-7", "house", 500, 50_000, 0),
    TablePlan("Table 3", "swedish-brag-331", "house", 500, 50_000, 0),
    TablePlan("Table 4", "banking-six-card-brag", "house", 1000, 100_000, 0),
    TablePlan("Table 5", "bragge-5", "none", 1000, 1000, 100),
    TablePlan("Table 6", "bragge-8", "none", 500, 500, 100),
    TablePlan("Table 7", "swedish-brag", "player", 500, 20_000, 100),
)
CAMERA_TABLE = TablePlan("Table 8", "swedish-brag", "house", 500, 50_000, 0)
"""It plays drawn pictures through the reader, and has no history."""


def _person(username: str, name: str, role: Role) -> AddStaff:
    return AddStaff(username, f"Demo {name}", role, PASSWORD)


ADMIN = _person("admin", "Admin", Role.ADMIN)
BOSS = _person("boss", "Pit Boss", Role.PIT_BOSS)
CASHIER = _person("cage", "Cashier", Role.CAGE)
COUNTER = _person("count", "Count Room", Role.CAGE)
SECOND_COUNTER = _person("count2", "Count Room 2", Role.CAGE)
MANAGER = _person("manager", "Manager", Role.MANAGER)
REGULATOR = _person("regulator", "Regulator", Role.REGULATOR)
COUNTERS = (COUNTER.username, SECOND_COUNTER.username)
# More dealers than tables, so that there is always one to give relief.
DEALERS = tuple(
    _person(f"dealer{n}", f"Dealer {n}", Role.DEALER) for n in range(1, len(TABLES) + 3)
)
STAFF = (ADMIN, BOSS, CASHIER, COUNTER, SECOND_COUNTER, MANAGER, REGULATOR, *DEALERS)
