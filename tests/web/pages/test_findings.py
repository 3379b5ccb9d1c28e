"""A finding reaches the floor unasked, and stays until a review is signed."""

import pytest

from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.findings.commands import ReviewFinding, raise_finding, review_finding
from dealer_assist.floor.findings.queries import recorded_findings, unreviewed_findings
from dealer_assist.floor.findings.rules import Reviewing
from dealer_assist.floor.read_tables import rebuild_from_entries
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting import house_edge_watch
from tests.support.client import visible_text
from tests.support.floor import BANK, LOSER, card_entry, refused

SEAT = "voids favour one side: Test Dealer (dealer), <i>Main</i>, seat 3"


def void_losers(floor, rounds):
    for _ in range(rounds):
        floor.lock({3: 500})
        floor.void(entry=card_entry({0: BANK, 3: LOSER}))


def waiting(app, floor):
    """After the server's next turn."""
    app.extensions["auditor"].audit_if_due()
    with floor.casino.reading() as repo:
        return [each.finding for each in unreviewed_findings(repo) if SEAT in each.title]


def test_a_finding_stays_until_it_is_reviewed_and_returns_only_on_new_evidence(app, floor, visit):
    floor.open_table(name="<i>Main</i>")
    boss = visit("boss")
    void_losers(floor, 5)
    assert waiting(app, floor) == []
    void_losers(floor, 25)
    (number,) = waiting(app, floor)
    assert SEAT in visible_text(boss.get("/floor"))
    assert "<i>Main" not in boss.get("/api/floor").text
    rebuild_from_entries(floor.casino.database, lambda *_: None)
    assert waiting(app, floor) == [number]

    page = f"/findings/{number}"
    assert "Sign the review" not in visit("regulator").get(page).text
    assert boss.submit(page, note=" ").status_code == 422
    assert boss.submit(page, note="Watched the tape").status_code == 302
    assert SEAT not in visible_text(boss.get("/floor"))
    assert "Watched the tape" in visible_text(visit("regulator").get(page))
    void_losers(floor, 3)
    assert waiting(app, floor) == []
    void_losers(floor, 27)
    assert waiting(app, floor)[0] > number
    assert verify_casino(floor.casino.folder).sound


def test_a_promoted_dealer_does_not_review_a_finding_about_themselves(
    app, floor, visit, monkeypatch
):
    floor.open_table(name="<i>Main</i>")
    void_losers(floor, 30)
    (number,) = waiting(app, floor)
    floor.close_shift()
    promotion = ev.RoleChanged("dealer", ev.Role.DEALER, ev.Role.PIT_BOSS, "promoted")
    floor.do(record_event, promotion, "admin", approver="boss")
    assert "It is about you" in visit("dealer").read(f"/findings/{number}")
    review = ReviewFinding(number, "Nothing in it")
    with refused("forbidden"):
        floor.do(review_finding, review, "dealer")
    with monkeypatch.context() as patch:
        patch.setattr(Reviewing, "check", lambda _: None)
        forged = floor.do(review_finding, review, "dealer")
    assert [fault.entry for fault in verify_casino(floor.casino.folder).faults] == [forged.index]


def test_two_servers_raise_a_matter_once(floor):
    for _ in range(2):
        raise_finding(floor.casino, "matter", "Title", "Evidence", known=0)
    with floor.casino.reading() as repo:
        assert list(recorded_findings(repo)) == [1]


@pytest.mark.parametrize(
    ("event", "actor", "code"),
    [
        (ev.FindingRaised(3, "matter", "Title", "Evidence"), SYSTEM, "conflict"),
        (ev.FindingRaised(2, "matter", "Title", "Evidence"), "boss", "forbidden"),
        (ev.FindingReviewed(2, 0, "Seen"), "boss", "not-found"),
        (ev.FindingReviewed(1, 9_999, "Seen"), "boss", "conflict"),
        (ev.FindingReviewed(1, 0, "Seen"), "regulator", "forbidden"),
    ],
)
def test_an_entry_that_misstates_a_finding_is_refused(floor, event, actor, code):
    raise_finding(floor.casino, "matter", "Title", "Evidence", known=0)
    with refused(code):
        floor.do(record_event, event, actor)


def test_the_floor_says_when_the_audit_cannot_run(app, floor, visit, monkeypatch):
    floor.open_table()
    void_losers(floor, 1)
    with monkeypatch.context() as patch:
        patch.setattr(house_edge_watch, "carry_on", None)
        with pytest.raises(TypeError):
            waiting(app, floor)
    assert "could not audit" in visit("boss").get("/floor").text
    waiting(app, floor)
    assert "could not audit" not in visit("boss").get("/floor").text
