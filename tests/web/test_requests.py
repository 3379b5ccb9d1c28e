"""Approvals and signatures that people give on their own screens."""

from uuid import uuid4

import pytest
from sqlalchemy import select

from dealer_assist.floor import events as ev
from dealer_assist.floor.schema import waiting_requests
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.web.app import create_app
from tests.support.api_calls import credentials, entry_json
from tests.support.client import Visitor, signed_by
from tests.support.floor import BANK, FLOAT, LOSER, PASSWORD, WINNER, count_of
from tests.support.postgres import slow_on_postgres
from tests.support.requests import answer, code_of, post, to_answer
from tests.support.terminal import recorded
from tests.support.verify import assert_verifies

pytestmark = slow_on_postgres


@pytest.fixture
def database(either_database):
    return either_database


class Asking:
    """A terminal's request, which it sends again and again under one id."""

    def __init__(self, dealer, action, **body):
        self.dealer, self.path = dealer, f"/api/tables/1/{action}"
        moment = dealer.get("/api/tables/1").json["moment"]
        self.body = {"request_id": uuid4().hex, "moment": moment, "ask_pit": True} | body
        assert self.send() == "awaiting-signatures"

    def send(self, **changes):
        self.response = post(self.dealer, self.path, **self.body | changes)
        return code_of(self.response)


@pytest.fixture
def void(floor, visit):
    floor.open_table()
    floor.lock({1: 1000})
    cards = entry_json({0: BANK})
    return Asking(visit("dealer"), "void", round=1, cause="misdeal", note="seven", entry=cards)


def test_a_void_is_shown_approved_on_another_server_and_recorded_once(floor, visit, void):
    boss = Visitor(create_app(floor.casino), "boss")
    (request,) = to_answer(boss)
    summary = request["summary"]
    assert (summary["title"], summary["place"]) == ("Approve the void of round 1", "Table 1")
    assert "seven" in summary["lines"]
    bank, seat = summary["holdings"]
    assert (bank["hands"][0][:2], seat["amount"]) == (["K♥", "Q♦"], "£10.00")
    assert [to_answer(visit(name)) for name in ("dealer", "dealer2", "cage", "admin")] == [[]] * 4
    assert answer(visit("cage"), request) == "conflict"
    assert answer(boss, password="") == answer(boss, password="wrong one") == "bad-credentials"
    assert answer(boss) is None
    assert answer(visit("boss2"), request) == "conflict"
    assert floor.state().open_round
    assert void.send() is None
    assert recorded(floor).voided.approver == "boss"
    floor.lock({1: 1000})
    moment = void.dealer.get("/api/tables/1").json["moment"]
    assert void.send(round=2, moment=moment) == "request-reused"
    assert_verifies(floor.casino)


@pytest.mark.parametrize("change", [{"note": "other"}, {"entry": entry_json({0: WINNER})}])
def test_a_changed_request_needs_a_new_approval(floor, visit, void, change):
    answer(visit("boss"))
    assert void.send(**change) == "conflict"
    assert floor.state().open_round


def test_an_answer_counts_only_for_what_was_shown(visit, void):
    boss = visit("boss")
    (shown,) = to_answer(boss)
    post(visit("dealer2"), "/api/requests/withdrawal", id=shown["id"])
    assert to_answer(boss) == [shown]
    post(void.dealer, "/api/requests/withdrawal", id=shown["id"])
    assert to_answer(boss) == []
    assert void.send(note="something else") == "awaiting-signatures"
    assert answer(boss, shown) == "conflict"


def test_a_refusal_reaches_the_dealer_and_the_exceptions(floor, visit, void):
    boss = visit("boss")
    assert answer(boss, refusal="count them again") is None
    assert void.send() == "request-refused"
    assert void.response.json["error"]["message"] == "Test Boss refused: count them again"
    assert to_answer(visit("boss2")) == []
    assert "asked by Test Dealer; refused: count them again" in boss.read("/exceptions")
    assert_verifies(floor.casino)


