"""Every route, given spoiled paths, queries, forms and JSON: no traceback, and no 500."""

import re
from collections import Counter
from random import Random
from urllib.parse import quote, urlencode
from uuid import uuid4

import pytest
from werkzeug.test import create_environ, run_wsgi_app

from dealer_assist.floor.events import Role
from dealer_assist.floor.staff.commands import AddStaff, add_staff
from tests.support.api_calls import Calls, api_rules
from tests.support.client import signed_by
from tests.support.evidence import play_an_evening
from tests.support.floor import PASSWORD, SPLIT_POT
from tests.support.junk import NUMBERS, TEXTS, spoiled_bytes, spoiled_json, spoiled_text
from tests.support.postgres import slow_on_postgres
from tests.support.verify import assert_verifies

USERS = {Role.PIT_BOSS: "boss", Role.DEALER: "dealer"}
UNLISTED_FIELDS = ("page", "format", "csv", "hands", "next", "round", "rules")

pytestmark = pytest.mark.parametrize("scale", [1, pytest.param(20, marks=pytest.mark.slow)])


@pytest.fixture
def database(either_database):
    return either_database


def escaped(text):
    return quote(text, safe="", errors="surrogatepass")


def check(response, sent):
    with response:
        assert response.status_code < 500, sent
        if response.status_code >= 400 and response.request.path.startswith("/api/"):
            assert response.json["error"].keys() == {"code", "message"}
        response.get_data()
    return response.status_code


def outlast_a_lockout(floor, response):
    if "have locked this account" in response.text:
        floor.clock.advance(minutes=floor.casino.settings.lockout_minutes + 1)


def role_for(app, rule):
    roles = getattr(app.view_functions[rule.endpoint], "roles", None)
    role = roles[0] if isinstance(roles, tuple) else Role.PIT_BOSS
    return USERS.get(role, role.value)


def path_of(rule, values):
    def fill(variable):
        return escaped(str(values[variable[1]]))

    return re.sub(r"<(?:[^>]*:)?(\w+)>", fill, rule.rule)


def usual_values(floor):
    return {
        **{"number": 1, "table_id": 1, "kind": "fill", "part": "summary", "username": "cage2"},
        **{"digest": floor.state().settings.rules, "filename": "office.css"},
        **{"figure": "fill", "slip": 1, "entry": 1},
    }


@slow_on_postgres
@pytest.mark.parametrize("bank", [pytest.param("house", marks=pytest.mark.slow), "player", "none"])
def test_the_api_refuses_spoiled_bodies_and_records_nothing(floor, app, visit, bank, scale):
    random, calls, statuses = (
        Random(f"{bank}{scale}"),
        Calls(floor, visit("dealer"), bank),
        Counter(),
    )
    for method, rule in api_rules(app):
        path, body = calls.prepare(rule)
        for _ in range(10 * scale if body and calls.applies(rule) else 0):
            data, before = spoiled_json(random, body), floor.state()
            response = calls.send(method, path, data)
            statuses[status := check(response, data)] += 1
            assert status == 200 or floor.state() == before
            outlast_a_lockout(floor, response)
            if status == 200 or "locked" in response.text:
                path, body = calls.prepare(rule)
    assert statuses.keys() >= {200, 400, 409, 422}
    assert statuses[401] + statuses[403] < statuses.total() / 20
    assert_everything_still_shows(floor, app, visit, pdfs=scale > 1)


def test_junk_in_a_path_is_refused(floor, app, visit, scale):
    play_an_evening(floor)
    floor.slip("fill", 1000, shift=2, signers=())
    floor.open_shift()
    floor.take_table()
    random, usual, visitors = Random(scale), usual_values(floor), {}
    huge = [number for number in NUMBERS if not 0 < number < 10]
    for rule in app.url_map.iter_rules():
        user = role_for(app, rule)
        visitor = visitors[user] = visitors.get(user) or visit(user)
        for name in sorted(rule.arguments):
            for junk in (2**31, 2**63, "9" * 5000, "\0", *random.choices([*huge, *TEXTS], k=scale)):
                path = path_of(rule, usual | {name: junk})
                if "GET" in rule.methods:
                    check(visitor.get(path), path)
                if "POST" in rule.methods:
                    check(visitor.submit(path), path)


