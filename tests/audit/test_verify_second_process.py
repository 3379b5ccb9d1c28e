"""A second process changes how soon the findings come, and never what they are."""

import copy
import json
import os
import signal
import subprocess
import sys
from collections import Counter
from contextlib import closing

import pytest

from dealer_assist.audit.verify import bundle as bundles
from dealer_assist.audit.verify import replay, second_process
from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.audit.verify.second_process import vouched_for
from dealer_assist.audit.verify.vouching import Voucher
from dealer_assist.canonical import digest_of
from tests.support.children import children
from tests.support.evidence import Bundle, blamed, play_an_evening, run_sql
from tests.support.floor import Floor

SETTLEMENT = "data.settlement"
SEAT = f"{SETTLEMENT}.seats.0"
THREE_ACES = "Ah Ah Ah / 3h 3d 5s / 2c 7d"

WAITS_WITH_A_SECOND_PROCESS = """
import os, psutil, sys
from dealer_assist.audit.verify import second_process

def rows():
    yield from [b"x" * second_process.BATCH_BYTES] * int(sys.argv[1])
    print(len(psutil.Process().children()), flush=True)
    sys.stdin.read()

os.cpu_count = lambda: 2
try:
    list(second_process.vouched_for(rows(), bytes, second_process.FEWEST_ENTRIES))
except KeyboardInterrupt:
    pass
"""


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    floor = Floor(folder / "casino")
    play_an_evening(floor)
    with closing(floor.casino):
        return Bundle(floor.casino, folder / "bundle")


@pytest.fixture
def bundle(exported):
    bundle = copy.copy(exported)
    bundle.lines = list(exported.lines)
    return bundle


@pytest.fixture
def use_two(monkeypatch):
    """Call it, and the smallest ledger gets a second process, in batches that it always ends."""

    def use():
        monkeypatch.setattr(os, "cpu_count", lambda: 2)
        monkeypatch.setattr(second_process, "FEWEST_ENTRIES", 0)
        monkeypatch.setattr(second_process, "BATCH_BYTES", 2000)

    return use


@pytest.fixture
def settled_here(monkeypatch):
    """The rounds that the first process has settled again by itself."""
    rounds, check = [], replay.check_settlement

    def noting(*arguments):
        rounds.append(arguments[-1].round)
        check(*arguments)

    monkeypatch.setattr(replay, "check_settlement", noting)
    return rounds


def vouched_here(rows, body_of, _count):
    voucher = Voucher()
    for row in rows:
        voucher.learn_rules([body_of(row)])
        yield row, voucher.vouches_for(body_of(row))


def change_round(bundle, number, changes):
    index = bundle.find("round-settled", round=number)
    for path, value in changes.items():
        bundle.change(index, path, value)
    return index


def leaves_of(value, path):
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key in value if isinstance(value, dict) else range(len(value)):
        yield from leaves_of(value[key], f"{path}.{key}")


def test_a_small_ledger_starts_no_process(bundle, monkeypatch):
    monkeypatch.delattr(second_process, "Child")
    bundle.sign()
    assert bundle.verify().sound


def test_a_tampered_bundle_has_the_same_findings(bundle, use_two, settled_here):
    wrong = change_round(bundle, 1, {f"{SEAT}.net": 2000})
    untidy = bundle.find("round-settled", round=4)
    bundle.lines[untidy] = bundle.lines[untidy].replace(b'"format":1', b'"format": 1')
    bundle.lines[-1] = b'{"type":"round-settled"}'
    bundle.sign()
    alone = bundle.verify()
    assert blamed(alone) == [
        ("wrong-settlement", wrong),
        ("not-canonical", untidy),
        ("unreadable", len(bundle.lines) - 1),
    ]
    use_two()
    assert bundle.verify() == alone
    assert settled_here == [1, 2, 4, 5, 1, 4]
    assert children() == []


def test_a_tampered_casino_has_the_same_findings(floor, use_two, settled_here):
    play_an_evening(floor)
    run_sql(
        floor.casino.folder,
        "CREATE TABLE loose AS SELECT * FROM ledger_entries; DROP TABLE ledger_entries;"
        "UPDATE loose SET body = replace(CAST(body AS TEXT), '\"net\":1000', '\"net\":9000');"
        f"UPDATE loose SET body = NULL WHERE position = {floor.size() - 1};"
        "ALTER TABLE loose RENAME TO ledger_entries",
    )
    alone = verify_casino(floor.casino.folder)
    assert {"changed", "wrong-settlement", "damaged"} <= {fault.code for fault in alone.faults}
    use_two()
    assert verify_casino(floor.casino.folder) == alone
    assert Counter(settled_here)[5] == 1


def test_no_change_to_a_settlement_is_found_differently(bundle, monkeypatch):
    sound, faulty = list(bundle.lines), 0
    for index in (bundle.find("round-settled", round=number) for number in (1, 5)):
        for path, value in leaves_of(json.loads(sound[index])["data"], "data"):
            bundle.lines = list(sound)
            bundle.change(index, path, value + 1 if isinstance(value, int) else value[::-1])
            bundle.sign()
            alone = bundle.verify()
            with monkeypatch.context() as patch:
                patch.setattr(bundles, "vouched_for", vouched_here)
                assert bundle.verify() == alone, path
            faulty += not alone.sound
    assert faulty > 30


