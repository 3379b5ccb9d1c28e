"""Ranking and appending, each beside the library that one might have used instead."""

import time
from contextlib import closing
from itertools import combinations, islice
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

from eventsourcing.application import Application
from eventsourcing.persistence import StoredEvent
from pokerkit import Card, RhodeIslandHoldemHand

from dealer_assist.canonical import digest_of
from dealer_assist.floor.casino import open_casino
from dealer_assist.ledger import store
from dealer_assist.ledger.database import scratch_database
from dealer_assist.rules.brag import strengths
from dealer_assist.rules.cards import CARD_TEXT, DECK

REPEATS, APPENDS = 5, 5_000
_SYNCHRONOUS_FULL = 2


def rank():
    ours = list(combinations(DECK, 3))
    theirs = [tuple(Card.parse(*(CARD_TEXT[card] for card in hand))) for hand in ours]
    making = _cpu_of(lambda: strengths.__wrapped__("6"))
    table, lookup = strengths("6"), RhodeIslandHoldemHand.lookup
    ways = {
        "ours": lambda: [table[hand] for hand in ours],
        "RhodeIslandHoldemHand": lambda: [RhodeIslandHoldemHand(hand).entry for hand in theirs],
        "its lookup alone": lambda: [lookup.get_entry(hand) for hand in theirs],
    }
    times = _medians(ways)
    yield f"our table is made once, in {1000 * making:.0f} ms"
    for name, cpu in times.items():
        yield f"{name}: {1e9 * cpu / len(ours):,.0f} ns a hand"
    yield f"{times['RhodeIslandHoldemHand'] / times['ours']:.0f}x its speed (target: 10x)"


def append(casinos):
    bodies = bodies_of(casinos.folder(casinos.small), APPENDS)
    digest, stream, requests = digest_of(""), uuid4(), [uuid4().hex for _ in bodies]
    with TemporaryDirectory() as scratch, scratch_database() as database:
        peer = peer_application(scratch)
        with peer.recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute("PRAGMA synchronous")
            assert cursor.fetchone()[0] == _SYNCHRONOUS_FULL

        def ours(index, body):
            with database.writing() as connection:
                store.Appender(connection, requests[index], digest).append(body)

        def theirs(index, body):
            peer.recorder.insert_events([StoredEvent(stream, index, "entry", body)])

        times = {ours: [], theirs: []}
        for index, body in enumerate(bodies):
            for write, taken in times.items():
                start = time.perf_counter()
                write(index, body)
                taken.append(1000 * (time.perf_counter() - start))
        peer.close()
    our_time, their_time = map(median, times.values())
    yield f"{len(bodies):,} entries, median: ours {our_time:.3f} ms, theirs {their_time:.3f} ms"
    yield f"{their_time / our_time:.2f}x its speed (target: 0.8x)"


def peer_application(folder):
    return Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/peer"}
    )


def bodies_of(folder, count):
    with closing(open_casino(folder)) as casino, casino.reading() as repo:
        return [stored.body for stored in islice(store.scan(repo.connection), count)]


def _medians(ways):
    """They take turns, so that a change in the machine's load falls on all alike."""
    runs = [{name: _cpu_of(way) for name, way in ways.items()} for _ in range(REPEATS)]
    return {name: median(run[name] for run in runs) for name in ways}


def _cpu_of(work):
    start = time.process_time()
    work()
    return time.process_time() - start
