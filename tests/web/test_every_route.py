"""Every route, walked with every role."""

import re

import pytest

from tests.support.floor import BANK, WINNER
from tests.support.postgres import slow_on_postgres

USERS = {"dealer", "boss", "cage", "manager", "regulator", "admin"}
READERS = {"boss", "manager", "regulator"}
# Written out here, apart from the routes, so that a slip in either shows. First match wins.
ADMITTED = {
    "static|health.health|account.(first_)?sign_in|api.unlock_terminal": USERS | {None},
    "(going_live|new_staff).*": {"admin"},
    "display.(screen|live)|player_receipts.*": USERS | {None},
    "display.preview.*": READERS | {"dealer"},
    "display.pair": {"boss"},
    "display.rules_card": READERS,
    "account.pin": {"dealer", "boss", "cage", "manager"},
    "api.(list_requests|(sign|refuse|withdraw)_request)": USERS,
    "account.*": USERS,
    "terminal.outage_form|cameras.drawn_picture": {"dealer", "boss"},
    "terminal.card": USERS,
    "cameras.(mark|trial)": {"boss"},
    "(terminal|api).*": {"dealer"},
    "pit.open_table|shifts.(close|share|sign_off)|chips.(order|void)": {"boss"},
    "absences.void|amendments.(explanation|gaming_day)": {"boss"},
    "shifts.(limits|roll_over)": {"boss"},
    "shifts.countersign": {"manager"},
    "chips.pay": {"cage"},
    "oversight.review": {"boss", "manager"},
    "disputes.(open_on_round|claim|decide)": {"boss"},
    "disputes.*": READERS,
    "teaching.*": {"boss"},
    "players.amend": {"boss"},
    "players.*": READERS,
    "months.(month|report)": READERS,
    "months.explain": {"boss"},
    "months.*": {"manager"},
    "chips.(cage|drop)": {"cage"},
    "(chips|absences).sign|amendments.count": {"boss", "cage"},
    "chips.(slip|slip_list)|absences.signature": READERS | {"cage"},
    "(pit|shifts|rounds|oversight|gaming_day|house_edge).*|integrity.(find_)?receipt": READERS,
    "staff.staff_list": READERS | {"admin"},
    "staff.lift": {"boss", "admin"},
    "(staff|tables|settings).*": {"admin"},
    "integrity.faults": READERS | {"admin"},
    "integrity.*": {"manager", "regulator"},
}

pytestmark = slow_on_postgres


@pytest.fixture
def database(either_database):
    return either_database


@pytest.fixture(autouse=True)
def manager(floor):
    floor.add_manager()


def admitted_to(endpoint):
    return next(who for names, who in ADMITTED.items() if re.fullmatch(names, endpoint))


def requests_to_every_route(app):
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule)
        path = re.sub("<.*?>", "1", path)
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield rule.endpoint, method, path


@pytest.mark.parametrize("user", [*sorted(USERS), None])
def test_every_route_admits_only_its_roles(app, floor, visit, user):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    for endpoint, method, path in requests_to_every_route(app):
        admitted = admitted_to(endpoint)
        visitor = visit(user)
        size = floor.size()
        response = visitor.client.open(
            path, method=method, headers={"X-CSRFToken": visitor.csrf_token}
        )
        assert response.status_code < 500, (method, path)
        if user is None and None not in admitted:
            assert response.status_code == 401 or response.location.startswith("/sign-in"), path
        elif user:
            barred = "is not open to the" in response.get_data().decode(errors="replace")
            assert barred == (user not in admitted), (method, path)
        if user not in admitted:
            assert floor.size() == size


@pytest.mark.parametrize("user", sorted(USERS))
def test_no_page_offers_a_link_or_form_that_its_reader_may_not_use(app, floor, visit, user):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    floor.slip("fill", 10_000)
    visitor, routes, offered = visit(user), app.url_map.bind("localhost"), set()
    for _, method, path in requests_to_every_route(app):
        if method == "GET" and "." not in path and (page := visitor.get(path)).status_code == 200:
            offered.update(re.findall(r'(href|action)="(/[^"?#]*)', page.get_data().decode()))
    assert offered
    for attribute, path in offered:
        method = "POST" if attribute == "action" and routes.test(path, "POST") else "GET"
        assert user in admitted_to(routes.match(path, method)[0]), path


def test_no_route_changes_anything_without_the_csrf_token(app, floor, visit):
    visitors = [visit(user) for user in USERS]
    size = floor.size()
    for _, method, path in requests_to_every_route(app):
        for visitor in visitors if method != "GET" else ():
            response = visitor.client.open(path, method=method, data={"csrf_token": "forged"})
            assert (response.status_code, "out of date" in response.text) == (400, True), path
    assert floor.size() == size