@slow_on_postgres
def test_junk_in_a_query_is_refused_or_ignored(floor, app, visit, scale):
    play_an_evening(floor)
    random, usual, visitors = Random(scale), usual_values(floor), {}
    for rule in app.url_map.iter_rules():
        user = role_for(app, rule)
        visitor = visitors[user] = visitors.get(user) or visit(user)
        if "GET" not in rule.methods or rule.rule.endswith((".pdf", ".csv", ".zip")):
            continue
        path = path_of(rule, usual)
        page = visitor.get(path).text if rule.endpoint != "static" else ""
        queries = re.findall(r'<form(?![^>]*method="post").*?</form>', page, re.S)
        names = sorted({*re.findall(r' name="(\w+)"', "".join(queries))})
        for name in [*names * 3 * scale, *random.choices(UNLISTED_FIELDS, k=2 * scale)]:
            query = f"{name}={escaped(random.choice(TEXTS))}"
            query += random.choice(["", "", "&format=csv", "&page=999999999", "&%ff=%"])
            check(visitor.get(f"{path}?{query}"), f"{path}?{query}")


class Forms:
    """For each form, by its endpoint: a path at which it can be sent, and its right fields."""

    def __init__(self, floor):
        self.floor = floor
        self.count = {"count_100": "10000", "count_500": "", "count_1000": "0", "loose": "0"}
        self.password = {"password": PASSWORD, "password_again": PASSWORD}

    def _shift(self, game="swedish-brag"):
        return self.floor.open_shift(self.floor.add_table(game))

    def _closed_shift(self):
        number = self._shift()
        self.floor.close_shift(self.floor.shift(number).table_id)
        return number

    def _person(self):
        username = f"person{self.floor.size()}"
        self.floor.do(add_staff, AddStaff(username, "Person", Role.DEALER, PASSWORD), "admin")
        return username

    def account_sign_in(self):
        return "/sign-in", {"username": "boss", "password": PASSWORD, "next": "/floor"}

    def account_password(self):
        return "/password", {"current": PASSWORD} | self.password

    def pit_open_table(self):
        fields = self.count | {"note": "new"} | signed_by(dealer="dealer")
        return f"/tables/{self.floor.add_table()}/open", fields

    def shifts_close(self):
        return f"/shifts/{self._shift()}/close", self.count | signed_by(dealer="dealer")

    def shifts_share(self):
        table = self.floor.open_table("bragge-8", self._person())
        self.floor.play(SPLIT_POT, table=table)
        return f"/shifts/{self.floor.state(table).shift}/share-carry", {}

    def shifts_sign_off(self):
        self.floor.count_drop(0, number := self._closed_shift())
        return f"/shifts/{number}/sign-off", {"counted_win": "0", "explanation": "none"}

    def chips_drop(self):
        return f"/shifts/{self._closed_shift()}/drop", self.count | {"reason": "first"}

    def chips_order(self):
        return f"/shifts/{self._shift()}/fill", self.count

    def chips_sign(self):
        return f"/slips/{self.floor.slip('fill', 100, self._shift(), ())}", signed_by(signer="cage")

    def chips_void(self):
        return f"{self.chips_sign()[0]}/void", {"reason": "torn"} | signed_by(cage="cage")

    def amendments_count(self):
        fields = self.count | {"reason": "missed", "absent": "ill"} | signed_by(cage="cage")
        return f"/shifts/{self._closed_shift()}/amend/fill", fields

    def amendments_explanation(self):
        self.floor.count_drop(0, number := self._closed_shift())
        self.floor.sign_off(number)
        return f"/shifts/{number}/amend/explanation", {"explanation": "new", "reason": "typo"}

    def absences_sign(self):
        entry = self.floor.amend("opener", 5, self._shift(), dealer=None, absent="ill")
        return f"/signatures/{entry.index}", {"note": "seen"} | signed_by(signer="dealer")

    def absences_void(self):
        number = self.floor.lock({1: 100}, self.floor.open_table(dealer=self._person()))
        return f"/rounds/{number}/void", {"absent": "ill"}

    def staff_add(self):
        person = {"username": f"new{self.floor.size()}", "name": "New", "role": "pit-boss"}
        return "/staff/new", person | self.password | signed_by(approver="boss")

    def staff_manage(self):
        fields = {"change": "password"} | self.password | signed_by(approver="boss")
        return f"/staff/person/{self._person()}", fields

    def tables_configure(self):
        table = {"name": f"New {self.floor.size()}", "rules": self.floor.state().settings.rules}
        limits = {"bank": "player", "seats": "5", "min_bet": "1", "max_bet": "50", "fee": "0.25"}
        return "/tables/new", table | limits

    def terminal_pick_table(self):
        if self.floor.state().dealer:
            self.floor.close_shift()
        if not self.floor.state().shift:
            self.floor.open_shift()
        return "/deal", {"table": "1"}


