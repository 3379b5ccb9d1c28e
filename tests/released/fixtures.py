"""Casinos that releases wrote, and ways to use them through the public surface alone.

The zip files in tests/data are never made again. If one stops working, the product is at fault.
Each holds `key.txt`, a `bundle` and a `backup`. format-1.zip is random play of the six shipped
games, and format-1-controls-2.zip is random play with amendments and absent signers.
format-1-edges.zip has every option and boundary value, and also holds:

    live/               the whole data folder, with an open round and its draft at table 1
    receipts/           one receipt for each kind of round
    earlier.checkpoint  signed by the first of the three origins
    currencies/         small bundles in currencies of 0, 3 and 4 decimals
    requests.json       requests that the live casino recorded, each with a change to its content
    csv.json            what each of these URLs answered

format-1-additions.zip is a casino of the first release that was upgraded, and then used each later
type and field. Its bundle has pictures, and its backup a taught reader. Its days are long past, so
its pictures have expired on any later date. It has `receipts/`, `csv.json`, and:

    report.pdf          a signed month report
    marked.png          what the camera of table 1 saw when it was marked
    currencies/rupiah   a casino that was founded with its settings and a higher cap on record

The keys and passwords belong to made-up casinos. This module imports neither pytest nor
tests.support, so a subprocess can run it against a changed copy of the product.
"""

import json
import re
import shutil
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from click.testing import CliRunner

from dealer_assist.cli import main
from dealer_assist.floor.casino import open_casino
from dealer_assist.web.app import create_app

DATA = Path(__file__).parents[1] / "data"
PLAIN, EDGES, SECOND_CONTROLS = "format-1", "format-1-edges", "format-1-controls-2"
ADDITIONS = "format-1-additions"
PASSWORD = "correct horse"

FINDINGS = {
    PLAIN: {
        "entries": 452,
        "root": "pOQAxGlM2JpuSeZgJG2wilhS8RN5gXA/hvwmm2WDPag=",
        "rounds_settled": 96,
        "rounds_voided": 7,
        "corrections": 25,
    },
    EDGES: {
        "entries": 509,
        "root": "SolX+q2C1p74J+xezjTokBeBFdgzMevGXbqLrCxd4UA=",
        "rounds_settled": 89,
        "rounds_voided": 8,
        "corrections": 20,
    },
    SECOND_CONTROLS: {
        "entries": 393,
        "root": "dX+ZKfMjtJJ+2iaRDP8t5IyUYDxGBnZxgE9fQNhUHAs=",
        "rounds_settled": 70,
        "rounds_voided": 11,
        "corrections": 42,
    },
    ADDITIONS: {
        "entries": 218,
        "root": "gFl0VrnIvEgyv0uQv3bvpUeSpJCB0iam5ggXKY0wOZs=",
        "rounds_settled": 9,
        "rounds_voided": 31,
        "corrections": 4,
    },
}
"""What `verify` found in each casino when it was released."""

# Signing in writes these, whatever the person goes on to send.
_SIGN_IN_TYPES = {
    *("signed-in", "signed-out", "clock-stepped-back", "clock-jumped-ahead"),
    *("controls-changed", "credentials-bound", "settings-changed"),
}


def unpack(name, folder):
    shutil.unpack_archive(DATA / f"{name}.zip", folder)
    return Path(folder)


def stored_text(member, name=EDGES):
    with ZipFile(DATA / f"{name}.zip") as archive:
        return archive.read(member).decode()


def stored_entry_lines(name):
    """Those of every bundle in a fixture."""
    with ZipFile(DATA / f"{name}.zip") as archive:
        for member in archive.namelist():
            if member.endswith("entries.jsonl"):
                yield from archive.read(member).splitlines()


