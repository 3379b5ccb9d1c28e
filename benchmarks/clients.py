"""Servers on the loopback address, and the people who use them over HTTP."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from hashlib import md5
from http.client import HTTPConnection
from random import Random
from urllib.parse import urlencode

from benchmarks.commands import PROGRAM
from dealer_assist.catalog import load_games
from dealer_assist.demo.cast import PASSWORD
from dealer_assist.rules.cards import CARD_TEXT, DECK, all_cards

GAME = load_games()["swedish-brag"]
SEATS = range(1, GAME.max_players + 1)
# The terminal gives up on a request after so long.
TIMEOUT_SECONDS = 10


class RequestError(Exception):
    pass


@contextmanager
def server(*command):
    """Yields the port of a server that prints its address first."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])
        finally:
            process.kill()


def casino_server(folder):
    return server(PROGRAM, "serve", "--data", folder, "--host", "127.0.0.1", "--port", "0")


class Client:
    """One kept-alive connection. `took` is the milliseconds of its last request."""

    def __init__(self, port, timeout=TIMEOUT_SECONDS):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=timeout)
        self._headers, self.took = {}, 0.0

    def sign_in(self, username):
        page = self.send("/sign-in").decode()
        self._headers["X-CSRFToken"] = re.search(r'name="csrf_token" value="(.*?)"', page)[1]
        form = urlencode({"username": username, "password": PASSWORD})
        self.send("/sign-in", form, "application/x-www-form-urlencoded", expected=302)
        # The server would drop it if it were left idle. The next request opens another.
        self.connection.close()
        return self

    def post(self, path, body):
        return json.loads(self.send(path, json.dumps(body)))

    def send(self, path, body=None, media_type="application/json", expected=200):
        method, headers = "POST" if body else "GET", self._headers | {"Content-Type": media_type}
        start = time.perf_counter()
        try:
            self.connection.request(method, path, body and body.encode(), headers)
            response = self.connection.getresponse()
            answer = response.read()
        except OSError as error:
            self.connection.close()
            raise RequestError(f"no answer ({error})") from error
        finally:
            self.took = 1000 * (time.perf_counter() - start)
        if cookie := response.getheader("Set-Cookie"):
            self._headers["Cookie"] = cookie.partition(";")[0]
        if response.status != expected:
            raise RequestError(f"{response.status} {answer[:120]}")
        return answer


class Dealer(Client):
    """Deals Swedish Brag to a full table, which the dealer has already taken."""

    def __init__(self, port, table):
        super().__init__(port)
        self._path, self._chance = f"/api/tables/{table}", Random(table)
        self.table = None

    def look(self):
        self.table = json.loads(self.send(self._path))

    def shuffle(self):
        """The hands of a new deal, set the house way, the bank's last."""
        deck = self._chance.sample(DECK, len(DECK))
        hands = {holder: tuple(deck.pop() for _ in range(GAME.cards)) for holder in (*SEATS, 0)}
        return {
            holder: [CARD_TEXT[card] for card in all_cards(GAME.setting_rules.house_setting(hand))]
            for holder, hand in hands.items()
        }

    def lock_bets(self):
        self._record("bets", bets=dict.fromkeys(SEATS, "10"))

    def save_draft(self, revision, cards):
        self._post_in_round("draft", all_set=True, revision=revision, entry={"cards": cards})

    def send_frame(self, holders, picture):
        return self._post_in_round("frame", holders=holders, picture=picture)

    def settle(self, cards):
        """Returns what was sent."""
        return self._record(
            "settlement", round=self.table["round"]["number"], entry={"cards": cards}
        )

    def _post_in_round(self, action, **fields):
        open_round = self.table["round"]
        body = {"round": open_round["number"], "round_key": open_round["key"]} | fields
        return self.post(f"{self._path}/{action}", body)

    def _record(self, action, **fields):
        # A retry has the same id, as the terminal's has.
        moment = self.table["moment"]
        body = {"request_id": md5(moment.encode()).hexdigest(), "moment": moment} | fields
        self.table = self.post(f"{self._path}/{action}", body)["table"]
        return body
