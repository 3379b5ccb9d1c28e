"""A bundle that was changed after it was signed is caught, and its entry named."""

import json
import random
import shutil

import pytest

from dealer_assist.audit.verify.bundle import verify_bundle
from dealer_assist.audit.verify.findings import OpenRound
from dealer_assist.audit.verify.signatures import read_trust
from dealer_assist.errors import RefusalError
from dealer_assist.ledger.notes import Signer
from tests.support.evidence import Bundle, blamed, run
from tests.support.floor import SPLIT_POT

SEAT = "data.settlement.seats.0"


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
