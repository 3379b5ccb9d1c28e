import csv
import re
from importlib.resources import files

import msgspec

from dealer_assist.floor.entries import EVENT_TYPES, Entry
from dealer_assist.floor.rounds.receipts import Receipt
from dealer_assist.ledger import store
from dealer_assist.reporting.bundle import export_bundle
from tests.support.evidence import keys_of, play_an_evening, run, run_sql
from tests.support.floor import BANK, WINNER
from tests.support.records import records_in

FORMAT = (files("dealer_assist.reporting") / "FORMAT.md").read_text("utf-8")


def test_a_bundle_holds_the_exact_entries_the_rounds_and_no_secret(floor, tmp_path):
    play_an_evening(floor)
    folder = tmp_path / "bundle"
    assert run("export", folder).exit_code == 0
    held = {file.name: file.read_bytes() for file in folder.iterdir()}
    listed = set(re.findall(r"^\| `(\S+)` \|", FORMAT.split("## Tree")[0], re.M))
    assert held.keys() == listed - {"pictures/"}
    with floor.casino.reading() as repo:
        bodies = [stored.body + b"\n" for stored in store.scan(repo.connection)]
    assert held["entries.jsonl"] == b"".join(bodies)
    rows = list(csv.DictReader(held["rounds.csv"].decode("utf-8-sig").splitlines()))
    assert [(row["Round"], row["Net"]) for row in rows[:4]] == [
        ("1", "10.00"),
        ("1", "-10.00"),
        ("2", "10.00"),
        ("3", ""),
    ]
    assert re.search(rb"rounds.csv.*unsigned convenience", held["FORMAT.md"])
    secret = next(floor.casino.folder.glob("signing-*.key")).read_bytes()
    assert not any(secret in data or b"argon2" in data for data in held.values())
    assert "is not empty" in run("export", folder).stderr


def test_tables_keep_dealing_during_an_export(floor, tmp_path):
    floor.open_table()
    size = floor.size()
    export_bundle(
        floor.casino,
        tmp_path / "bundle",
        lambda done, _: done < 3 and floor.play({0: BANK, 1: WINNER}),
    )
    assert floor.size() == size + 4
    result = run("verify", tmp_path / "bundle", "--key", *keys_of(floor.casino))
    assert result.exit_code == 0
    assert f"Entries      {size}\n" in result.stdout


def test_a_damaged_entry_can_still_be_taken_away_and_named(floor, tmp_path):
    floor.open_table()
    index = floor.play({0: BANK, 1: WINNER}).index
    damage = f"UPDATE ledger_entries SET body = x'00' WHERE position = {index}"
    run_sql(floor.casino.folder, damage, unguarded=True)
    assert run("export", tmp_path / "bundle").exit_code == 0
    result = run("verify", tmp_path / "bundle", "--key", *keys_of(floor.casino))
    assert f"FAULT at entry {index}: this is not an entry" in result.stdout


def shared_fields(type_):
    """The sentence, if any, in which a type's section names the fields of all its types."""
    section = FORMAT.partition(f"\n| `{type_}` |")[0].rpartition("\n### ")[2]
    return "".join(re.findall(r"^All these have [^.]*", section, re.M))


def test_the_format_text_names_every_type_field_default_and_value():
    rows = [line for line in FORMAT.splitlines() if line.startswith("|")]
    roots = [Receipt, *(Entry[event] for event in EVENT_TYPES.values())]
    for record in (found for root in roots for found in records_in(root)):
        name = getattr(record.cls, "TYPE", None)
        words = [f"| `{name}` |"] if name else []
        for field in record.fields:
            default = msgspec.json.encode(field.default).decode() if not field.required else ""
            in_heading = name and f"`{field.name}`" in shared_fields(name)
            if record.tag or in_heading:
                assert f"`{field.name}`" in FORMAT
            else:
                words.append(f"`{field.name}` = {default}" if default else f"`{field.name}`")
            for value in getattr(field.type, "values", ()):
                assert field.name in ("format", "top_prial") or f"`{value}`" in FORMAT
        assert any(all(word in row for word in words) for row in rows), words
