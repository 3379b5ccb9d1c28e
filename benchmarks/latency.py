"""One request at a time: a settlement beside a bare POST, and a large casino beside a small one."""

import sys
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.clients import SEATS, Client, Dealer, casino_server, server
from dealer_assist.demo import cast
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.events import TableLeft, TableTaken
from dealer_assist.floor.requests import Request
from dealer_assist.floor.unit_of_work import record_event

SETTLEMENTS, PAGE_VIEWS, WARM_UP = 200, 15, 2
_DEALER = cast.DEALERS[0].username
# The first shift with any play: its cards are the same in casinos of every size.
_SHIFT = len(cast.TABLES) + 1
_SEARCHES = (
    "",
    "number=5000",
    f"shift={_SHIFT}",
    "table=3",
    f"dealer={_DEALER}",
    "player=M1010",
    "player=nobody",
    "outcome=foul",
    "seat=2",
    "amount=10",
    "won=50",
    "won=100000",
    "player=nobody&outcome=win",
    "table=1&won=50",
    "table=5&outcome=push",
    "amount=10&outcome=win",
)


def settle(casinos):
    with (
        TemporaryDirectory() as scratch,
        server(sys.executable, "-m", "benchmarks.bare_flask", f"{scratch}/bare") as port,
        _dealing(casinos.folder(casinos.small)) as (dealer, _),
    ):
        bare, times = Client(port), []
        for _ in range(WARM_UP + SETTLEMENTS):
            bare.post("/", _play_round(dealer))
            times.append((dealer.took, bare.took))
    ours, theirs = _medians(times)
    yield f"{len(SEATS)} seats, median of {SETTLEMENTS}: ours {ours:.2f} ms, bare {theirs:.2f} ms"
    yield f"{ours / theirs:.1f}x its time (target: 4x)"


def pages(casinos):
    folders = [casinos.folder(rounds) for rounds in (casinos.small, casinos.large)]
    paths = ["/floor", f"/shifts/{_SHIFT}/report.pdf", f"/shifts/{_SHIFT}/report.pdf?hands=yes"]
    paths += [f"/rounds?{search}" for search in _SEARCHES]
    views = {path: [path, path] for path in paths}
    for bound, number in (("from", -1000), ("before", 3000)):
        views[f"/rounds?{bound}="] = [f"/rounds?{bound}={_day_of(at, number)}" for at in folders]
    times = defaultdict(list)
    with ExitStack() as stack:
        dealers, ports = zip(*(stack.enter_context(_dealing(at)) for at in folders), strict=True)
        for _ in range(WARM_UP + SETTLEMENTS):
            for dealer in dealers:
                _play_round(dealer)
            times["settling"].append([dealer.took for dealer in dealers])
        bosses = [Client(port, timeout=120).sign_in(cast.BOSS.username) for port in ports]
        for name, pair in views.items():
            for _ in range(WARM_UP + PAGE_VIEWS):
                for boss, path in zip(bosses, pair, strict=True):
                    boss.send(path)
                times[name].append([boss.took for boss in bosses])
    yield f"medians at {casinos.small:,} and {casinos.large:,} rounds (target: 1.5x)"
    for name, pairs in times.items():
        small, large = _medians(pairs)
        yield f"{name}: {small:.1f} ms and {large:.1f} ms, {large / small:.2f}x"


def _day_of(folder, number):
    """The day of a round. A negative number counts from the end."""
    with closing(open_casino(folder)) as casino, casino.reading() as repo:
        return repo.find_round(number % repo.counters.last_round).bets.time[:10]


@contextmanager
def _dealing(folder):
    """A served casino, with a dealer signed in at its first table."""
    with closing(open_casino(folder)) as casino:
        record_event(casino, Request(_DEALER), TableTaken(1))
        try:
            with casino_server(folder) as port:
                dealer = Dealer(port, 1).sign_in(_DEALER)
                dealer.look()
                yield dealer, port
        finally:
            record_event(casino, Request(_DEALER), TableLeft(1))


def _play_round(dealer):
    cards = dealer.shuffle()
    dealer.lock_bets()
    dealer.save_draft(1, cards)
    return dealer.settle(cards)


def _medians(pairs):
    return map(median, zip(*pairs[WARM_UP:], strict=True))
