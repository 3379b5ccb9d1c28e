"""The tamper suite: each forgery of a bundle is caught, and its entry named."""

import copy
import json
import random
import shutil

import pytest

from dealer_assist.audit.verify.bundle import verify_bundle
from dealer_assist.audit.verify.findings import OpenRound
from dealer_assist.audit.verify.signatures import read_trust
from dealer_assist.canonical import digest_of
from dealer_assist.errors import RefusalError
from dealer_assist.ledger.notes import Signer
from tests.support.evidence import Bundle, blamed, play_an_evening, run
from tests.support.floor import BANK, SPLIT_POT, Floor

SEAT = "data.settlement.seats.0"


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    floor = Floor(folder / "casino")
    play_an_evening(floor)
    bundle = Bundle(floor.casino, folder / "bundle")
    floor.casino.close()
    shutil.rmtree(folder / "casino")
    return bundle


@pytest.fixture
def bundle(exported, tmp_path):
    bundle = copy.copy(exported)
    bundle.lines = list(exported.lines)
    bundle.folder = shutil.copytree(exported.folder, tmp_path / "bundle")
    return bundle


def test_an_untouched_bundle_is_sound_with_the_casino_gone(bundle):
    findings = bundle.verify(bundle.folder / "checkpoint")
    assert findings.faults == []
    counts = findings.rounds_settled, findings.rounds_voided, findings.corrections
    assert (findings.entries, findings.checkpoints, counts) == (len(bundle.lines), 2, (4, 1, 1))
    assert findings.open_rounds == [OpenRound(6, 2, len(bundle.lines) - 1)]


@pytest.mark.parametrize(
    ("type_", "path", "value"),
    [
        ("round-settled", f"{SEAT}.cards", "6s 6h 6c / As Ac / Ad"),
        ("round-settled", f"{SEAT}.net", 2000),
        ("bets-locked", "data.bets.0.amount", 2000),
    ],
)
def test_a_changed_card_bet_or_payout_is_named(bundle, type_, path, value):
    index = bundle.find(type_, round=1)
    bundle.change(index, path, value)
    faults = blamed(bundle.verify())
    assert [entry for code, entry in faults if code == "changed"] == [index]
    assert ("wrong-root", None) in faults
    assert len(faults) <= 3


def test_a_change_is_caught_without_the_list_of_leaves_or_with_a_false_one(bundle):
    bundle.change(bundle.find("round-settled"), f"{SEAT}.cards", "6s 6h 6c / As Ac / Ad")
    (bundle.folder / "leaves.bin").write_bytes(bytes(32 * len(bundle.lines)))
    assert blamed(bundle.verify()) == [("wrong-root", None)]
    (bundle.folder / "leaves.bin").unlink()
    assert blamed(bundle.verify()) == [("wrong-root", None)]


def test_a_deleted_entry_is_named(bundle):
    index = bundle.find("chips-adjusted")
    del bundle.lines[index]
    assert blamed(bundle.verify()) == [("missing", index), ("cut", None)]


def test_entries_that_rest_on_a_deleted_one_share_a_fault(bundle):
    index = bundle.find("table-taken", table=2)
    del bundle.lines[index]
    faults = bundle.verify().faults
    assert [fault.code for fault in faults] == ["missing", *["not-your-table"] * 2, "cut"]
    assert faults[1].also_at == [index + 3, index + 5]


def test_an_inserted_entry_is_named(bundle):
    index = bundle.find("chips-adjusted")
    bundle.lines.insert(index, bundle.lines[index])
    bundle.change(index, "data.reason", "forged")
    assert blamed(bundle.verify()) == [
        ("out-of-place", index),
        ("changed", index),
        ("unsigned", None),
    ]


def test_swapped_entries_are_named(bundle):
    index = bundle.find("round-corrected")
    bundle.lines[index : index + 2] = reversed(bundle.lines[index : index + 2])
    assert blamed(bundle.verify()) == [
        ("missing", index),
        ("out-of-place", index),
        # The round's adjustment now comes first, so the correction pays what was already paid.
        ("wrong-correction", index),
        ("wrong-root", None),
    ]


def test_a_cut_tail_is_named(bundle):
    del bundle.lines[-3:]
    assert blamed(bundle.verify()) == [("cut", len(bundle.lines))]


def test_a_cut_tail_signed_again_is_caught_by_an_earlier_checkpoint(bundle, exported):
    del bundle.lines[-3:]
    bundle.sign()
    assert bundle.verify().sound
    assert blamed(bundle.verify(exported.folder / "checkpoint")) == [("cut", len(bundle.lines))]


