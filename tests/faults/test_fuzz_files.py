"""Cards, `settle` lines, bundles and receipts: spoiled input gets a refusal, never a traceback."""

import json
from pathlib import Path
from random import Random

import pytest

from dealer_assist.errors import RefusalError
from dealer_assist.floor.rounds.receipts import make_receipt
from dealer_assist.rules.cards import CARD_TEXT, parse_setting, setting_text
from tests.support.evidence import Bundle, keys_of, play_an_evening, run
from tests.support.junk import TEXTS, spoiled, spoiled_bytes, spoiled_json, spoiled_text

EXAMPLES = Path(__file__).parents[1] / "data" / "examples.jsonl"
SETTLE_CODES = {
    *("bad-line", "unknown-game", "bad-seats", "bad-amount"),
    *("unknown-card", "wrong-card-count", "duplicate-card", "banker-foul"),
}

pytestmark = pytest.mark.parametrize("scale", [1, pytest.param(25, marks=pytest.mark.slow)])


def test_cards_are_read_or_refused(scale):
    random, read = Random(scale), 0
    pieces = [*CARD_TEXT, *"0123456789tjqkaCDHS♠♥♦♣ ,-/\t\ufe0fſK", "Joker", "10"]
    for _ in range(3000 * scale):
        text = "".join(random.choices(pieces, k=random.randint(0, 5)))
        try:
            setting = parse_setting(spoiled_text(random, text) if random.random() < 0.3 else text)
        except RefusalError as refusal:
            code, shown = refusal.code, refusal.message
        else:
            assert parse_setting(setting_text(setting)) == setting
            read += 1
            continue
        assert code == "unknown-card"
        assert shown.isprintable()
        assert len(shown) < 500
    assert read > 500 * scale


def test_settle_answers_every_line(scale):
    random = Random(scale)
    rounds = [json.loads(line) for line in EXAMPLES.read_text().splitlines() if line.strip()]
    lines = [spoiled_json(random, random.choice(rounds)) for _ in range(2000 * scale)]
    lines = [line.translate(None, b"\r\n") for line in lines]
    lines = [line for line in lines if line.decode(errors="replace").strip()]
    result = run("settle", input=b"\n".join(lines))
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, len(answers)) == (1, len(lines))
    assert {each["error"]["code"] for each in answers if "error" in each} == SETTLE_CODES
    assert any("seats" in each for each in answers)


def verify(path, keys, *options):
    return run("verify", path, "--key", *keys, *options)


@pytest.fixture
def bundle(floor, tmp_path):
    play_an_evening(floor)
    bundle = Bundle(floor.casino, tmp_path / "bundle")
    assert verify(bundle.folder, bundle.keys).exit_code == 0
    return bundle


def test_a_damaged_bundle_is_never_sound(bundle, scale):
    random = Random(scale)
    entries, checkpoint, leaves = (
        bundle.folder / name for name in ("entries.jsonl", "checkpoint", "leaves.bin")
    )
    originals = {file: file.read_bytes() for file in (entries, checkpoint, leaves)}
    for _ in range(30 * scale):
        files = dict(originals)
        for file in random.choice([[entries], [checkpoint], [entries, leaves]]):
            files[file] = spoiled_bytes(random, files[file])
        for file, data in files.items():
            file.write_bytes(data)
        result = verify(bundle.folder, bundle.keys, *random.choice([[], ["--json"]]))
        # A checkpoint may carry signatures that nobody asked for, so only its text is compared.
        is_whole = files[entries].rstrip(b"\n") == originals[entries].rstrip(b"\n") and (
            files[checkpoint].partition(b"\n\n")[0] == originals[checkpoint].partition(b"\n\n")[0]
        )
        assert result.exit_code in ((0, 1, 2) if is_whole else (1, 2)), result.output


def test_nonsense_signed_with_the_casinos_own_key_gets_a_verdict(bundle, scale):
    random, originals, unsound = Random(scale), bundle.lines, 0
    for _ in range(50 * scale):
        bundle.lines, index = originals[:], random.randrange(len(originals))
        entry = json.loads(originals[index])
        if random.random() < 0.8:
            # Written canonically, so that it is the content which the verifier has to judge.
            entry["data"] = spoiled(random, entry["data"])
            line = json.dumps(entry, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
            bundle.lines[index] = line.encode(errors="backslashreplace")
        else:
            bundle.lines[index] = spoiled_json(random, entry)
        bundle.sign()
        bundle.save()
        status = verify(bundle.folder, bundle.keys, *random.choice([[], ["--json"]])).exit_code
        assert status in (0, 1, 2)
        unsound += status == 1
    assert unsound > 35 * scale


def what_it_says(receipt):
    return receipt["round"], [(each["index"], each["entry"]) for each in receipt["entries"]]


def test_a_spoiled_receipt_is_sound_only_if_its_entries_are_untouched(floor, tmp_path, scale):
    play_an_evening(floor)
    random, keys, file = Random(scale), keys_of(floor.casino), tmp_path / "receipt.json"
    receipts = [json.loads(make_receipt(floor.casino, number)) for number in range(1, 7)]
    statuses = set()
    for _ in range(150 * scale):
        receipt = random.choice(receipts)
        file.write_bytes(spoiled_json(random, receipt))
        status = verify(file, keys, *random.choice([[], ["--json"]])).exit_code
        statuses.add(status)
        if status == 0:
            assert what_it_says(json.loads(file.read_bytes())) == what_it_says(receipt)
    assert statuses - {0} == {1, 2}


def test_a_spoiled_key_or_earlier_checkpoint_gets_a_verdict(bundle, tmp_path, scale):
    random, since = Random(scale), tmp_path / "earlier"
    for _ in range(10 * scale):
        key = random.choice([random.choice(TEXTS), spoiled_text(random, bundle.keys[0])])
        # No shell can pass a NUL in an argument.
        status = verify(bundle.folder, [key.replace("\0", "?")]).exit_code
        assert status in ((0, 1, 2) if bundle.keys[0] in "".join(key.split()) else (1, 2)), key
        since.write_bytes(spoiled_bytes(random, (bundle.folder / "checkpoint").read_bytes()))
        assert verify(bundle.folder, bundle.keys, "--since", since).exit_code in (0, 1, 2)
