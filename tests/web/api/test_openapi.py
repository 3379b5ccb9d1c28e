"""docs/openapi.json describes the terminal's API as it is."""

import json

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from dealer_assist.web.app import MAX_REQUEST_BYTES
from docs.make_openapi import FILE, document
from tests.support.api_calls import Calls, api_rules

SPEC = json.loads(FILE.read_text(encoding="utf-8"))


def closed(schema):
    """The same schema, but with no room for a field that it does not name."""
    return schema | {"additionalProperties": False} if "properties" in schema else schema


COMPONENTS = {"schemas": {name: closed(it) for name, it in SPEC["components"]["schemas"].items()}}


def errors(described, value):
    schema = described["content"]["application/json"]["schema"] | {"components": COMPONENTS}
    return [error.message for error in Draft202012Validator(schema).iter_errors(value)]


def operation_for(method, rule):
    return SPEC["paths"][rule.rule.replace("<int:", "{").replace(">", "}")][method.lower()]


def check_response(operation, response, status):
    assert response.status_code == status, response.text
    described = operation["responses"][str(status)]
    if "$ref" in described:
        described = SPEC["components"]["responses"][str(status)]
    assert errors(described, response.json) == []


def test_the_file_is_current():
    assert FILE.read_text(encoding="utf-8") == document(), "run `python -m docs.make_openapi`"


def test_the_file_is_valid_openapi():
    validate(SPEC)


@pytest.mark.parametrize("bank", ["house", "player", "none"])
def test_real_requests_and_responses_of_every_route_fit_it(floor, app, visit, bank):
    calls, rules = Calls(floor, visit("dealer"), bank), api_rules(app)
    assert len(rules) == len(SPEC["paths"])
    # The reads come again at the end, when there are voids and corrections to recall.
    for method, rule in [*rules, *(each for each in rules if each[0] == "GET")]:
        if calls.applies(rule):
            operation, (path, body) = operation_for(method, rule), calls.prepare(rule)
            assert (body is not None) == ("requestBody" in operation)
            if body is not None:
                assert errors(operation["requestBody"], body) == []
            check_response(operation, calls.send(method, path, json.dumps(body)), 200)


def test_the_file_and_the_server_agree_on_missing_and_unknown_fields(floor, app, visit):
    calls = Calls(floor, visit("dealer"), "house")
    for method, rule in api_rules(app):
        operation, (path, body) = operation_for(method, rule), calls.prepare(rule)
        if body is None or not calls.applies(rule):
            continue
        shorter = [{key: body[key] for key in body if key != left_out} for left_out in body]
        for changed in (body | {"unknown": 1}, *shorter):
            response = calls.send(method, path, json.dumps(changed))
            assert (response.status_code == 400) == bool(errors(operation["requestBody"], changed))


def test_refusals_fit_it(floor, app, visit):
    calls = Calls(floor, visit("dealer"), "house")
    method, rule = next(each for each in api_rules(app) if each[1].rule.endswith("/adjustment"))
    operation, (path, body) = operation_for(method, rule), calls.prepare(rule)
    for status, changes in (
        (400, {"round": "one"}),
        (404, {"round": 99}),
        (409, {"moment": "long ago"}),
        (413, {"reason": "x" * MAX_REQUEST_BYTES}),
        (422, {"approver": None}),
    ):
        check_response(operation, calls.send(method, path, json.dumps(body | changes)), status)
    for status, visitor in ((401, visit()), (403, visit("boss"))):
        response = visitor.client.post(path, json=body, headers={"X-CSRFToken": visitor.csrf_token})
        check_response(operation, response, status)