def test_a_history_rewritten_and_signed_again_is_caught_by_an_earlier_checkpoint(
    bundle, exported, tmp_path
):
    index, lines = bundle.find("round-settled"), bundle.lines
    bundle.lines = lines[: index - 2]
    bundle.sign()
    before = shutil.copy(bundle.folder / "checkpoint", tmp_path / "before")
    bundle.lines = lines
    bundle.change(index, f"{SEAT}.cards", "6s 6h 6c / As Ac / Ad")
    bundle.sign()
    assert bundle.verify(before).sound
    (fault,) = bundle.verify(before, exported.folder / "checkpoint").faults
    assert fault.code == "rewritten"
    assert f"from entry {index - 2} to entry {len(lines) - 1}" in fault.message


@pytest.mark.parametrize("same_origin", [True, False])
def test_a_foreign_key_is_not_trusted_for_being_in_the_bundle(bundle, same_origin):
    forger = Signer(bundle.signer.key.name if same_origin else "dealer-assist/other")
    index = bundle.find("origin-started")
    bundle.change(index, "data", {"origin": forger.key.name, "key": str(forger.key)})
    bundle.sign(forger)
    assert blamed(bundle.verify()) == [("foreign-key", index), ("bad-signature", None)]


@pytest.mark.parametrize(
    ("type_", "round_", "path", "value", "code"),
    [
        ("round-settled", 1, f"{SEAT}.net", 2000, "wrong-settlement"),
        ("round-settled", 1, f"{SEAT}.outcome", "lose", "wrong-settlement"),
        ("round-settled", 1, f"{SEAT}.bet", 2000, "wrong-settlement"),
        ("round-settled", 1, "data.settlement.bank", "Kh Js 8d / Qd 7h / 9c", "wrong-settlement"),
        ("round-settled", 1, "data.settlement.banker_seat", 7, "wrong-settlement"),
        ("round-settled", 1, f"{SEAT}.cards", BANK, "duplicate-card"),
        ("round-settled", 1, "actor", "dealer2", "not-your-table"),
        ("round-settled", 1, "approver", "boss", "bad-approver"),
        ("round-settled", 1, "time", "2026-03-06T18:00:00.000Z", "bad-time"),
        ("round-settled", 1, "time", "2026-03-06 19:00", "bad-time"),
        ("round-settled", 5, "data.settlement.pots.carry_in.pot", 0, "wrong-settlement"),
        ("round-settled", 5, "data.settlement.pots.carry_out.pot", 1, "wrong-settlement"),
        ("round-voided", 3, "approver", ..., "approval-needed"),
        ("round-voided", 3, "approver", "cage", "bad-approver"),
        ("round-corrected", 2, "data.moved.0.amount", 5000, "wrong-correction"),
        ("round-corrected", 2, "data.now.seats.0.net", 5000, "wrong-correction"),
        ("round-corrected", 2, "data.was.seats.0.net", 0, "wrong-correction"),
        ("round-corrected", 2, "data.corrects", 0, "wrong-correction"),
        ("chips-adjusted", 2, "data.round", 3, "not-found"),
        ("shift-signed-off", None, "data.expected_win", 0, "conflict"),
        ("shift-opened", None, "data.gaming_day", "2026-03-01", "bad-time"),
    ],
)
def test_a_wrong_entry_signed_with_the_real_key_is_one_fault(
    bundle, type_, round_, path, value, code
):
    index = bundle.find(type_, **{"round": round_} if round_ else {})
    bundle.change(index, path, value)
    bundle.sign()
    assert blamed(bundle.verify()) == [(code, index)]


def test_a_wrong_payout_is_told_in_money(bundle):
    bundle.change(bundle.find("round-settled"), f"{SEAT}.net", 2000)
    assert bundle.verify().faults[0].message == (
        "round-settled should have been refused: "
        "round 1: seat 1 is recorded as win +£20.00, and the cards give win +£10.00"
    )


def test_a_card_that_the_shoe_has_run_out_of_is_caught_across_rounds(bundle):
    cards = "Ah Ah Ah / 3h 3d 5s / 2c 7d"
    for round_ in (4, 5):
        bundle.change(index := bundle.find("round-settled", round=round_), f"{SEAT}.cards", cards)
    bundle.sign()
    assert blamed(bundle.verify()) == [("duplicate-card", index)]


def test_a_payout_raised_together_with_its_bet_is_caught(bundle):
    index = bundle.find("round-settled", round=1)
    bundle.change(index, f"{SEAT}.bet", 2000)
    bundle.change(index, f"{SEAT}.net", 2000)
    bundle.sign()
    assert blamed(bundle.verify()) == [("wrong-settlement", index)]


