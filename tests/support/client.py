"""A Flask test client that behaves like a person with a browser."""

import re
from html import unescape
from uuid import uuid4

from tests.support.floor import PASSWORD


class Visitor:
    def __init__(self, app, username=None):
        self.client = app.test_client()
        self.get = self.client.get
        self.csrf_token = re.search(r'name="csrf_token" value="(.*?)"', self.get("/sign-in").text)[
            1
        ]
        if username:
            assert self.submit("/sign-in", username=username, password=PASSWORD).status_code == 302

    def submit(self, path, **fields):
        tokens = {"csrf_token": self.csrf_token, "request_id": uuid4().hex}
        return self.client.post(path, data=tokens | fields)

    def read(self, path):
        response = self.get(path)
        assert response.status_code == 200, visible_text(response)
        return visible_text(response)


def visible_text(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def signed_by(**usernames):
    """The fields of `prefix=username` signatures, each with the right password."""
    fields = {}
    for prefix, username in usernames.items():
        fields |= {f"{prefix}_username": username, f"{prefix}_password": PASSWORD}
    return fields
