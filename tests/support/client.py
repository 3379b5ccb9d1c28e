"""A Flask test client that behaves like a person with a browser."""

import csv
import re
from html import unescape
from io import StringIO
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

    def open_form(self, path):
        return Form(self, path, self.get(path))

    def read(self, path):
        response = self.get(path)
        assert response.status_code == 200, visible_text(response)
        return visible_text(response)


class Form:
    """A page left open, which sends its own hidden fields with whatever is typed."""

    def __init__(self, visitor, path, response):
        self.visitor, self.path, self.response = visitor, path, response
        self.status, self.html = response.status_code, response.text
        self.text = visible_text(response)

    def send(self, **typed):
        """Sends the page's first form, and returns the page that comes of it."""
        main = self.html.partition("<main")[2].partition("</form>")[0]
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', main))
        hidden = {name: unescape(value) for name, value in hidden.items()}
        action = re.search(r'<form [^>]*action="(.*?)"', main)
        path, client = action[1] if action else self.path, self.visitor.client
        response = client.post(path, data=hidden | typed)
        # The test client would follow a 307 with an empty body.
        if response.status_code == 307:
            response = client.post(response.location, data=hidden | typed)
        while response.status_code == 302:
            response = client.get(response.location)
        return Form(self.visitor, response.request.full_path.rstrip("?"), response)


def spreadsheet(response):
    assert response.data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(response.data.decode("utf-8-sig"))))


def visible_text(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def signed_by(**usernames):
    """The fields of `prefix=username` signatures, each with the right password."""
    fields = {}
    for prefix, username in usernames.items():
        fields |= {f"{prefix}_username": username, f"{prefix}_password": PASSWORD}
    return fields
