"""A ledger with a little of everything, and the means to tamper with it."""

import json
import sqlite3
from contextlib import closing

import rfc8785
from click.testing import CliRunner

from dealer_assist.audit.verify.bundle import verify_bundle
from dealer_assist.audit.verify.signatures import read_trust
from dealer_assist.cli import main
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import DATABASE_FILE, open_casino
from dealer_assist.floor.corrections.commands import CorrectRound, correct_round
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.signer import origins
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.ledger.checkpoints import sign_checkpoint
from dealer_assist.ledger.merkle import Tree
from dealer_assist.ledger.store import GUARDS
from dealer_assist.reporting.bundle import export_bundle
from tests.support.floor import BANK, LOSER, SPLIT_POT, WINNER, card_entry, count_of


def play_an_evening(floor):
    """Rounds 1 to 3 are Brag (2 corrected, 3 void), 4 and 5 Bragge; 6 is left open."""
    floor.open_table()
    floor.play({0: BANK, 1: WINNER, 2: LOSER})
    floor.play({0: BANK, 3: LOSER})
    entry = card_entry({0: BANK, 3: WINNER})
    floor.do(correct_round, CorrectRound(1, 2, entry, "misread"), approver="boss")
    adjustment = ev.ChipsAdjusted(1, 2, "short pay", (ev.SeatAmount(3, 100),))
    floor.do(record_event, adjustment, approver="boss")
    floor.lock({1: 500})
    floor.void()
    floor.close_shift()
    floor.do(shifts.count_drop, shifts.CountDrop(1, count_of(0)), "cage")
    floor.do(shifts.sign_off_shift, shifts.SignOffShift(1, 0), "boss")
    floor.open_table("bragge-8", "dealer2")
    floor.play(SPLIT_POT, table=2)
    floor.play(SPLIT_POT, table=2)
    floor.lock([1, 2], table=2)


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def keys_of(casino):
    with casino.reading() as repo:
        return [origin.data.key for origin in origins(repo.connection)]


def blamed(findings):
    return [(fault.code, fault.entry) for fault in findings.faults]


def set_outside(floor, folder):
    folder.mkdir()
    (floor.casino.folder / "casino.toml").write_text(f"outside_folder = '{folder}'")
    reopen(floor)


def reopen(floor):
    floor.casino.close()
    floor.casino = open_casino(floor.casino.folder, floor.clock)


def run_sql(folder, script, *, unguarded=False):
    """With `unguarded`, the triggers are taken off for the script and then put back."""
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as database:
        if unguarded:
            guards = database.execute("SELECT sql FROM sqlite_master WHERE type = 'trigger'")
            drops = [f"DROP TRIGGER {name}" for name in GUARDS]
            script = ";".join([*drops, script, *(sql for (sql,) in guards)])
        database.executescript(script)


class Bundle:
    """An export, in the hands of someone who has the casino's key as well."""

    def __init__(self, casino, folder):
        export_bundle(casino, folder)
        self.folder, self.keys = folder, keys_of(casino)
        self.lines = (folder / "entries.jsonl").read_bytes().splitlines()
        with casino.reading() as repo:
            self.signer = casino.signer.key_for(repo.connection)

    def find(self, type_, **data):
        return next(
            entry["index"]
            for entry in map(json.loads, self.lines)
            if entry["type"] == type_ and data.items() <= entry["data"].items()
        )

    def change(self, index, path, value):
        """Set the field at a dotted path, or remove it if the value is `...`."""
        entry = holder = json.loads(self.lines[index])
        *parents, last = [int(step) if step.isdigit() else step for step in path.split(".")]
        for step in parents:
            holder = holder[step]
        if value is ...:
            del holder[last]
        else:
            holder[last] = value
        self.lines[index] = rfc8785.dumps(entry)

    def renumber(self):
        for index in range(len(self.lines)):
            self.change(index, "index", index)

    def sign(self, signer=None):
        tree = Tree()
        for line in self.lines:
            tree.append(line)
        checkpoint = sign_checkpoint(signer or self.signer, tree)
        (self.folder / "checkpoint").write_bytes(str(checkpoint).encode())

    def save(self):
        (self.folder / "entries.jsonl").write_bytes(b"".join(line + b"\n" for line in self.lines))

    def verify(self, *since):
        self.save()
        return verify_bundle(self.folder, read_trust(self.keys, since))
