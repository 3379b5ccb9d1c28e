"""All that the first release offered is still there. Additions pass, unless they are required.

tests/data/surface-1.json was taken from that release and is never made again. Its pages are those
of the live casino in the edge fixture.
"""

import json
from urllib.parse import urlencode

import pytest

from dealer_assist.errors import Code
from tests.released.figures import assert_figures_as_released
from tests.released.fixtures import PASSWORD, command, open_site, stored_text
from tests.released.surface import (
    OPENAPI_FILE,
    api_of,
    find_command,
    forms_in,
    parameters_of,
    released_surface,
    schema_facts,
)
from tests.support.pdf import pdf_text

RELEASED = released_surface()
API = api_of(json.loads(OPENAPI_FILE.read_text(encoding="utf-8")))
WHOLE_PERIOD = {"first_day": "2025-10-24", "last_day": "2025-10-26"}


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_command_keeps_its_options_and_arguments(name):
    released, now = RELEASED["commands"][name], parameters_of(find_command(name))
    assert released.keys() <= now.keys()
    for parameter, facts in released.items():
        assert set(facts["accepts"]) <= set(now[parameter]["accepts"]), parameter
    was_required = {parameter for parameter in released if released[parameter]["required"]}
    assert {parameter for parameter in now if now[parameter]["required"]} <= was_required


def test_verify_keeps_the_fields_of_its_json(edges):
    findings = json.loads(command("verify", "--data", edges / "live", "--json"))
    assert set(RELEASED["findings"]) <= findings.keys()


def test_every_url_keeps_its_methods(site):
    urls = site.app.url_map.bind("localhost")
    released = [(url, method) for url, methods in RELEASED["urls"].items() for method in methods]
    assert [each for each in released if not urls.test(*each)] == []


def stands_in_for(form, released):
    # A filter may list other values, if it still takes the released ones. That is tested below.
    offered = released["options"] if released["target"].startswith("POST") else {}
    return (
        form["target"] == released["target"]
        and set(released["fields"]) <= set(form["fields"])
        and set(form["required"]) <= set(released["required"])
        and all(set(offered[name]) <= set(form["options"].get(name, ())) for name in offered)
    )


@pytest.mark.parametrize("page", RELEASED["pages"], ids=lambda page: page["url"])
def test_a_page_answers_and_keeps_its_form_fields(page, site):
    with site.get(page["actor"], page["url"]) as answer:
        assert (answer.status_code, answer.mimetype) == (page["status"], page["type"])
        forms = forms_in(page["url"], answer.text) if page["forms"] else []
    for released in page["forms"]:
        assert any(stands_in_for(form, released) for form in forms), (released, forms)


@pytest.mark.parametrize(
    ("path", "field", "period"), [("/exceptions", "kind", WHOLE_PERIOD), ("/rounds", "outcome", {})]
)
def test_each_released_choice_of_a_filter_still_filters(path, field, period, site):
    ((form,),) = (page["forms"] for page in RELEASED["pages"] if page["url"] == path)
    assert form["options"][field]
    for value in form["options"][field]:
        query = urlencode(period | {field: value})
        assert site.get("regulator", f"{path}?{query}").status_code == 200, value
        assert_figures_as_released(site, f"{path}?format=csv&{query}")


def test_page_turns_a_list(site):
    first, second = (site.get("regulator", f"/rounds?page={page}").text for page in (1, 2))
    assert ('href="/rounds/98"' in first, 'href="/rounds/98"' in second) == (True, False)
    assert 'href="/rounds/48"' in second


def test_hands_adds_every_hand_to_a_shift_report(site):
    short, full = (
        pdf_text(site.get("regulator", f"/shifts/6/report.pdf{query}").data)
        for query in ("", "?hands=yes")
    )
    assert len(full) > len(short)


def test_round_finds_a_receipt(site):
    assert site.get("regulator", "/integrity/receipt?round=2").location == "/integrity/receipt/2"


def test_next_is_where_a_sign_in_leads(edges):
    with open_site(edges / "live") as site:
        form = {"username": "boss", "password": PASSWORD}
        assert site.post(None, "/sign-in?next=/slips", form=form).location == "/slips"


def facts_of(route, part):
    """What the release's schema said of a part of a route, and what today's says."""
    assert route in API["routes"]
    return [
        set(schema_facts(api["routes"][route][part], api["schemas"]))
        for api in (RELEASED["api"], API)
    ]


@pytest.mark.parametrize("route", RELEASED["api"]["routes"])
def test_an_api_route_accepts_every_request_that_it_did(route):
    released, now = facts_of(route, "request")
    assert {fact for fact in released if fact[1] in ("type", "enum")} <= now
    fields = {"$"} | {path for path, _, _ in released}
    limits = {(path, keyword): value for path, keyword, value in released}
    for path, keyword, value in now - released:
        if path in fields and keyword not in ("type", "enum"):
            assert keyword != "required", f"{path} now needs {value}"
            assert (path, keyword) in limits, f"{path} has a new {keyword}"
            is_higher = value > limits[path, keyword]
            assert is_higher == keyword.startswith("max"), f"{path} has a tighter {keyword}"


@pytest.mark.parametrize("route", RELEASED["api"]["routes"])
def test_an_api_route_answers_with_every_field_that_it_did(route):
    for part in ("answer", "refusal"):
        released, now = facts_of(route, part)
        assert {fact for fact in released if fact[1] in ("type", "enum", "required")} <= now


@pytest.mark.parametrize("keys", [RELEASED["settings"], []], ids=["every key", "no key"])
def test_casino_toml_takes_every_released_key_and_needs_none(keys, edges):
    lines = stored_text("live/casino.toml").splitlines()
    kept = [line for line in lines if line.partition(" = ")[0] in keys]
    assert len(kept) == len(keys)
    (edges / "live" / "casino.toml").write_text("\n".join(kept))
    with open_site(edges / "live") as site:
        assert site.get(None, "/health").json["status"] == "ok"


def test_every_released_refusal_code_is_still_there():
    assert set(released_surface()["refusal_codes"]) <= set(Code)
