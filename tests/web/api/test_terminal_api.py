"""The terminal's JSON API, without a browser."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import msgspec
import pytest

from dealer_assist.floor.events import HeldCards
from tests.support.client import signed_by
from tests.support.floor import BANK, KINGS, LOSER, PASSWORD, QUEENS, WINNER, Floor, card_entry
from tests.support.terminal import recorded

HANDS = {0: BANK, 1: WINNER, 2: LOSER}
ENTRY = msgspec.to_builtins(card_entry(HANDS), str_keys=True)


def credentials(username, password=PASSWORD):
    return {"username": username, "password": password}


class Api:
    def __init__(self, visitor):
        self.visitor = visitor

    def table(self):
        return self.visitor.get("/api/tables/1").json

    def post(self, path, body=None, **raw):
        headers = {"X-CSRFToken": self.visitor.csrf_token}
        return self.visitor.client.post(f"/api/{path}", headers=headers, **raw or {"json": body})

    def request(self, **fields):
        return {"request_id": uuid4().hex, "moment": self.table()["moment"]} | fields

    def record(self, action, **fields):
        return self.post(f"tables/1/{action}", self.request(**fields))

    def save_draft(self, revision, hands, **fields):
        opened = self.table()["round"]
        entry = msgspec.to_builtins(card_entry(hands), str_keys=True)
        body = {"round": opened["number"], "round_key": opened["key"], "revision": revision}
        return self.post("tables/1/draft", body | {"entry": entry} | fields)


def refusal(response):
    return response.status_code, response.json["error"]["code"]


@pytest.fixture
def api(floor, visit):
    floor.open_table()
    return Api(visit("dealer"))


def api_routes(app, method):
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("api.")]
    return [
        rule.build({"table_id": 1, "number": 1}, append_unknown=False)[1].removeprefix("/api/")
        for rule in rules
        if method in rule.methods
    ]


@pytest.mark.parametrize(
    ("action", "fields"),
    [("shuffle", {}), ("deck-change", {}), ("burn", {}), ("arrival", {"seat": 1, "player": "P-2"})],
)
def test_no_request_lands_on_a_shoe_or_a_player_that_its_sender_did_not_see(
    floor, visit, action, fields
):
    floor.open_table("bragge-5")
    api = Api(visit("dealer"))
    api.record("arrival", seat=1, player="P-1")
    delayed = {
        "burn": api.request(),
        "departure": api.request(seat=1),
        "bets": api.request(bets={1: None, 2: None}),
    }
    moment = api.record(action, **fields).json["table"]["moment"]
    for late_action, body in delayed.items():
        assert refusal(api.post(f"tables/1/{late_action}", body)) == (409, "conflict")
    assert api.post("tables/1/burn", delayed["burn"] | {"moment": moment}).status_code == 200


def test_every_player_having_set_is_recorded_once_and_outdates_no_request(floor, api):
    api.record("bets", bets={1: "5", 2: "5"})
    settlement, size = api.request(round=1, entry=ENTRY), floor.size()
    api.save_draft(1, {})
    assert not api.table()["round"]["all_set"]
    for revision in (2, 3):
        api.save_draft(revision, {}, all_set=True)
        floor.clock.advance(seconds=5)
    assert (api.table()["round"]["all_set"], floor.size()) == (True, size + 1)
    assert api.post("tables/1/settlement", settlement).status_code == 200
    with floor.casino.reading() as repo:
        assert repo.round(1).all_set_at == "2026-03-06T19:00:00.000Z"


def test_a_late_round_says_what_was_paid_and_what_is_still_owed(api):
    def late_after(action, **fields):
        late = api.record(action, approver=credentials("boss"), **fields).json["round"]["late"]
        return [
            {seat: f"{move['action']} {move['amount']['minor']}" for seat, move in moves.items()}
            for moves in (late["paid"], late["owed"])
        ]

    api.record("bets", bets={1: "10", 2: "5"})
    form = {"note": "Form 7", "paid": {1: "-10", 2: "5"}}
    assert late_after("settlement", round=1, entry=ENTRY, late=form) == [
        {"1": "TAKE 1000", "2": "PAY 500"},
        {"1": "PAY 2000", "2": "TAKE 1000"},
    ]
    paid = {"1": "PAY 1000", "2": "PAY 500"}
    retyped = late_after("adjustment", round=1, reason="Retyped", moved={1: "20", 3: "1"})
    assert retyped == [paid, {"2": "TAKE 1000"}]
    changes = {"round": 1, "entry": ENTRY}
    assert late_after("correction", changes=changes, reason="Left", write_off=[2]) == [paid, {}]


def test_a_preview_shows_each_players_difference_over_the_rounds_settled_again(floor, visit):
    floor.open_table("bragge-5")
    floor.play({1: KINGS, 2: KINGS})
    floor.play({1: QUEENS, 2: KINGS})
    entry = msgspec.to_builtins(card_entry({1: KINGS, 2: QUEENS}), str_keys=True)
    preview = (
        Api(visit("dealer")).post("tables/1/correction-preview", {"round": 1, "entry": entry}).json
    )
    moves = [(each["seat"], each["move"]["action"], each["rounds"]) for each in preview["players"]]
    assert moves == [(1, "PAY", [1]), (2, "TAKE", [2])]
    assert (preview["settled_again"], preview["tray"]["action"]) == ([2], "PUSH")
    assert (preview["carry"], preview["shared"], preview["carry_used"]) == (None, None, False)


def test_a_preview_names_the_adjustments_and_write_offs_behind_a_difference(floor, api):
    floor.play(HANDS)
    floor.correct(1, HANDS, bets={2: 3000}, write_off=(2,))
    api.record("adjustment", round=1, reason="?", moved={1: "5"}, approver=credentials("boss"))
    preview = api.post("tables/1/correction-preview", {"round": 1, "entry": ENTRY}).json
    names = ("move", "adjusted", "written_off")
    moves = [
        [f"{move['action']} {move['amount']['minor']}" for move in map(each.get, names)]
        for each in preview["players"]
    ]
    assert moves == [["TAKE 500", "PAY 500", "PUSH 0"], ["TAKE 2000", "PUSH 0", "TAKE 2000"]]


def test_the_same_bets_are_those_of_the_last_round_as_corrected(floor, api):
    floor.play(HANDS, bet=25_000)
    floor.correct(1, HANDS, bets={1: 2500})
    bets = api.table()["last_wagers"]["bets"]
    assert [bet["amount"]["minor"] for bet in bets.values()] == [2500, 25_000]


def test_the_approver_is_told_when_a_late_entry_leaves_players_money_in_the_tray(floor, visit):
    floor.open_table("bragge-5")
    floor.lock([1, 2])
    entry = msgspec.to_builtins(card_entry({1: KINGS, 2: KINGS}), str_keys=True)
    late = {"note": "form 1", "paid": {1: "-1", 2: "-1"}, "carry": {"pot": "0.20"}}
    asked = Api(visit("dealer")).record("settlement", round=1, entry=entry, late=late)
    assert "(the tray gains £1.80)" in asked.json["error"]["message"]


def test_a_settlement_answers_with_the_ledgers_amounts_and_the_reasons(floor, api):
    api.record("bets", bets={1: "19.99", 2: " £5 "})
    seats = api.record("settlement", round=1, entry=ENTRY).json["round"]["outcome"]["seats"]
    assert seats["1"]["move"] == {"action": "PAY", "amount": {"minor": 1999, "text": "£19.99"}}
    assert seats["2"]["move"] == {"action": "TAKE", "amount": {"minor": 500, "text": "£5.00"}}
    assert seats["1"]["comparisons"][0]["reason"].startswith("prial of sixes beats")
    assert [seat.net for seat in recorded(floor).settlement.seats] == [1999, -500]


@pytest.mark.parametrize("bet", ["0", "-5", "1.005", "1e3", "", "ten", "1,50", "9" * 99, None])
def test_a_bet_that_is_no_amount_is_refused_by_seat(floor, api, bet):
    response = api.record("bets", bets={1: "10", 3: bet})
    assert refusal(response) == (422, "bad-amount")
    assert "seat 3" in response.json["error"]["message"]
    assert floor.state().open_round is None


class TestOtherCurrencies:
    @pytest.fixture
    def floor(self, tmp_path, currency, locale):
        floor = Floor(tmp_path / "casino", currency=currency, locale=locale)
        yield floor
        floor.casino.close()

    @pytest.mark.parametrize(
        ("currency", "locale", "typed", "minor", "shown", "ambiguous"),
        [
            ("EUR", "de_DE", "12,50", 1250, "12,50\xa0€", "12.50"),
            ("JPY", "ja_JP", "1,500", 1500, "￥1,500", "1.500"),
        ],
    )
    def test_amounts_are_read_and_shown_as_the_casino_writes_them(
        self, api, typed, minor, shown, ambiguous
    ):
        assert refusal(api.record("bets", bets={1: ambiguous})) == (422, "bad-amount")
        wagers = api.record("bets", bets={1: typed}).json["table"]["round"]["wagers"]
        assert wagers["bets"]["1"]["amount"] == {"minor": minor, "text": shown}


def test_a_request_sent_many_times_at_once_settles_once(floor, api, visit):
    floor.lock({1: 1000, 2: 1000})
    body, terminals = api.request(round=1, entry=ENTRY), [Api(visit("dealer")) for _ in range(4)]
    size = floor.size()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda each: each.post("tables/1/settlement", body), terminals))
    assert [answer.status_code for answer in answers] == [200] * 4
    assert all(answer.json == answers[0].json for answer in answers)
    assert floor.size() == size + 1


def test_of_two_terminals_confirming_at_once_only_one_is_told_to_pay(floor, api, visit):
    floor.lock({1: 1000, 2: 1000})
    sent = [(each, each.request(round=1, entry=ENTRY)) for each in (api, Api(visit("dealer")))]
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda pair: pair[0].post("tables/1/settlement", pair[1]), sent)
    assert sorted(answer.status_code for answer in answers) == [200, 409]


def test_an_id_used_again_for_other_cards_gets_no_result(floor, api):
    floor.lock({1: 1000, 2: 1000})
    body = api.request(round=1, entry=ENTRY)
    api.post("tables/1/settlement", body)
    other = body | {"entry": ENTRY | {"surrendered": [1]}}
    assert refusal(api.post("tables/1/settlement", other)) == (409, "request-reused")


@pytest.mark.parametrize(
    ("action", "fields"),
    [("bets", {"bets": {1: "10"}}), ("deck-change", {}), ("arrival", {"seat": 3})],
)
def test_a_request_from_before_another_round_or_shift_is_refused(floor, api, action, fields):
    before_a_round = api.request(**fields)
    floor.play(HANDS)
    assert refusal(api.post(f"tables/1/{action}", before_a_round)) == (409, "conflict")
    before_the_close = api.request(**fields)
    floor.close_shift()
    floor.open_shift()
    api.visitor.submit("/deal", table=1)
    assert refusal(api.post(f"tables/1/{action}", before_the_close)) == (409, "conflict")
    assert api.record(action, **fields).status_code == 200


def test_a_late_draft_does_not_replace_a_newer_one_but_its_whole_hands_are_kept(floor, api):
    floor.lock({1: 1000, 2: 1000})
    api.save_draft(9, {1: WINNER})
    api.save_draft(4, {1: LOSER})
    assert api.table()["round"]["entry"]["cards"] == {"1": list(ENTRY["cards"]["1"])}
    api.record("settlement", round=1, entry=ENTRY)
    assert recorded(floor).settled.data.replaced == (HeldCards(1, LOSER),)


def test_a_draft_for_another_round_of_the_same_number_is_refused(floor, api):
    floor.lock({1: 1000})
    assert refusal(api.save_draft(1, {1: WINNER}, round_key="restored")) == (409, "round-over")
    assert api.table()["round"]["revision"] == 0


def test_an_approval_is_the_pit_bosss_own_password(floor, api):
    floor.lock({1: 1000})
    body = api.request(round=1, cause="misdeal")
    for approver, code in (
        (None, "approval-needed"),
        (credentials("boss", "a wrong guess"), "bad-credentials"),
        (credentials("dealer"), "bad-approver"),
        (credentials("cage"), "bad-approver"),
    ):
        assert refusal(api.post("tables/1/void", body | {"approver": approver})) == (422, code)
    assert api.post("tables/1/void", body | {"approver": credentials(" Boss ")}).status_code == 200
    assert (recorded(floor).voided.approver, api.table()["dealer"]) == ("boss", "dealer")


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b'{"username": "\xff", "request_id": "\xff", "round_key": "\xff", "\xff": 1}',
        b'{"request_id": "\\ud800"}',
        b'{"surprise": 1}',
        b'{"entry": ' + b"[" * 30_000,
        b'{"entry": {"cards": ' + b'{"1": ' * 9_000,
        b'{"round": 99999999999999999999999}',
    ],
    ids=range(8),
)
def test_a_body_that_cannot_be_read_is_a_bad_request_on_every_route(app, floor, api, data):
    paths, size = set(api_routes(app, "POST")) - {"activity", "lock", "tables/1/call"}, floor.size()
    assert "tables/1/settlement" in paths
    for path in paths:
        assert refusal(api.post(path, data=data)) == (400, "bad-request"), path
    assert floor.size() == size


@pytest.mark.parametrize(
    ("cards", "code"),
    [
        ({1: ["Zz"]}, "unknown-card"),
        ({1: ["AsKd"]}, "unknown-card"),
        ({1: ["As"] * 7}, "wrong-card-count"),
        ({5: ["As"]}, "bad-seats"),
        ({9: ["As"]}, "bad-request"),
    ],
)
def test_cards_that_fit_no_place_are_refused_wherever_cards_are_taken(floor, api, cards, code):
    floor.lock({1: 1000})
    entry = {"cards": cards}
    assert refusal(api.save_draft(1, {}, entry=entry))[1] == code
    assert refusal(api.record("void", round=1, cause="misdeal", entry=entry))[1] == code
    assert api.record("settlement", round=1, entry=entry).status_code in (400, 422)


def test_an_oversized_body_is_refused(api):
    assert api.post("tables/1/bets", data=b" " * 100_000).status_code == 413


def test_a_dealer_learns_nothing_of_another_table(app, floor, api, visit):
    floor.play(HANDS)
    floor.open_table(dealer="dealer2")
    other = Api(visit("dealer2"))
    for path in set(api_routes(app, "GET")) - {"requests"}:
        assert refusal(other.visitor.get(f"/api/{path}")) == (403, "not-your-table")
    assert refusal(other.visitor.get("/api/tables/2/rounds/1")) == (404, "not-found")
    assert other.visitor.get("/api/tables/2/rounds").json == []
    changes = {"round": 1, "entry": ENTRY}
    assert refusal(other.post("tables/2/correction-preview", changes)) == (404, "not-found")
    assert refusal(other.post("tables/1/burn", api.request())) == (403, "not-your-table")


def test_a_lock_keeps_the_table_and_only_a_dealer_unlocks(floor, api):
    api.post("lock")
    assert refusal(api.visitor.get("/api/tables/1")) == (401, "signed-out")
    assert floor.state().dealer == "dealer"
    assert refusal(api.post("unlock", credentials("boss"))) == (403, "forbidden")
    api.post("unlock", credentials("dealer"))
    assert api.table()["dealer"] == "dealer"


def test_polling_does_not_keep_a_terminal_unlocked_but_reported_input_does(floor, api):
    floor.clock.advance(minutes=4)
    api.post("activity")
    floor.clock.advance(minutes=4)
    assert api.table()["dealer"] == "dealer"
    floor.clock.advance(minutes=2)
    assert api.table()["error"]["code"] == "signed-out"


def test_relief_needs_the_incoming_dealers_password_and_can_be_repeated(floor, api, visit):
    unanswered = Api(visit("dealer"))
    for incoming, code in (
        (credentials("dealer2", "a wrong guess"), "bad-credentials"),
        (credentials("boss"), "forbidden"),
        (credentials("dealer"), "conflict"),
    ):
        assert refusal(api.record("relief", incoming=incoming))[1] == code
    body = api.request(incoming=credentials("dealer2"))
    for terminal in (api, unanswered):
        assert terminal.post("tables/1/relief", body).status_code == 200
        assert terminal.table()["dealer"] == "dealer2"


def test_an_occupied_table_is_taken_from_the_picker_only_with_approval(floor, visit):
    floor.open_table()
    floor.add_table("bragge-5", name="Not open")
    dealer = visit("dealer2")
    page = dealer.read("/deal")
    assert "Has a dealer" in page
    assert "Not open" not in page
    assert dealer.submit("/deal", table=1).status_code == 422
    assert dealer.submit("/deal", table=1, **signed_by(approver="boss")).location == "/terminal"
    assert floor.state().dealer == "dealer2"
    assert visit("dealer").get("/terminal").location == "/deal"


def test_dealers_and_pit_bosses_can_print_the_outage_form(visit):
    statuses = [visit(who).get("/outage-form").status_code for who in ("dealer", "boss", "cage")]
    assert statuses == [200, 200, 403]
