"""A request that would succeed, for each route of the terminal's API."""

from uuid import uuid4

import msgspec

from dealer_assist.floor import events as ev
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, KINGS, LOSER, PASSWORD, QUEENS, WINNER, card_entry
from tests.support.frames import BLANK_FRAME, mark_camera, say_all_set

_MID_ROUND = ("draft", "frame", "settlement", "void", "burn", "bets-amendment", "burn-amendment")


def credentials(username):
    return {"username": username, "password": PASSWORD}


def entry_json(hands):
    return msgspec.json.decode(msgspec.json.encode(card_entry(hands)))


def api_rules(app):
    """(method, rule) for each route."""
    return [
        (method, rule)
        for rule in app.url_map.iter_rules()
        if rule.endpoint.startswith("api.")
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
    ]


class Calls:
    """At table 1, which is Swedish Brag with either bank, or five-card Bragge."""

    def __init__(self, floor, visitor, bank):
        self.floor, self.visitor, self.bank = floor, visitor, bank
        floor.open_table("bragge-5" if bank == "none" else "swedish-brag", bank=bank)
        self.headers = {"X-CSRFToken": visitor.csrf_token, "Content-Type": "application/json"}
        self.settled = self.hands = None

    def send(self, method, path, data):
        return self.visitor.client.open(path, method=method, data=data, headers=self.headers)

    def applies(self, rule):
        only_with = {"bank-decline": "player", "shuffle": "none"}
        return only_with.get(rule.rule.rpartition("/")[2], self.bank) == self.bank

    def prepare(self, rule):
        """Bring the table to where the route applies. Returns its path and its body."""
        action = rule.rule.rpartition("/")[2]
        self._set_the_table(action)
        path = rule.build({"table_id": 1, "number": self.settled}, append_unknown=False)[1]
        return path, self._body(action, self.visitor.get("/api/tables/1").json)

    def _set_the_table(self, action):
        floor = self.floor
        if floor.state().dealer != "dealer":
            floor.do(record_event, ev.TableTaken(1), "dealer", "boss")
        if self.visitor.get("/api/tables/1").status_code != 200:
            self.visitor.client.post(
                "/api/unlock", json=credentials("dealer"), headers=self.headers
            )
        if floor.state().open_round:
            floor.void()
        if action in ("signature", "refusal"):
            floor.slip("fill", 10_000, signers=())
        floor.do(record_event, ev.DeckChanged(1))
        for seat in {1, 2, 3} - floor.state().players.keys():
            floor.do(record_event, ev.SeatTaken(1, seat))
        if self.settled is None or action.startswith("correction"):
            self.settled = self._lock()
            floor.settle(self.hands)
        if action in _MID_ROUND:
            floor.do(record_event, ev.DeckChanged(1))
            self._lock()
        if action == "frame":
            mark_camera(floor)
            say_all_set(floor)
        if action == "burn-amendment":
            floor.do(record_event, ev.CardBurned(1, "Ts"), approver="boss")

    def _lock(self):
        banker, (first, second) = self._seating(self.visitor.get("/api/tables/1").json)
        if self.bank == "none":
            self.hands = {first: KINGS, second: QUEENS}
            return self.floor.lock([first, second])
        self.hands = {0: BANK, first: WINNER, second: LOSER}
        return self.floor.lock({first: 500, second: 500}, banker_seat=banker, cover=10_000)

    def _seating(self, table):
        banker = (table["turn"]["seat"] or 3) if table["turn"] else None
        return banker, [seat for seat in (1, 2, 3) if seat != banker][:2]

    def _body(self, action, table):
        banker, seats = self._seating(table)
        number, opened = table["latest_round"], table["round"] or {}
        first, second = (seat for seat in self.hands if seat)
        entry = entry_json(self.hands)
        changes = {
            "round": self.settled,
            "entry": entry_json(
                self.hands | {first: self.hands[second], second: self.hands[first]}
            ),
            "bets": {} if self.bank == "none" else {str(first): "7.50"},
        }
        unrecorded = {
            "draft": {"round": number, "round_key": opened.get("key"), "revision": 1}
            | {"entry": entry_json(self.hands | {second: self.hands[first]})},
            "frame": {"round": number, "round_key": opened.get("key"), "holders": [first]}
            | {"picture": BLANK_FRAME},
            "correction-preview": changes,
            "withdrawal": {"id": "call:dealer"},
            "unlock": credentials("dealer"),
        }
        for request in table["requests"]["to_answer"]:
            signed = {"id": request["id"], "seen": request["seen"], "password": PASSWORD}
            unrecorded |= {"signature": signed, "refusal": signed | {"reason": "one short"}}
        recorded = {
            "bets": {
                "bets": {str(seat): None if self.bank == "none" else "5" for seat in seats},
                "banker_seat": banker,
                "cover": "100",
            },
            "bets-amendment": {
                "round": number,
                "bets": {str(seat): None if self.bank == "none" else "6" for seat in (*seats, 4)},
                "banker_seat": banker,
                "cover": "100",
                "reason": "a bet was missed",
                "entry": entry,
            },
            "settlement": {
                "round": number,
                "entry": entry,
                "late": {"note": "form 3", "paid": {str(first): "1", str(second): "-1"}},
            },
            "void": {"round": number, "cause": "other", "note": "spilt tea", "entry": entry},
            "correction": {"changes": changes, "reason": "misread", "write_off": [first]},
            "adjustment": {"round": self.settled, "reason": "short pay", "moved": {"1": "2.50"}},
            "arrival": {"seat": 4, "player": "P-1"},
            "departure": {"seat": 1},
            "bank-decline": {"seat": banker},
            "shuffle": {},
            "deck-change": {},
            "burn": {"card": "Ts"},
            "burn-amendment": {"was": "Ts", "card": "Th", "reason": "misread"},
            "relief": {"incoming": credentials("dealer2")},
        }
        if action not in recorded:
            return unrecorded.get(action)
        stamp = {"request_id": uuid4().hex, "moment": table["moment"]}
        return stamp | {"approver": credentials("boss")} | recorded[action]