def test_an_invented_carry_is_caught_though_the_round_adds_up(bundle):
    index = bundle.find("round-settled", round=5)
    pots = json.loads(bundle.lines[index])["data"]["settlement"]["pots"]
    for carry in ("carry_in", "carry_out"):
        bundle.change(index, f"data.settlement.pots.{carry}.pot", pots[carry]["pot"] + 100)
    bundle.sign()
    assert ("wrong-settlement", index) in blamed(bundle.verify())


def test_a_round_settled_by_other_rules_than_its_tables_is_caught(bundle):
    settled = json.loads(bundle.lines[bundle.find("round-settled", round=1)])
    adopted = bundle.find("rules-adopted", digest=settled["data"]["settlement"]["rules"])
    bundle.lines.insert(adopted, bundle.lines[adopted])
    bundle.change(adopted, "data.rules.bank_rounds_running", 9)
    digest = digest_of(json.loads(bundle.lines[adopted])["data"]["rules"])
    bundle.change(adopted, "data.digest", digest)
    bundle.renumber()
    bundle.change(index := bundle.find("round-settled", round=1), "data.settlement.rules", digest)
    bundle.sign()
    assert ("wrong-settlement", index) in blamed(bundle.verify())


def test_a_burned_card_that_is_then_dealt_is_caught(bundle):
    burn = bundle.find("round-settled", round=1)
    bundle.lines.insert(burn, bundle.lines[burn])
    bundle.change(burn, "type", "card-burned")
    bundle.change(burn, "data", {"table": 1, "card": "6s"})
    bundle.change(burn, "approver", "boss")
    bundle.renumber()
    bundle.sign()
    assert ("duplicate-card", burn + 1) in blamed(bundle.verify())


def test_a_round_that_never_ended_is_caught(bundle):
    index = bundle.find("round-settled", round=5)
    del bundle.lines[index]
    bundle.renumber()
    bundle.sign()
    assert blamed(bundle.verify()) == [("round-open", index)]


def test_a_broken_house_way_is_one_fault_and_all_its_rounds_another(bundle):
    index = bundle.find("rules-adopted")
    old = json.loads(bundle.lines[index])["data"]["digest"]
    bundle.change(index, "data.rules.house_way.0", {})
    new = digest_of(json.loads(bundle.lines[index])["data"]["rules"])
    bundle.lines = [line.replace(old.encode(), new.encode()) for line in bundle.lines]
    bundle.sign()
    first, *rest = blamed(bundle.verify())
    assert first == ("bad-rules", index)
    assert rest == [("absurd", bundle.find("round-settled"))]


def test_bytes_that_are_not_canonical_are_a_fault_though_signed(bundle):
    bundle.lines[5] = bundle.lines[5].replace(b'"format":1', b'"format": 1')
    bundle.sign()
    assert blamed(bundle.verify()) == [("not-canonical", 5)]


@pytest.mark.parametrize("line", [b"", b"\xff", b"[" * 100_000, b'{"type":"x"}', b'{"a":' * 9999])
def test_a_signed_line_that_is_no_entry_is_named(bundle, line):
    bundle.lines[-1] = line
    bundle.sign()
    assert blamed(bundle.verify()) == [("unreadable", len(bundle.lines) - 1)]


def fields_of(value, path=""):
    if isinstance(value, dict | list) and not path.endswith("house_way"):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from fields_of(value[key], f"{path}.{key}")
    yield path[1:], value


@pytest.mark.slow
def test_absurd_values_signed_with_the_real_key_never_raise(bundle):
    absurd = {int: [-1, 0, 9, 2**53 - 1], str: ["", "\x1b[2J", "Jk / /", "../x"], list: [[]]}
    chance, sound = random.Random(6), list(bundle.lines)
    changes = [
        (index, path, wrong)
        for index, line in enumerate(sound)
        for path, value in fields_of(json.loads(line))
        for wrong in absurd.get(type(value), ())
    ]
    founding = [change for change in changes if change[0] == 0]
    for change in founding + chance.sample(changes, 250):
        bundle.lines = list(sound)
        bundle.change(*change)
        bundle.sign()
        findings = bundle.verify()
        assert findings.entries == len(sound)
        assert "\x1b" not in "".join([findings.casino, *(each.message for each in findings.faults)])


