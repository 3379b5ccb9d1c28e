"""Every route, given spoiled paths, queries, forms and JSON: no traceback, and no 500."""

import re
from collections import Counter
from functools import partial
from io import BytesIO
from random import Random
from urllib.parse import quote, urlencode
from uuid import uuid4

import pytest
from werkzeug.test import create_environ, run_wsgi_app

from dealer_assist.floor.events import DisputeOpened, Role
from dealer_assist.web.pages.player_receipts import token_for
from tests.support.api_calls import Calls, api_rules
from tests.support.client import visible_text
from tests.support.evidence import play_an_evening
from tests.support.forms import (
    Forms,
    MonthForms,
    add_dispute,
    add_finding,
    add_sample,
    endpoints_of,
    filled_in,
)
from tests.support.junk import NUMBERS, TEXTS, spoiled_bytes, spoiled_json, spoiled_text
from tests.support.postgres import slow_on_postgres
from tests.support.verify import assert_verifies

USERS = {Role.PIT_BOSS: "boss", Role.DEALER: "dealer"}
WITHOUT_FIELDS = ("account_sign_out", "integrity_verify")
SENDERS = {"integrity_faults": "admin"}
"""Where the first role that may read a form may not send it."""
ACCEPTED = {"new_staff_upload": 200, "teaching_add_picture": 200}
UNLISTED_FIELDS = ("page", "format", "csv", "hands", "next", "round", "rules")

at_each_scale = pytest.mark.parametrize("scale", [1, pytest.param(20, marks=pytest.mark.slow)])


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


def usual_values(floor, app):
    """Adds whatever a path can name, and returns a right value for each variable."""
    floor.add_manager()
    add_dispute(floor)
    add_finding(floor)
    with app.app_context():
        token = token_for(1)
    return {
        **{"token": token, "holder": 0, "sample_id": add_sample(floor), "name": "picture"},
        **{"game_id": "swedish-brag", "drill": "entering"},
        **{"number": 1, "table_id": 1, "kind": "fill", "part": "summary", "username": "cage2"},
        **{"digest": floor.state().settings.rules, "filename": "office.css"},
        **{"figure": "fill", "slip": 1, "entry": 1},
    }


@slow_on_postgres
@pytest.mark.parametrize("bank", [pytest.param("house", marks=pytest.mark.slow), "player", "none"])
@at_each_scale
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


@at_each_scale
@slow_on_postgres
def test_junk_in_a_path_is_refused(floor, app, visit, scale):
    play_an_evening(floor)
    floor.slip("fill", 1000, shift=2, signers=())
    floor.open_shift()
    floor.take_table()
    random, usual, visitors = Random(scale), usual_values(floor, app), {}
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
@at_each_scale
def test_junk_in_a_query_is_refused_or_ignored(floor, app, visit, scale):
    play_an_evening(floor)
    random, usual, visitors = Random(scale), usual_values(floor, app), {}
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


def test_every_form_is_fuzzed(app):
    posts = {
        rule.endpoint.replace(".", "_")
        for rule in app.url_map.iter_rules()
        if "POST" in rule.methods and not rule.rule.startswith("/api/")
    }
    assert posts == {*endpoints_of(Forms), *endpoints_of(MonthForms), *WITHOUT_FIELDS}


def send(visitor, path, fields, random=None):
    """With `random`, one of the fields is spoiled."""
    fields, headers = [*fields, ("request_id", uuid4().hex)], {"X-CSRFToken": visitor.csrf_token}
    post = partial(visitor.client.post, path, headers=headers)
    if files := [(name, value) for name, value in fields if isinstance(value, bytes)]:
        name, file = files[0]
        file = spoiled_bytes(random, file) if random else file
        return post(data={name: (BytesIO(file), "file")}), file
    if random:
        name, value = fields[place := random.randrange(len(fields))]
        fields[place] = name, random.choice([random.choice(TEXTS), spoiled_text(random, value)])
    data = urlencode(fields, errors="surrogatepass").encode()
    if random and random.random() < 0.1:
        data = spoiled_bytes(random, data)
    return post(data=data, content_type="application/x-www-form-urlencoded"), data


@slow_on_postgres
@at_each_scale
@pytest.mark.parametrize("kind", [Forms, MonthForms])
def test_a_spoiled_form_is_refused_or_recorded_soundly(floor, app, visit, kind, scale):
    random, forms = Random(scale), kind(floor, visit)
    rules = {rule.endpoint.replace(".", "_"): rule for rule in app.url_map.iter_rules()}

    def prepare(endpoint):
        floor.clock.advance(minutes=floor.casino.settings.lockout_minutes + 1)
        path, typed = getattr(forms, endpoint)()
        visitor = visit(SENDERS.get(endpoint) or role_for(app, rules[endpoint]))
        return visitor, path, filled_in(visitor, path, typed)

    for endpoint in endpoints_of(kind):
        # A form that is refused as it stands would hide what its spoiled fields do.
        response, _ = send(*prepare(endpoint))
        assert response.status_code == ACCEPTED.get(endpoint, 302), (
            endpoint,
            visible_text(response),
        )
        form = None
        for _ in range(4 * scale):
            form = form or prepare(endpoint)
            response, data = send(*form, random)
            if check(response, (endpoint, data)) < 400 or "have locked this" in response.text:
                form = None
    assert_everything_still_shows(floor, app, visit, pdfs=scale > 1)


@slow_on_postgres
@at_each_scale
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
        disputes = len(repo.entries_of(DisputeOpened))
    days = "first_day=2026-03-01&last_day=2026-12-31"
    paths = [
        *("/floor", "/staff", "/slips", "/shifts", "/rounds?format=csv", "/gaming-day"),
        *("/disputes", "/month", "/integrity/faults", f"/players?{days}"),
        *(f"/disputes/{number}" for number in range(1, disputes + 1)),
        *(f"/exceptions?{days}&format=csv", f"/exceptions?{days}", f"/dealers?{days}"),
        *(f"/shifts/{number}" for number in range(1, shifts + 1)),
        *(f"/rounds/{number}" for number in range(1, rounds + 1)),
        *(f"/slips/{number}" for number in range(1, slips + 1)),
        *(f"/shifts/{number}/report.pdf?hands=yes" for number in range(1, shifts + 1) if pdfs),
    ]
    regulator = visit("regulator")
    for path in paths:
        assert check(regulator.get(path), path) == 200
