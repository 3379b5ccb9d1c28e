"""Write docs/openapi.json from the terminal's typed routes: `python -m docs.make_openapi`."""

import json
import re
from inspect import getdoc
from pathlib import Path
from types import NoneType
from typing import Any, get_type_hints

import msgspec
from flask import Flask

from dealer_assist.web.api.routing import blueprint
from dealer_assist.web.app import MAX_REQUEST_BYTES

FILE = Path(__file__).with_name("openapi.json")

_VARIABLE = re.compile(r"<int:(\w+)>")
_REFUSALS = {
    "400": "The request cannot be read, or its CSRF token is wrong",
    "401": "Nobody is signed in",
    "403": "Not a dealer, or not this table's dealer",
    "404": "There is no such table or round",
    "409": "It does not fit the table as it now stands",
    "413": f"The body is over {MAX_REQUEST_BYTES:,} bytes",
    "422": "It breaks a rule, or needs approval",
    "503": "The database could not be written; send it again unchanged",
}
_ONLY_FOR_POST = ("400", "409", "413", "422", "503")
_SIDES = ("body", "return")


class Reason(msgspec.Struct):
    code: str
    message: str


class Refusal(msgspec.Struct):
    """What was asked for was not recorded."""

    error: Reason


def document() -> str:
    app = Flask(__name__)
    app.register_blueprint(blueprint)
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("api.")]
    views = {rule.rule: app.view_functions[rule.endpoint] for rule in rules}
    hints = {path: get_type_hints(view) for path, view in views.items()}
    types = [Refusal, *(each.get(name, NoneType) for each in hints.values() for name in _SIDES)]
    schemas, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    content = {
        type_: {"application/json": {"schema": schema}}
        for type_, schema in zip(types, schemas, strict=True)
    }
    paths: dict[str, Any] = {}
    for rule in sorted(rules, key=lambda rule: rule.rule):
        (method,) = (rule.methods or set()) - {"HEAD", "OPTIONS"}
        operation = _operation(rule.rule, method, views[rule.rule], hints[rule.rule], content)
        paths[_VARIABLE.sub(r"{\1}", rule.rule)] = {method.lower(): operation}
    openapi = {
        "openapi": "3.1.0",
        "info": {
            "title": "Dealer Assist: the terminal's API",
            "description": "api.md explains signing in, request ids, moments and approvals.",
            "version": "1",
        },
        "paths": paths,
        "components": {
            "schemas": components,
            "responses": {
                status: {"description": meaning, "content": content[Refusal]}
                for status, meaning in _REFUSALS.items()
            },
            "securitySchemes": {
                "cookie": {"type": "apiKey", "in": "cookie", "name": "dealer_assist"},
                "csrf": {"type": "apiKey", "in": "header", "name": "X-CSRFToken"},
            },
        },
    }
    return json.dumps(openapi, indent=1) + "\n"


def _operation(
    path: str, method: str, view: Any, hints: dict[str, Any], content: dict[Any, Any]
) -> dict[str, Any]:
    is_post = method == "POST"
    operation = {
        "operationId": view.__name__,
        "summary": view.__name__.replace("_", " ").capitalize(),
        "description": getdoc(view),
        "security": [{"cookie": [], "csrf": []} if is_post else {"cookie": []}],
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": {"type": "integer"}}
            for name in _VARIABLE.findall(path)
        ],
        "requestBody": "body" in hints and {"required": True, "content": content[hints["body"]]},
        "responses": {"200": {"description": "Done", "content": content[hints["return"]]}}
        | {
            status: {"$ref": f"#/components/responses/{status}"}
            for status in _REFUSALS
            if is_post or status not in _ONLY_FOR_POST
        },
    }
    return {key: value for key, value in operation.items() if value}


if __name__ == "__main__":
    FILE.write_text(document(), encoding="utf-8")
