"""What every part of the demo shares: the casino, its clock and its random numbers."""

from collections import deque
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from random import Random
from typing import TypeVar

from dealer_assist.demo import cast
from dealer_assist.floor.admin.founding import casino_profile, found_casino
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.requests import Request
from dealer_assist.floor.tables.state import TableState

TIME_ZONE = "Europe/London"

C = TypeVar("C")
R = TypeVar("R")


class Stage:
    def __init__(self, folder: Path, seed: int, start: datetime) -> None:
        self.now = start
        self.chance = Random(seed)
        self.idle_dealers = deque(dealer.username for dealer in cast.DEALERS)
        profile = casino_profile("Demo Card Room", "GBP", TIME_ZONE, "en_GB", demo=True)
        self.casino = found_casino(folder, profile, cast.ADMIN, lambda: self.now)

    def do(self, use_case: Callable[[Casino, Request, C], R], command: C, actor: str) -> R:
        """Run a use case. The pit boss is recorded as approver only where one is needed."""
        return use_case(self.casino, Request(actor, approver=cast.BOSS.username), command)

    def table(self, table_id: int) -> TableState:
        with self.casino.reading() as repo:
            return repo.table(table_id)

    def happens(self, one_in: int) -> bool:
        return self.chance.randrange(one_in) == 0
