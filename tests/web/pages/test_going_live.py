"""From `init` to a first round, and the one-time passwords on the way."""

import re
from contextlib import closing
from html import unescape
from io import BytesIO

import pytest
from flask import request, request_started

from dealer_assist.audit.backups import back_up
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.errors import Code
from dealer_assist.floor import events as ev
from dealer_assist.floor.admin.origins import replace_key
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.requests import Request
from dealer_assist.floor.shifts.commands import CountDrop, OpenShift, count_drop, open_shift
from dealer_assist.floor.staff import roles
from dealer_assist.floor.state import Person
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.web.app import create_app
from tests.support.client import Visitor, signed_by
from tests.support.evidence import run
from tests.support.floor import BANK, PASSWORD, WINNER, count_of, refused
from tests.support.verify import assert_verifies

ROLES = {"Dealer": 19, "Pit boss": 4, "Cage": 4, "Manager": 2, "Regulator": 1}
ROOM = "\ufeffPersonal;;\r\nUsername;Name;Role\r\n" + "".join(
    f"{role[0].lower()}{number};Påhittad {role} {number};{role}\r\n"
    for role, count in ROLES.items()
    for number in range(1, count + 1)
)
OWN = {"password": "nobody else knows", "password_again": "nobody else knows"}


def preview(admin, saved):
    return admin.open_form("/staff/import").send(file=(BytesIO(saved.encode()), "staff.csv"))


def slips_on(page):
    return dict(re.findall(r"Username (\S+) One-time password (\S+)", page.text))


def welcome(visitor, username, code, **typed):
    return visitor.open_form("/welcome").send(
        username=username, one_time_password=code, **OWN | typed
    )


def unsafe(admin, **how):
    html = admin.get("/checklist", **how).text
    return [unescape(title) for title in re.findall(r"<h3>([^<]*) <span[^>]*>Unsafe", html)]


def test_a_swedish_room_of_6_tables_and_30_staff_is_ready_to_deal_in_12_forms(tmp_path):
    founding = [
        "--name",
        "Rummet",
        "--currency",
        "SEK",
        "--time-zone",
        "Europe/Stockholm",
        "--admin",
        "admin",
    ]
    assert run("init", *founding, env={"DEALER_ASSIST_PASSWORD": PASSWORD}).exit_code == 0
    # `init` is a form too, and asks for its password twice.
    forms, passwords = ["init"], ["password", "password_again"]

    def count(_app):
        if request.method == "POST":
            forms.append(request.path)
            passwords.extend(
                name for name, text in request.form.items() if text and "password" in name
            )

    with closing(open_casino(tmp_path / "casino")) as casino:
        app = create_app(casino)
        request_started.connect(count, app)
        admin = Visitor(app)
        home = admin.open_form("/sign-in").send(username="admin", password=PASSWORD)
        assert "Add the staff To do" in home.text
        slips = slips_on(preview(admin, ROOM).send())
        assert len(set(slips.values())) == 30

        games = dict(
            re.findall(r'href="(.*?)" aria-label="Add a table of (.*?)"', admin.get("/tables").text)
        )
        brag, bragge = (
            next(url for url, title in games.items() if word in title)
            for word in ("Swedish", "Bragge")
        )
        admin.open_form(brag).send(name="Bord 1", min_bet="50", max_bet="2 000", bank="house")
        admin.open_form("/tables/1/copy").send(names="Bord 2\r\nBord 3\r\nBord 4\r\n")
        admin.open_form(bragge).send(name="Bord 5", stake="100", fee="10")
        admin.open_form("/tables/5/copy").send(names="Bord 6")

        boss, dealer = Visitor(app), Visitor(app)
        assert "Bord 6" in welcome(boss, "p1", slips["p1"]).text
        welcome(dealer, "d1", slips["d1"])
        signature = {"dealer_username": "d1", "dealer_password": OWN["password"]}
        assert (
            "Bord 1 is open"
            in boss.open_form("/tables/1/open").send(loose="50 000", **signature).text
        )
        dealer.open_form("/deal").send()

        with casino.reading() as repo:
            assert (len(repo.people()), len(repo.tables()), repo.table(1).dealer) == (31, 6, "d1")
            assert repo.table(4).settings.max_bet == 200_000
        assert (len(forms), len(passwords)) == (12, 10)
        checklist = admin.read("/checklist")
        assert re.findall("Done|To do", checklist)[:6] == [*["Done"] * 4, "To do", "Done"]
        assert_verifies(casino)


def test_an_import_is_all_or_nothing_and_a_double_tap_shows_the_same_slips(floor, visit):
    admin, size = visit("admin"), floor.size()
    faulty = preview(admin, ROOM + "x1;<b>Late</b>;waiter")
    assert "33 x1 · <b>Late</b> · waiter 'waiter' is not a role" in faulty.text
    assert ('name="people"' in faulty.html, floor.size()) == (False, size)

    stale = preview(admin, ROOM)
    admin.open_form("/staff/new").send(username="r1", name="Påhittad Regulator 1", role="regulator")
    assert "The username r1 is taken" in stale.send().text
    assert floor.size() == size + 1

    again = preview(admin, ROOM)
    slips = slips_on(again.send())
    assert (len(slips), slips_on(again.send()), floor.size()) == (29, slips, size + 30)


def test_importing_a_pit_boss_needs_approval_once_play_has_begun(floor, visit):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    page, size = preview(visit("admin"), ROOM), floor.size()
    assert (slips_on(page.send()), floor.size()) == ({}, size)
    assert len(slips_on(preview(visit("admin"), ROOM).send(**signed_by(approver="boss")))) == 30