def raised_bet(bundle):
    return change_round(bundle, 1, {f"{SEAT}.bet": 2000, f"{SEAT}.net": 2000})


def another_banker(bundle):
    return change_round(bundle, 1, {f"{SETTLEMENT}.banker_seat": 7})


def invented_carry(bundle):
    pots = json.loads(bundle.lines[bundle.find("round-settled", round=5)])["data"]["settlement"]
    more = {
        f"{SETTLEMENT}.pots.{carry}.pot": pots["pots"][carry]["pot"] + 100
        for carry in ("carry_in", "carry_out")
    }
    return change_round(bundle, 5, more)


def other_rules(bundle):
    """The round is settled as though the bank might be held for longer."""
    index = bundle.find("round-settled", round=1)
    rules = json.loads(bundle.lines[index])["data"]["settlement"]["rules"]
    adopted = bundle.find("rules-adopted", digest=rules)
    bundle.lines.insert(adopted, bundle.lines[adopted])
    bundle.change(adopted, "data.rules.bank_rounds_running", 9)
    digest = digest_of(json.loads(bundle.lines[adopted])["data"]["rules"])
    bundle.change(adopted, "data.digest", digest)
    bundle.renumber()
    return change_round(bundle, 1, {f"{SETTLEMENT}.rules": digest})


def burned_card_dealt(bundle):
    index = bundle.find("round-settled", round=1)
    bundle.lines.insert(index, bundle.lines[index])
    bundle.change(index, "type", "card-burned")
    bundle.change(index, "data", {"table": 1, "card": "6s"})
    bundle.change(index, "approver", "boss")
    bundle.renumber()
    return index + 1


def six_aces_from_four_decks(bundle):
    change_round(bundle, 4, {f"{SEAT}.cards": THREE_ACES})
    return change_round(bundle, 5, {f"{SEAT}.cards": THREE_ACES})


@pytest.mark.parametrize(
    ("forge", "code"),
    [
        (raised_bet, "wrong-settlement"),
        (another_banker, "wrong-settlement"),
        (invented_carry, "wrong-settlement"),
        (other_rules, "wrong-settlement"),
        (burned_card_dealt, "duplicate-card"),
        (six_aces_from_four_decks, "duplicate-card"),
    ],
)
def test_a_round_that_is_right_by_itself_must_still_fit_its_table(bundle, monkeypatch, forge, code):
    index = forge(bundle)
    bundle.sign()
    alone = bundle.verify()
    assert (code, index) in blamed(alone)
    assert list(vouched_here(bundle.lines, bytes, 0))[index][1]
    monkeypatch.setattr(bundles, "vouched_for", vouched_here)
    assert bundle.verify() == alone


def test_what_a_dead_process_leaves_is_checked_by_the_first(bundle, use_two, monkeypatch):
    wrong, killed = change_round(bundle, 5, {f"{SEAT}.net": 1}), []
    check = replay.check_correction

    def killing(*arguments):
        for child in children():
            child.kill()
            killed.append(child)
        check(*arguments)

    monkeypatch.setattr(replay, "check_correction", killing)
    bundle.sign()
    use_two()
    assert blamed(bundle.verify()) == [("wrong-settlement", wrong)]
    assert len(killed) == 1


def test_answers_stay_with_their_entries_when_a_batch_is_cut_short(bundle, use_two, monkeypatch):
    use_two()
    monkeypatch.setattr(second_process, "BATCH_BYTES", 200_000)
    rules = bundle.lines[bundle.find("rules-adopted")]
    right = bundle.lines[bundle.find("round-settled")]
    bodies = [rules, *[right, right.replace(b'"win"', b'"lose"'), b"x"] * 1000]
    answers = list(vouched_for(bodies, bytes, len(bodies)))
    assert [body for body, _ in answers] == bodies
    assert {body for body, vouched in answers if vouched} == {right}


def test_the_rows_before_an_error_in_reading_still_come(use_two):
    def rows():
        yield from (b"a", b"b")
        raise OSError("unreadable")

    use_two()
    answers = vouched_for(rows(), bytes, 2)
    assert [next(answers), next(answers)] == [(b"a", False), (b"b", False)]
    with pytest.raises(OSError, match="unreadable"):
        next(answers)


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("batches", ["0", "2"], ids=["starting", "started"])
@pytest.mark.parametrize("ending", ["killed", "ctrl-c"])
def test_the_second_process_ends_quietly_with_the_first(batches, ending):
    command = [sys.executable, "-c", WAITS_WITH_A_SECOND_PROCESS, batches]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, start_new_session=True, **pipes) as first:
        assert first.stdout.readline() == b"1\n"
        if ending == "killed":
            first.kill()
        else:
            os.killpg(first.pid, signal.SIGINT)
        # The output closes only when every process that inherited it has gone.
        assert first.communicate(timeout=60) == (b"", b"")