def test_an_approval_lapses_unused(floor, visit, void):
    answer(visit("boss"))
    floor.clock.advance(minutes=11)
    void.dealer = visit("dealer")
    assert void.send() == "request-lapsed"


def test_approving_at_the_table_takes_it_off_the_pits_screens(visit, void):
    assert void.send(approver=credentials("boss2"), ask_pit=False) is None
    assert to_answer(visit("boss")) == []


def test_an_approval_cannot_be_moved_to_another_request_in_the_database(floor, visit, void):
    answer(visit("boss"))
    other = Asking(void.dealer, "burn", card="2s")
    rows = waiting_requests.c
    with floor.casino.database.writing() as connection:
        approved = connection.scalar(select(rows.body).where(rows.id == void.body["request_id"]))
        connection.execute(waiting_requests.update().values(body=approved))
    assert other.send() == "awaiting-signatures"
    with floor.casino.database.writing() as connection:
        connection.execute(waiting_requests.update().values(body=b'{"signed":{"approver":"boss"}}'))
    assert void.send() == "awaiting-signatures"


def test_a_bet_over_the_limit_waits_while_other_tables_play(floor, visit):
    floor.open_table()
    floor.open_table(dealer="dealer2")
    bet = Asking(visit("dealer"), "bets", bets={"1": "900"})
    assert "£900.00" in str(to_answer(visit("boss"))[0]["summary"])
    floor.play({0: BANK, 1: WINNER}, table=2)
    answer(visit("boss"))
    assert bet.send() is None
    assert recorded(floor, 2).bets.approver == "boss"


def test_a_correction_shows_its_cards_and_chips(floor, visit):
    floor.open_table()
    floor.play({0: BANK, 1: LOSER})
    changes = {"round": 1, "entry": entry_json({0: BANK, 1: WINNER})}
    correction = Asking(visit("dealer"), "correction", changes=changes, reason="misread")
    summary = to_answer(visit("boss"))[0]["summary"]
    assert "£20.00" in summary["title"]
    assert summary["holdings"][1]["hands"][0] == ["6♠", "6♥", "6♦"]
    answer(visit("boss"))
    assert correction.send() is None
    assert_verifies(floor.casino)


def test_a_call_is_answered_without_a_secret(floor, visit):
    floor.open_table()
    dealer, boss = visit("dealer"), visit("boss")
    assert code_of(post(visit("dealer2"), "/api/tables/1/call")) == "not-your-table"
    for _ in range(2):
        post(dealer, "/api/tables/1/call")
    assert answer(boss, password="") is None
    (call,) = dealer.get("/api/tables/1").json["requests"]["asked"]
    assert (call["kind"], call["signed_by"], to_answer(boss)) == ("call", ["Test Boss"], [])


def test_a_slip_goes_to_the_cage_and_to_its_tables_dealer(floor, visit):
    floor.open_table()
    floor.open_table(dealer="dealer2")
    floor.slip("fill", 50_000, signers=())
    assert to_answer(visit("dealer2")) == []
    assert to_answer(visit("cage"))[0]["summary"]["counts"][0]["total"] == "£500.00"
    assert answer(visit("dealer"), refusal="a stack is short") is None
    assert to_answer(visit("boss"))[0]["summary"]["title"] == "Slip 1 is not signed"
    assert answer(visit("cage")) is answer(visit("dealer")) is None
    assert (floor.shift().slip(1).status, to_answer(visit("cage2"))) == ("complete", [])
    assert_verifies(floor.casino)


def test_a_dealer_at_no_table_signs_an_opener(floor, visit):
    floor.add_table()
    floor.open_table(dealer="dealer2")
    size = floor.size() + 1
    waiting = visit("boss").open_form("/tables/1/open").send(count_100="300")
    assert (waiting.status, floor.size()) == (202, size)
    assert waiting.send().status == 202
    assert to_answer(visit("dealer2")) == []
    assert to_answer(visit("dealer"))[0]["summary"]["counts"][0]["total"] == "£300.00"
    answer(visit("dealer"))
    assert "Table 1 is open" in waiting.send().text
    assert "Table 1 is open" in waiting.send().text
    assert floor.shift(None).number == 2
    assert_verifies(floor.casino)