@pytest.fixture
def reset(visit):
    return lambda username: slips_on(visit("admin").open_form(f"/staff/person/{username}").send())[
        username
    ]


def test_a_one_time_password_signs_nothing_and_nobody_in(floor, visit, reset):
    floor.add_table()
    code, boss, stranger = reset("dealer"), visit("boss"), visit()
    size = floor.size()
    signed = boss.submit(
        "/tables/1/open", loose="1", dealer_username="dealer", dealer_password=code
    )
    assert "Test Dealer must first choose a password" in signed.text
    credentials, token = {"username": "dealer", "password": code}, stranger.csrf_token
    unlocked = stranger.client.post("/api/unlock", json=credentials, headers={"X-CSRFToken": token})
    assert unlocked.json["error"]["code"] == "one-time-password"
    assert "Choose your password" in stranger.submit("/sign-in", **credentials).text
    assert (stranger.get("/").location, floor.size()) == ("/sign-in", size)


def test_the_verifier_finds_an_entry_by_someone_who_had_only_a_slip(floor, reset):
    floor.add_table()
    reset("dealer")
    opening = OpenShift(1, count_of(100), "dealer")
    with refused(Code.ONE_TIME_PASSWORD):
        floor.do(open_shift, opening, "boss")
    floor.do(open_shift, OpenShift(1, count_of(100), "dealer2"), "boss")
    floor.take_table(1, "dealer2")
    reset("boss")
    with refused(Code.ONE_TIME_PASSWORD):
        floor.lock({1: 99_000}, approver="boss")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Person, "check_own_password", lambda _: None)
        forged = floor.do(record_event, ev.SignedIn(), "dealer")
    assert [fault.entry for fault in verify_casino(floor.casino.folder).faults] == [forged.index]


def test_the_verifier_finds_a_drop_that_its_dealer_counted_in_a_new_role(floor, visit):
    floor.open_table()
    floor.close_shift()
    page = visit("admin").open_form("/staff/person/dealer")
    assert "is now cage" in page.send(change="role", role="cage", role_reason="moved").text
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(roles, "check_one_role_in_a_shift", lambda *_: None)
        forged = floor.do(count_drop, CountDrop(1, count_of(0), ""), "dealer")
    (fault,) = verify_casino(floor.casino.folder).faults
    assert (fault.entry, "worked shift 1 as dealer" in fault.message) == (forged.index, True)


def test_a_slip_works_once_however_it_is_copied(floor, visit, reset):
    code, clerk = reset("cage"), visit()
    assert "Wrong username or password" in welcome(clerk, "cage", PASSWORD).text
    assert (
        "not the one on the slip"
        in welcome(clerk, "cage", code, password=code, password_again=code).text
    )
    assert "differ" in welcome(clerk, "cage", code, password="something else").text
    form, typed = clerk.open_form("/welcome"), code.upper().replace("-", " ")
    for _tap in range(2):
        assert form.send(username="Cage", one_time_password=typed, **OWN).path == "/cage"
    assert "Wrong username or password" in welcome(visit(), "cage", code).text
    assert "not a one-time password" in welcome(visit(), "cage", OWN["password"]).text
    assert_verifies(floor.casino)


def test_a_slip_expires_after_seven_days(floor, visit, reset):
    first, second = reset("cage"), reset("dealer")
    floor.clock.advance(days=6, hours=23)
    assert welcome(visit(), "cage", first).path == "/cage"
    floor.clock.advance(hours=2)
    assert "more than 7 days old" in welcome(visit(), "dealer", second).text
    assert welcome(visit(), "dealer", reset("dealer")).path == "/deal"


def test_a_bad_pin_at_the_first_sign_in_does_not_use_the_slip_up(visit, reset):
    code, clerk = reset("cage"), visit()
    assert "too easy" in welcome(clerk, "cage", code, pin="1234", pin_again="1234").text
    assert "PINs differ" in welcome(clerk, "cage", code, pin="2580").text
    assert welcome(clerk, "cage", code, pin="2580", pin_again="2580").path == "/cage"
    assert clerk.get("/api/requests").json["has_pin"]


def test_slips_are_shown_only_in_the_sign_in_that_made_them(visit, reset):
    old, admin = reset("cage"), visit("admin")
    page = admin.open_form("/staff/slips")
    assert slips_on(page) == {}
    new = slips_on(page.send())["cage"]
    assert slips_on(admin.open_form("/staff/slips")) == {"cage": new}
    assert "Wrong username or password" in welcome(visit(), "cage", old).text
    assert welcome(visit(), "cage", new).path == "/cage"


def test_copies_of_a_table_are_all_made_or_none(floor, visit):
    floor.add_table()
    form, size = visit("admin").open_form("/tables/1/copy"), floor.size()
    assert "already called b" in form.send(names="A\nB\nb").text
    assert "1 to 50 names" in form.send(names=" ").text
    assert floor.size() == size


def test_the_checklist_shows_what_is_unsafe_until_it_is_put_right(floor, visit, tmp_path):
    admin = visit("admin")
    people, known, outside, backup, _tls, key = unsafe(admin)
    assert "Manager: 0 of 1" in admin.read("/checklist")
    admin.open_form("/staff/new").send(username="manager", name="Test Manager", role="manager")
    handed = admin.open_form("/checklist").send(given_to="The inspector")
    assert "It was given to The inspector" in handed.text
    back_up(floor.casino, tmp_path / "backup", lambda done, total: None)
    assert unsafe(admin, base_url="https://localhost") == [known, outside]
    assert people == "Enough people in each role"

    floor.clock.advance(days=3)
    replace_key(floor.casino, Request("admin"), "yearly")
    assert unsafe(visit("admin"), base_url="https://localhost") == [known, outside, backup, key]
