"""The ratings' pages in a large casino beside a small one, by the CPU time of a request."""

from contextlib import ExitStack, closing
from datetime import date, timedelta
from statistics import median
from time import process_time

from dealer_assist.demo import cast
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.players.queries import visitors
from dealer_assist.web.app import create_app

VIEWS, WARM_UP = {"one player": 15, "all players": 3}, 1


def players(casinos):
    sizes = casinos.small, casinos.large
    with ExitStack() as stack:
        opened = [stack.enter_context(closing(open_casino(casinos.folder(n)))) for n in sizes]
        clients, paths = [_signed_in(each) for each in opened], [_paths(each) for each in opened]
        yield f"medians at {sizes[0]:,} and {sizes[1]:,} rounds (target: 1.5x)"
        for name, views in VIEWS.items():
            times = [
                [_took(client, own[name]) for client, own in zip(clients, paths, strict=True)]
                for _ in range(WARM_UP + views)
            ]
            small, large = map(median, zip(*times[WARM_UP:], strict=True))
            yield f"{name}: {small:.1f} ms and {large:.1f} ms, {large / small:.2f}x"


def _paths(casino):
    """For the last six evenings, which hold the same play in casinos of every size."""
    with casino.reading() as repo:
        last = date.fromisoformat(
            repo.shift(repo.shift_of(repo.counters.last_round - 100)).gaming_day
        )
        first = last - timedelta(5)
        [(player, _)] = visitors(repo, (first, last), "", False, 1, 0)
    days = f"first_day={first}&last_day={last}"
    return {
        "one player": f"/players/rating?player={player}&{days}",
        "all players": f"/players?{days}",
    }


def _signed_in(casino):
    app = create_app(casino)
    app.config["WTF_CSRF_ENABLED"] = False
    client = app.test_client()
    client.post("/sign-in", data={"username": cast.BOSS.username, "password": cast.BOSS.password})
    return client


def _took(client, path):
    start = process_time()
    assert client.get(path).status_code == 200
    return 1000 * (process_time() - start)
