import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.staff.commands import change_access
from tests.support.client import visible_text
from tests.support.floor import PASSWORD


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


def test_signing_in_again_at_the_same_screen_records_nothing(floor, visit):
    boss, size = visit("boss"), floor.size()
    assert boss.submit("/sign-in", username="boss", password=PASSWORD).status_code == 302
    assert floor.size() == size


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


@pytest.mark.parametrize("name", ["remember_token", "dealer_assist"])
@pytest.mark.parametrize("value", ["é|é", "é.é.é", "\xff", "|"])
def test_a_junk_cookie_is_a_visitor_who_has_not_signed_in(app, name, value):
    answer = app.test_client(use_cookies=False).get("/floor", headers={"Cookie": f"{name}={value}"})
    assert answer.location == "/sign-in?next=/floor"
