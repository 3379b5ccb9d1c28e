"""Verifying a bundle, beside a library that merely replays the same entries."""

import json
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from eventsourcing.domain import Aggregate, event

from benchmarks.commands import cost_of, key_of
from benchmarks.peers import bodies_of, peer_application

PASSES = 3


class Ledger(Aggregate):
    """The peer's whole model: it counts the entries, and checks nothing."""

    def __init__(self):
        self.size = 0

    @event("Recorded")
    def record(self, entry):
        self.size += 1


def replay(casinos):
    """Ours is the whole command, from a cold start. The peer is already running."""
    casino = casinos.folder(casinos.medium)
    with TemporaryDirectory() as scratch:
        bundle, key = Path(scratch, "bundle"), key_of(casino)
        cost_of("export", bundle, "--data", casino)
        peer, ledger = peer_application(scratch), Ledger()
        for body in bodies_of(casino, None):
            ledger.record(json.loads(body))
        peer.save(ledger)

        ours, theirs = [], []
        for _ in range(PASSES):
            ours.append(cost_of("verify", bundle, "--key", key).wall)
            start = time.perf_counter()
            assert peer.repository.get(ledger.id).size == ledger.size
            theirs.append(time.perf_counter() - start)
        peer.close()
    our_time, their_time = median(ours), median(theirs)
    yield (
        f"{ledger.size:,} entries: ours {ledger.size / our_time:,.0f} a second,"
        f" theirs {ledger.size / their_time:,.0f}"
    )
    yield f"{their_time / our_time:.2f}x its speed (target: 0.4x)"