def spoiled_form(random, fields):
    name = random.choice([*list(fields) * 3, "request_id"])
    fields = fields | {"request_id": uuid4().hex}
    fields[name] = random.choice([random.choice(TEXTS), spoiled_text(random, fields[name])])
    data = urlencode(fields, errors="surrogatepass").encode()
    return spoiled_bytes(random, data) if random.random() < 0.1 else data


@slow_on_postgres
def test_a_spoiled_form_is_refused_or_recorded_soundly(floor, app, visit, scale):
    play_an_evening(floor)
    random, forms, kind = Random(scale), Forms(floor), "application/x-www-form-urlencoded"
    posts = {rule.endpoint: rule for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    for endpoint, rule in posts.items():
        if rule.rule.startswith("/api/") or endpoint in ("account.sign_out", "integrity.verify"):
            continue
        prepare, user = getattr(forms, endpoint.replace(".", "_")), role_for(app, rule)
        path, fields = prepare()
        assert visit(user).submit(path, **fields).status_code == 302, endpoint
        visitor = None
        for _ in range(scale * (len(fields) + 2)):
            if visitor is None:
                floor.clock.advance(minutes=floor.casino.settings.lockout_minutes + 1)
                visitor, (path, fields) = visit(user), prepare()
            data, headers = spoiled_form(random, fields), {"X-CSRFToken": visitor.csrf_token}
            response = visitor.client.post(path, data=data, content_type=kind, headers=headers)
            if check(response, data) == 302 or "have locked this account" in response.text:
                visitor = None
        floor.clock.advance(minutes=floor.casino.settings.lockout_minutes + 1)
    assert_everything_still_shows(floor, app, visit, pdfs=scale > 1)


@slow_on_postgres
def test_junk_in_a_header_is_refused_or_ignored(floor, visit, scale):
    floor.open_table()
    random, visitor = Random(scale), visit("dealer")
    names = ("Cookie", "X-CSRFToken", "Content-Type", "Content-Length", "Range", "Referer", "Host")
    for _ in range(60 * scale):
        junk = re.sub("[\r\n\0]", "", random.choice(TEXTS)).encode(errors="surrogatepass")
        prefix = random.choice(["", "dealer_assist=", "multipart/form-data; boundary=", "bytes="])
        name, text = random.choice(names).upper().replace("-", "_"), prefix + junk.decode("latin-1")
        method, path = random.choice(
            [
                ("GET", "/"),
                ("GET", "/static/office.css"),
                ("POST", "/sign-in"),
                ("POST", "/api/unlock"),
            ]
        )
        environ = {"REQUEST_METHOD": method, "PATH_INFO": path}
        environ[name if name.startswith("CONTENT") else f"HTTP_{name}"] = text
        assert status_of(visitor.client.application, environ) < 500, environ


def status_of(app, environ):
    """Without the test client, which would itself trip over the header or replace it."""
    return int(run_wsgi_app(app, create_environ(data=b"--\r\n") | environ, buffered=True)[1][:3])


def assert_everything_still_shows(floor, app, visit, pdfs):
    """Whatever odd text got in, the ledger verifies and every page about it can be made."""
    assert_verifies(floor.casino)
    floor.clock.advance(hours=1)
    with floor.casino.reading() as repo:
        shifts, rounds, slips = (
            repo.counters.last_shift,
            repo.counters.last_round,
            repo.counters.last_slip,
        )
    days = "first_day=2026-03-01&last_day=2026-12-31"
    paths = [
        *("/floor", "/staff", "/slips", "/shifts", "/rounds?format=csv", "/gaming-day"),
        *(f"/exceptions?{days}&format=csv", f"/exceptions?{days}", f"/dealers?{days}"),
        *(f"/shifts/{number}" for number in range(1, shifts + 1)),
        *(f"/rounds/{number}" for number in range(1, rounds + 1)),
        *(f"/slips/{number}" for number in range(1, slips + 1)),
        *(f"/shifts/{number}/report.pdf?hands=yes" for number in range(1, shifts + 1) if pdfs),
    ]
    regulator = visit("regulator")
    for path in paths:
        assert check(regulator.get(path), path) == 200