def test_a_form_that_would_be_refused_troubles_nobody(floor, visit):
    floor.open_table()
    floor.lock({1: 1000})
    assert visit("boss").open_form("/shifts/1/close").send(count_100="300").status == 409
    assert to_answer(visit("dealer")) == []


def test_a_withdrawn_form_comes_back_as_it_was_typed(floor, visit):
    floor.open_table()
    waiting = visit("boss").open_form("/shifts/1/close").send(count_100="317")
    form = waiting.send(withdraw_request="")
    assert 'value="317"' in form.html
    assert to_answer(visit("dealer")) == []
    assert "is closed" in form.send(count_100="317", **signed_by(dealer="dealer")).text


def test_a_closer_is_not_recorded_once_its_figures_have_moved(floor, visit):
    floor.open_table()
    waiting = visit("boss").open_form("/shifts/1/close").send(count_100="300")
    answer(visit("dealer"))
    floor.play({0: BANK, 1: WINNER})
    assert "has changed since you opened it" in waiting.send().text
    assert floor.state().shift == 1


def test_an_amendment_gathers_each_signature_and_keeps_the_duties_apart(floor, visit):
    floor.open_table()
    floor.slip("fill", 50_000)
    floor.close_shift()
    floor.count_drop(0)
    boss = visit("boss")

    def send(**signers):
        fields = {"csrf_token": boss.csrf_token, "request_id": "amending-1", "count_100": "400"}
        fields |= {"reason": "miscounted", "ask": ["cage", "dealer"]}
        return boss.client.post("/shifts/1/amend/fill/1", data=fields | signers)

    assert "since cage2 counted" in send(cage_username="cage2").text
    assert send().status_code == 202
    answer(visit("cage2"))
    answer(visit("dealer"))
    assert "since cage2 counted" in send().text
    signers = {"cage_username": "Cage ", **signed_by(dealer="dealer2")}
    assert send(**signers).status_code == 202
    assert to_answer(visit("cage2")) == to_answer(visit("dealer")) == []
    answer(visit("cage"))
    assert send(**signers).status_code == 302
    assert floor.shift().slip(1).chips.total == 40_000
    assert_verifies(floor.casino)


def test_a_signature_that_is_owed_is_given_on_its_signers_screen(floor, visit):
    floor.open_table()
    closing = ev.ShiftClosed(1, 1, count_of(FLOAT), "", "taken ill")
    entry = floor.do(record_event, closing, "boss").index
    waiting = visit("boss").open_form(f"/signatures/{entry}").send()
    answer(visit("dealer2"))
    assert "The signature is recorded" in waiting.send().text
    assert floor.shift().absences[0].signed.by == "dealer2"


def test_an_admins_form_asks_the_pit_only_if_it_must(floor, visit):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    admin, person = visit("admin"), {"password": PASSWORD, "password_again": PASSWORD, "name": "N"}
    added = admin.open_form("/staff/new").send(username="newdealer", role="dealer", **person)
    assert "can now sign in" in added.text
    waiting = admin.open_form("/staff/new").send(username="newboss", role="pit-boss", **person)
    assert PASSWORD not in waiting.html
    assert to_answer(visit("boss"))[0]["summary"]["title"] == "Approve a new pit boss"
    answer(visit("boss"))
    assert "can now sign in" in waiting.send().text
    visit("newboss")


def test_a_casino_that_has_not_turned_it_on_asks_nobody(floor, visit):
    floor.set(sign_on_own_screens=False)
    floor.open_table()
    floor.lock({1: 1000})
    dealer = visit("dealer")
    table = dealer.get("/api/tables/1").json
    body = {"request_id": "burning-1", "moment": table["moment"], "card": "2s", "ask_pit": True}
    assert code_of(post(dealer, "/api/tables/1/burn", **body)) == "approval-needed"
    assert table["requests"] is None
    floor.void()
    form = visit("boss").open_form("/shifts/1/close")
    assert "The dealer must sign" in form.send(count_100="300", ask="dealer").text
