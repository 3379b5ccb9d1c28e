import json

import pytest

from dealer_assist.audit.verify.receipt import verify_receipt
from dealer_assist.audit.verify.signatures import read_trust
from dealer_assist.floor import events as ev
from dealer_assist.floor import unit_of_work
from dealer_assist.floor.corrections.commands import PayAtCage, pay_at_cage
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.commands import VoidRound, void_round
from dealer_assist.floor.rounds.receipts import make_receipt
from dealer_assist.floor.rounds.settlement import hands_of, settlement_of, terms_of
from dealer_assist.floor.unit_of_work import transaction
from dealer_assist.ledger.notes import Signer
from tests.support.evidence import blamed, keys_of, play_an_evening, run
from tests.support.floor import BANK, LOSER


@pytest.fixture
def check(floor, tmp_path):
    play_an_evening(floor)

    def verify(receipt, keys=None):
        (tmp_path / "receipt.json").write_text(json.dumps(receipt))
        trust = read_trust(keys or keys_of(floor.casino), ())
        return verify_receipt(tmp_path / "receipt.json", trust)

    return verify


def receipt_of(floor, number):
    return json.loads(make_receipt(floor.casino, number))


def test_every_kind_of_round_has_a_receipt_that_reveals_no_other(floor, check):
    for number in range(1, 7):
        receipt = receipt_of(floor, number)
        findings = check(receipt)
        assert findings.faults == []
        assert len(findings.open_rounds) == (number == 6)
        entries = [json.loads(each["entry"]) for each in receipt["entries"]]
        assert [each["type"] for each in entries[:2]] == ["casino-founded", "rules-adopted"]
        assert {each["data"]["round"] for each in entries[2:]} == {number}


def test_a_payment_at_the_cage_and_a_void_without_its_dealer_are_sound(floor, check):
    floor.do(pay_at_cage, PayAtCage(1, 1, 500, "short pay"), "cage", "boss")
    floor.do(void_round, VoidRound(2, 6, "misdeal", absent="taken ill"), "boss")
    for number, words in ((1, "paid to seat 1 at the cage: £5.00"), (6, "taken ill")):
        findings = check(receipt_of(floor, number))
        assert findings.faults == []
        assert words in " ".join(findings.notes)


def test_a_receipt_names_its_corrections_and_cannot_be_stripped_of_one(floor, check):
    receipt = receipt_of(floor, 2)
    correction, adjustment = (each["index"] for each in receipt["entries"][-2:])
    assert check(receipt).notes[-2:] == [
        f"Corrections among the first {floor.size()} entries: "
        f"entry {correction}, entry {adjustment}",
        "This receipt cannot rule out a later correction.",
    ]
    del receipt["entries"][-2:]
    assert blamed(check(receipt)) == [("bad-signature", None)]


def test_a_changed_receipt_or_a_foreign_key_fails(floor, check):
    receipt = receipt_of(floor, 1)
    forger = Signer(keys_of(floor.casino)[0].partition("+")[0])
    assert blamed(check(receipt, [str(forger.key)])) == [("bad-signature", None)]
    assert blamed(check(receipt | {"round": 2})) == [("bad-signature", None)]
    settled = receipt["entries"][-1]
    settled["entry"] = settled["entry"].replace('"net":1000', '"net":9000')
    assert blamed(check(receipt)) == [("changed", settled["index"])]


def test_a_receipt_is_settled_again(floor, tmp_path, monkeypatch):
    floor.open_table()
    honest = floor.play({0: BANK, 1: LOSER}).data.settlement
    floor.lock({1: 1000})
    with transaction(floor.casino, Request("dealer")) as work, monkeypatch.context() as patch:
        patch.setattr(unit_of_work, "admit", lambda *_: False)
        terms = terms_of(honest)._replace(bets={1: 100})
        mispaid = settlement_of(work.game(honest.rules), terms, hands_of(honest), {})
        index = work.record(ev.RoundSettled(1, 2, mispaid)).index
    file, key = tmp_path / "receipt.json", keys_of(floor.casino)[0]
    for number, status, words in [
        (1, 0, f"Seat 1  {LOSER}  bet £10.00  lose -£10.00"),
        (2, 1, f"FAULT at entry {index}: round 2: seat 1 bet £10.00, not £1.00"),
    ]:
        assert run("receipt", number, "--out", file).exit_code == 0
        result = run("verify", file, "--key", key)
        assert result.exit_code == status
        assert words in result.stdout
    assert "there is no round 3" in run("receipt", 3, "--out", file).stderr
    file.write_text("{}")
    assert "is not a receipt" in run("verify", file, "--key", key).stderr
