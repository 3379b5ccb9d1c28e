"""Comparing the house-edge audit's saved tallies with what their rounds give."""

import math
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from sqlalchemy import Connection

from dealer_assist.audit.edge import saved
from dealer_assist.audit.edge.running import Rules, RunningTally
from dealer_assist.audit.edge.saved import Period
from dealer_assist.audit.verify.findings import Findings
from dealer_assist.errors import quoted
from dealer_assist.floor.admin.rules import neutral_formats
from dealer_assist.floor.entries import decode_as
from dealer_assist.floor.events import CasinoFounded
from dealer_assist.floor.repository import Repository
from dealer_assist.ledger import store

# Sums of floats differ in their last digits with the batches, and from machine to machine.
_RELATIVE, _ABSOLUTE = 1e-9, 1e-3


def check_edge_tallies(findings: Findings, live: Connection) -> None:
    """Outdated rows are passed over, since no audit reads them."""
    founded = decode_as(CasinoFounded, store.body_at(live, 0) or b"").data
    repo, about = Repository(live, neutral_formats(founded)), "read table edge_tallies"
    with findings.reading("read-table", about), live.begin_nested():
        for key in saved.saved_keys(repo):
            try:
                fault = _first_fault(repo, key)
            except saved.UNREADABLE as error:
                fault = f"it cannot be read ({error})"
            if fault:
                findings.fault("read-table", None, f"{about}, period {quoted(key)}: {fault}")


def _first_fault(repo: Repository, key: str) -> str | None:
    period, right = msgspec.json.decode(key, type=Period), RunningTally()
    for row in sorted(saved.standing_rows(repo, period)):
        found = saved.load(repo, period, row)
        # An audit uses no tally whose edges are not those on file, so they are taken as given.
        theories = {each.digest: each.theory for each in found.games.values()}
        if any(each.theory != theories.get(each.digest) for each in right.games.values()):
            right = RunningTally()
        records = saved.rounds_of(repo, period, right.last_round, row.last_round)
        right.add(records, Rules(repo.game, theories.get))
        is_placed = found.last_round == row.last_round and not found.open_rounds
        if row.as_of > store.ledger_size(repo.connection) or not (
            is_placed and alike(found, right)
        ):
            return f"the tally up to round {row.last_round} is not what the entries give"
    return None


def alike(found: Any, right: Any) -> bool:
    if isinstance(right, float):
        return isinstance(found, float) and math.isclose(
            found, right, rel_tol=_RELATIVE, abs_tol=_ABSOLUTE
        )
    if type(found) is not type(right):
        return False
    if found == right:
        return True
    if isinstance(right, Struct):
        return alike(*map(msgspec.structs.astuple, (found, right)))
    if isinstance(right, dict):
        return found.keys() == right.keys() and all(alike(found[key], right[key]) for key in right)
    if isinstance(right, list | tuple):
        return len(found) == len(right) and all(map(alike, found, right))
    if isinstance(right, bytes) and len(found) == len(right):
        return np.allclose(np.frombuffer(found), np.frombuffer(right), _RELATIVE, _ABSOLUTE)
    return False
