import re

import pytest

from dealer_assist.floor.actions.staff import change_access
from dealer_assist.floor.model import events as ev
from tests.support.client import visible_text
from tests.support.floor import BANK, PASSWORD, WINNER

USERS = {"dealer", "boss", "cage", "regulator", "admin"}
READERS = {"boss", "regulator"}
# Written out here, apart from the routes, so that a slip in either shows. First match wins.
ADMITTED = {
    "static|health.health|account.sign_in|terminal.api.unlock_terminal": USERS | {None},
    "account.*": USERS,
    "terminal.outage_form": {"dealer", "boss"},
    "terminal.*": {"dealer"},
    "pit.open_table|shifts.(close|share|sign_off)|chips.(order|void)": {"boss"},
    "chips.(cage|drop)": {"cage"},
    "chips.sign": {"boss", "cage"},
    "chips.(slip|slip_list)": READERS | {"cage"},
    "(pit|shifts|rounds|oversight|gaming_day|house_edge).*|integrity.(find_)?receipt": READERS,
    "staff.staff_list": READERS | {"admin"},
    "(staff|tables).*": {"admin"},
    "integrity.*": {"regulator"},
}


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
        admitted = next(who for names, who in ADMITTED.items() if re.fullmatch(names, endpoint))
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


def test_no_route_changes_anything_without_the_csrf_token(app, floor, visit):
    visitors = [visit(user) for user in USERS]
    size = floor.size()
    for _, method, path in requests_to_every_route(app):
        for visitor in visitors if method != "GET" else ():
            response = visitor.client.open(path, method=method, data={"csrf_token": "forged"})
            assert (response.status_code, "out of date" in response.text) == (400, True), path
    assert floor.size() == size


def test_three_wrong_passwords_lock_the_sign_in(visit):
    visitor = visit()
    for password in ("one", "two", "three", PASSWORD):
        response = visitor.submit("/sign-in", username="boss", password=password)
    assert "locked this account until 19:15" in response.text
    assert 'value="boss"' in response.text


@pytest.mark.parametrize(
    ("wanted", "target"),
    [
        ("/shifts?page=2", "/shifts?page=2"),
        ("//a.example", "/"),
        ("/\\a.example", "/"),
        ("https://a.example", "/"),
    ],
)
def test_signing_in_leads_on_only_to_our_own_pages(visit, wanted, target):
    assert (
        visit().submit("/sign-in", username="boss", password=PASSWORD, next=wanted).location
        == target
    )


def test_a_copied_cookie_dies_with_the_sign_out(visit):
    boss, thief = visit("boss"), visit()
    thief.client.set_cookie("dealer_assist", boss.client.get_cookie("dealer_assist").value)
    assert thief.get("/floor").status_code == 200
    boss.submit("/sign-out")
    assert thief.get("/floor").status_code == 302


def test_disabling_a_person_ends_their_sign_in_at_once(floor, visit):
    boss = visit("boss")
    floor.do(change_access, ev.StaffAccessChanged("boss", False), "admin")
    assert boss.get("/floor").status_code == 302


def test_a_page_that_only_polls_does_not_keep_its_sign_in_alive(floor, visit):
    watching, working = visit("boss"), visit("boss2")
    for status in (200, 401):
        floor.clock.advance(minutes=20)
        assert watching.get("/api/floor").status_code == status
        assert working.get("/floor").status_code == 200


def test_a_double_click_signs_in_once(floor, visit):
    size = floor.size()
    visit("boss"), visit("boss")
    assert floor.size() == size + 1
    floor.clock.advance(seconds=3)
    visit("boss")
    assert floor.size() == size + 2


def test_changing_ones_password_needs_the_old_one(visit):
    cage, new = visit("cage"), {"password": "brand new one", "password_again": "brand new one"}
    assert "Wrong username or password" in visible_text(
        cage.submit("/password", current="no", **new)
    )
    assert cage.submit("/password", current=PASSWORD, **new).status_code == 302
    assert cage.get("/cage").status_code == 302
    assert visit().submit("/sign-in", username="cage", password="brand new one").status_code == 302


def test_pages_carry_a_strict_policy_and_the_cookie_is_kept_from_scripts(app):
    response = app.test_client().get("/sign-in")
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert "SameSite=Lax" in response.headers["Set-Cookie"]