def command(*arguments):
    """Run `dealer-assist`, which must succeed. Returns its standard output."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def key_options(folder):
    """`--key` for each origin of an unpacked fixture."""
    return [f"--key={key}" for key in (folder / "key.txt").read_text().split()]


def sound_findings(folder, *arguments):
    """What `verify` finds with the keys of an unpacked fixture. It must find no fault."""
    findings = json.loads(command("verify", *arguments, *key_options(folder), "--json"))
    assert (findings["sound"], findings["faults"]) == (True, [])
    return findings


def pinned(findings):
    """The part of the findings that FINDINGS holds."""
    return {name: findings[name] for name in FINDINGS[PLAIN]}


def restore(folder):
    """Restore the backup of an unpacked fixture. Returns the new data folder."""
    command("restore", folder / "backup", "--data", folder / "restored", *key_options(folder))
    return folder / "restored"


def parse_entries(text):
    return [json.loads(line) for line in text.rstrip("\n").split("\n")]


def exported_entries(data):
    with TemporaryDirectory() as scratch:
        command("export", Path(scratch, "bundle"), "--data", data)
        return parse_entries(Path(scratch, "bundle", "entries.jsonl").read_text(encoding="utf-8"))


class Site:
    """A casino's pages and API. Each person is signed in when first needed."""

    def __init__(self, app):
        self.app = app
        self._sign_ins = {}

    def get(self, actor, path):
        client, _ = self._signed_in(actor)
        return client.get(path)

    def post(self, actor, path, *, json=None, form=None):
        client, token = self._signed_in(actor)
        if path.endswith("/relief"):
            # The browser is then signed in as the incoming dealer.
            del self._sign_ins[actor]
        if json is not None:
            return client.post(path, json=json, headers={"X-CSRFToken": token})
        return client.post(path, data=form | {"csrf_token": token})

    def _signed_in(self, actor):
        """With None for the actor, a visitor who has not signed in."""
        if actor not in self._sign_ins:
            client = self.app.test_client()
            token = re.search(r'name="csrf_token" value="(.*?)"', client.get("/sign-in").text)[1]
            if actor:
                form = {"username": actor, "password": PASSWORD, "csrf_token": token}
                assert client.post("/sign-in", data=form).status_code == 302, actor
            self._sign_ins[actor] = client, token
        return self._sign_ins[actor]


@contextmanager
def open_site(data):
    with closing(open_casino(data)) as casino:
        app = create_app(casino)
        app.testing = True
        yield Site(app)


def recorded_requests():
    return json.loads(stored_text("requests.json"))


def resend_requests(folder):
    """Send each recorded request to the live casino again. All must succeed and record nothing."""
    for request, answer in _send_all(folder / "live", recorded_requests()):
        about = f"{request['path']} {request['request_id']}: {answer.text[:2000]}"
        assert answer.status_code == (200 if "json" in request else 302), about
        # A lapsed sign-in is a redirect too. Only a new password may lead to that page.
        assert request["path"] == "/password" or "/sign-in" not in (answer.location or ""), about


def resend_changed_requests(folder):
    """Send each recorded id with other content. All must be refused and record nothing."""
    for request, answer in _send_all(folder / "live", map(_changed, recorded_requests())):
        about = f"{request['path']} {request['request_id']}: {answer.text[:2000]}"
        assert answer.status_code == 409, about
        # A page shows the message and not the code.
        assert "form" in request or answer.json["error"]["code"] == "request-reused", about


def _changed(request):
    body, changes = "json" if "json" in request else "form", request["changed"]
    return request | changes | {body: request[body] | changes[body]}


def _send_all(data, requests):
    size = len(exported_entries(data))
    with open_site(data) as site:
        answers = [
            (r, site.post(r["actor"], r["path"], json=r.get("json"), form=r.get("form")))
            for r in requests
        ]
    written = [each for each in exported_entries(data)[size:] if each["type"] not in _SIGN_IN_TYPES]
    assert written == []
    return answers


def settle_open_round(folder):
    """Settle table 1's open round from its saved draft. Returns the entry that records it."""
    with open_site(folder / "live") as site:
        table = site.get("dealer", "/api/tables/1").json
        body = {
            "request_id": "after-the-upgrade",
            "moment": table["moment"],
            "round": table["round"]["number"],
            "entry": table["round"]["entry"],
        }
        answer = site.post("dealer", "/api/tables/1/settlement", json=body)
        assert answer.status_code == 200, answer.text
    return exported_entries(folder / "live")[-1]
