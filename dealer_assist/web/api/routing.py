"""JSON routes whose annotations are their contract: `body` is decoded and the result encoded."""

from collections.abc import Callable
from functools import wraps
from typing import get_type_hints

import msgspec
from flask import Blueprint, Response, request

from dealer_assist.errors import Code, RefusalError

blueprint = Blueprint("api", __name__, url_prefix="/api")

_MAX_MESSAGE_CHARS = 200

JsonView = Callable[..., object]


def route(method: str, path: str, on: Blueprint = blueprint) -> Callable[[JsonView], JsonView]:
    def register(view: JsonView) -> JsonView:
        body_type = get_type_hints(view).get("body")

        @wraps(view)
        def respond(**arguments: object) -> Response:
            if body_type is not None:
                arguments["body"] = _decode(body_type)
            return Response(msgspec.json.encode(view(**arguments)), mimetype="application/json")

        on.add_url_rule(path, view_func=respond, methods=[method])
        return view

    return register


def _decode(body_type: type) -> object:
    try:
        return msgspec.json.decode(request.get_data(), type=body_type)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        message = f"the request cannot be read: {str(error)[:_MAX_MESSAGE_CHARS]}"
        raise RefusalError(Code.BAD_REQUEST, message) from None
