"""Requests and calls, as a person's own screen gets and answers them."""

from tests.support.floor import PASSWORD

PIN = "2580"


def post(visitor, path, **body):
    return visitor.client.post(path, json=body, headers={"X-CSRFToken": visitor.csrf_token})


def code_of(response):
    """None for an answer that is no refusal."""
    return None if response.status_code == 200 else response.json["error"]["code"]


def to_answer(visitor):
    return visitor.get("/api/requests").json["to_answer"]


def answer(visitor, request=None, password=PASSWORD, refusal=None):
    """Signs or refuses the request, or else the only one there is. Returns any refusal's code."""
    (request,) = [request] if request else to_answer(visitor)
    body = {"id": request["id"], "seen": request["seen"], "password": password}
    if refusal is None:
        return code_of(post(visitor, "/api/requests/signature", **body))
    return code_of(post(visitor, "/api/requests/refusal", **body, reason=refusal))


def choose_pin(visitor, pin=PIN, current=PASSWORD):
    return visitor.submit("/pin", current=current, pin=pin, pin_again=pin)