@pytest.mark.slow
def test_a_thousand_changed_bytes_are_a_thousand_failures(floor, tmp_path):
    floor.open_table("bragge-8")
    floor.play(SPLIT_POT)
    bundle = Bundle(floor.casino, tmp_path / "small")
    trust, chance = read_trust(bundle.keys, ()), random.Random(1000)
    assert verify_bundle(bundle.folder, trust).sound
    failures = 0
    for name in ["entries.jsonl"] * 800 + ["checkpoint"] * 200:
        file = bundle.folder / name
        sound = file.read_bytes()
        signed = sound.index(b"\n\n") + 1 if name == "checkpoint" else len(sound)
        changed, at = bytearray(sound), chance.randrange(signed)
        changed[at] ^= chance.randrange(1, 256)
        file.write_bytes(changed)
        failures += not verify_bundle(bundle.folder, trust).sound
        file.write_bytes(sound)
    assert failures == 1000


@pytest.mark.parametrize("name", ["entries.jsonl", "checkpoint"])
@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_line_ends_changed_in_transit_are_called_that(bundle, name, line_end):
    file = bundle.folder / name
    file.write_bytes(file.read_bytes().replace(b"\n", line_end))
    result = run("verify", bundle.folder, "--key", *bundle.keys)
    assert result.exit_code == 2
    assert f"line ends of {file} were changed in transit" in result.stderr


def test_an_endless_line_is_refused(bundle):
    bundle.lines[3] = b"x" * 2_000_000
    with pytest.raises(RefusalError, match="a line of over 1,048,576 bytes"):
        bundle.verify()


def test_the_command_exits_0_1_or_2(bundle, tmp_path):
    verify = ("verify", bundle.folder, "--key", *bundle.keys)
    sound = run(*verify)
    assert (sound.exit_code, sound.stdout.splitlines()[-1]) == (0, "SOUND: no fault was found.")
    assert "Still open   round 6 at table 2" in sound.stdout
    assert "100%" in sound.stderr

    forged = (bundle.folder / "checkpoint").read_text("utf-8").replace("\n", "\n1", 1)
    (tmp_path / "forged").write_text(forged, "utf-8")
    for unusable, cause in [
        (verify[:2], "--key"),
        ((*verify[:3], "nonsense"), "not a verifier key"),
        (("verify", tmp_path, *verify[2:]), "not a bundle"),
        ((*verify, "--since", bundle.folder / "FORMAT.md"), "not a checkpoint"),
        ((*verify, "--since", tmp_path / "forged"), "proves nothing"),
    ]:
        result = run(*unusable)
        assert result.exit_code == 2
        assert cause in result.stderr

    bundle.change(index := bundle.find("round-settled"), f"{SEAT}.net", 1)
    bundle.sign()
    bundle.save()
    assert f"FAULT at entry {index}: round-settled" in run(*verify).stdout
    result = run(*verify, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["sound"], report["faults"][0]["entry"]) == (1, False, index)


@pytest.mark.parametrize(
    "time",
    [
        *("2026-02-30T19:00:00.000Z", "2026-03-06T24:00:00.000Z", "2026-03-06T23:59:60.000Z"),
        *("2026-03-06T23:00:00.000+00:00", "2026-03-06T23:00:00.000000Z", "2026-03-06T23:00:00Z"),
        *("2026-03-06T23:00:00.000Z\n", "２026-03-06T23:00:00.000Z"),
    ],
)
def test_only_a_real_time_at_the_fixed_width_is_a_time(bundle, time):
    bundle.change(len(bundle.lines) - 1, "time", time)
    bundle.sign()
    assert [fault.message for fault in bundle.verify().faults] == [f"{time!r} is not a time"]


@pytest.mark.parametrize(
    ("bank", "is_sound"),
    [
        ("9c Qd Kh / 8d Js / 7h", False),
        ("{0[2]} {0[0]} {0[1]} / {1[1]} {1[0]} / {2[0]}", True),
        ("{0[0]} {0[1]} {1[1]} / {1[0]} {0[2]} / {2[0]}", False),
    ],
)
def test_the_houses_hands_may_lie_in_any_order_but_must_be_the_house_ways(bundle, bank, is_sound):
    index = bundle.find("round-settled", round=1)
    recorded = json.loads(bundle.lines[index])["data"]["settlement"]["bank"]
    hands = [hand.split() for hand in recorded.split("/")]
    bundle.change(index, "data.settlement.bank", bank.format(*hands))
    bundle.sign()
    assert blamed(bundle.verify()) == ([] if is_sound else [("wrong-settlement", index)])


def test_a_forged_second_hiring_does_not_replace_the_first(bundle):
    hired = bundle.find("staff-added", role="dealer")
    # A correction names an earlier entry by its index, which the insertion would shift.
    del bundle.lines[bundle.find("round-corrected") :]
    bundle.lines.insert(hired + 1, bundle.lines[hired])
    bundle.change(hired + 1, "data.role", "regulator")
    bundle.renumber()
    bundle.sign()
    assert [fault.entry for fault in bundle.verify().faults] == [hired + 1]
