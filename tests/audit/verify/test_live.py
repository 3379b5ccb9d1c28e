"""Tampering with a casino's own database is found, and `rebuild` repairs what it can."""

import pytest

from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.floor.casino import DATABASE_FILE
from dealer_assist.floor.read_tables import READ_TABLES
from dealer_assist.floor.staff.commands import SetPassword, set_password
from dealer_assist.ledger import store
from dealer_assist.ledger.merkle import Tree
from tests.support.evidence import blamed, play_an_evening, run, run_sql
from tests.support.floor import BANK, PASSWORD, SPLIT_POT, WINNER
from tests.support.verify import assert_verifies

CHANGE_A_CARD = (
    "UPDATE ledger_entries SET body = CAST(replace(body, '6s 6h 6d', '6s 6h 6c') AS BLOB) "
    "WHERE position = {}"
)


@pytest.fixture
def folder(floor):
    return floor.casino.folder


@pytest.fixture
def settled(floor):
    """The index of a settlement with a later round after it, all signed."""
    floor.open_table()
    index = floor.play({0: BANK, 1: WINNER}).index
    floor.play({0: BANK, 1: WINNER})
    floor.casino.signer.sign_latest()
    return index


def test_an_honest_evening_verifies(floor):
    play_an_evening(floor)
    floor.clock.advance(minutes=-5)
    floor.do(set_password, SetPassword("dealer", PASSWORD))
    findings = assert_verifies(floor.casino)
    assert (findings.entries, findings.rounds_settled) == (floor.size(), 4)
    assert run("verify").exit_code == 0


def test_rounds_dealt_and_signed_during_a_verification_do_not_disturb_it(floor, folder, settled):
    def deal(done, _total):
        if done == 3:
            floor.play({0: BANK, 1: WINNER})
            floor.casino.signer.sign_latest()

    size = floor.size()
    findings = verify_casino(folder, progress=deal)
    assert (findings.faults, findings.entries, floor.size()) == ([], size, size + 2)


def test_a_changed_entry_is_one_fault_and_is_not_rebuilt_from(folder, settled):
    run_sql(folder, CHANGE_A_CARD.format(settled), unguarded=True)
    assert blamed(verify_casino(folder)) == [("changed", settled)]
    result = run("rebuild")
    assert result.exit_code == 2
    assert f"entry {settled}" in result.stderr


def test_a_changed_entry_hashed_again_is_caught_by_the_checkpoints(floor, folder, settled):
    run_sql(folder, CHANGE_A_CARD.format(settled), unguarded=True)
    tree = Tree()
    with floor.casino.reading() as repo:
        updates = [
            f"UPDATE ledger_entries SET subtrees = x'{tree.append(row.body).hex()}' "
            f"WHERE position = {row.position}"
            for row in store.scan(repo.connection)
        ]
    run_sql(folder, ";".join(updates), unguarded=True)
    assert blamed(verify_casino(folder)) == [("rewritten", None)]
    floor.casino.signer.refresh_halt()
    assert "dealing is stopped" in floor.casino.signer.halt


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("DELETE FROM ledger_entries", "missing"),
        ("UPDATE ledger_entries SET request_id = 'another'", "bad-request"),
        ("UPDATE ledger_entries SET subtrees = 7", "changed"),
        ("UPDATE ledger_entries SET subtrees = CAST(subtrees || 'x' AS BLOB)", "bad-tree"),
        ("UPDATE ledger_entries SET body = 7", "changed"),
    ],
)
def test_a_damaged_row_is_named(folder, settled, change, code):
    run_sql(folder, f"{change} WHERE position = {settled}", unguarded=True)
    assert blamed(verify_casino(folder))[0] == (code, settled)


def test_every_read_table_is_compared_and_rebuilt(floor, folder):
    play_an_evening(floor)
    edits = {
        "counters": "UPDATE counters SET controls = 1",
        "staff": "UPDATE staff SET role = 'pit-boss' WHERE username = 'dealer'",
        "open_sign_ins": "INSERT INTO open_sign_ins VALUES ('made up', 'boss', 1)",
        "rule_versions": "DELETE FROM rule_versions WHERE game = 'bragge-8'",
        "gaming_tables": "UPDATE gaming_tables SET state = CAST(replace(state, 400, 0) AS BLOB) "
        "WHERE id = 2",
        "shifts": "UPDATE shifts SET gaming_day = '2026-01-01' WHERE number = 1",
        "shift_roles": "DELETE FROM shift_roles WHERE shift = 1 AND username = 'boss'",
        "slips": "INSERT INTO slips VALUES (1, 1)",
        "rounds": "UPDATE rounds SET dealer = 'dealer2' WHERE number = 1",
        "hands": "UPDATE hands SET net = 5 WHERE round = 1 AND seat = 1",
        "journal": "DELETE FROM journal WHERE type = 'round-voided'",
    }
    assert {*edits, "edge_tallies"} == {table.name for table in READ_TABLES}
    run_sql(folder, ";".join(edits.values()))
    faults = verify_casino(folder).faults
    assert sorted(fault.message.split()[2].strip(",") for fault in faults) == sorted(edits)
    assert run("rebuild").exit_code == 0
    floor.settle(SPLIT_POT, table=2)
    assert_verifies(floor.casino)


def test_an_edited_hand_names_its_entry(folder, settled):
    run_sql(folder, "UPDATE hands SET net = 5 WHERE round = 1")
    result = run("verify")
    assert result.exit_code == 1
    assert (
        f"FAULT at entry {settled}: read table hands, round 1, seat 1: "
        "net is '5', and the entries give '1000'"
    ) in result.stdout


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("DROP TRIGGER ledger_no_delete", "ledger_no_delete has been dropped"),
        (
            "DROP TRIGGER ledger_no_update;"
            "CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger_entries BEGIN SELECT 1; END",
            "ledger_no_update has been altered",
        ),
        ("CREATE TRIGGER skim AFTER INSERT ON hands BEGIN SELECT 1; END", "skim has been added"),
        ("CREATE VIEW spare AS SELECT 1", "view spare has been added"),
        ("DROP INDEX ix_sign_ins_username", "index ix_sign_ins_username has been dropped"),
        ("DROP TABLE journal", "journal cannot be read"),
        ("UPDATE hands SET seat = 'x' WHERE round = 1", "hands cannot be read"),
    ],
)
def test_a_changed_schema_is_found_and_rebuilt(floor, folder, settled, script, message):
    run_sql(folder, script)
    assert any(message in fault.message for fault in verify_casino(folder).faults)
    assert run("rebuild").exit_code == 0
    assert_verifies(floor.casino)


@pytest.mark.parametrize("start", [0, 0.1, 0.3, 0.5, 0.9])
def test_a_damaged_file_gets_a_finding_or_a_message(floor, folder, settled, start):
    floor.casino.close()
    data = bytearray((folder / DATABASE_FILE).read_bytes())
    at = int(len(data) * start) // 4096 * 4096
    data[at : at + 8192] = b"\xa5" * 8192
    (folder / DATABASE_FILE).write_bytes(data)
    result = run("verify")
    assert result.exit_code in (1, 2)
    assert "FAULT" in result.stdout or DATABASE_FILE in result.stderr


def test_a_table_of_entries_made_again_without_its_rules_is_a_finding(folder, settled):
    run_sql(
        folder,
        "CREATE TABLE loose AS SELECT * FROM ledger_entries; DROP TABLE ledger_entries;"
        "UPDATE loose SET body = NULL WHERE position = 4;"
        "ALTER TABLE loose RENAME TO ledger_entries",
    )
    codes = [fault.code for fault in verify_casino(folder).faults]
    assert codes == ["schema", "guard", "guard", "guard", "damaged"]


def test_a_forged_file_among_the_checkpoints_is_a_fault(folder, settled):
    first, *_, last = sorted(folder.glob("checkpoints/*/*/*"))
    first.write_text("nothing")
    last.write_bytes(last.read_bytes().replace(b"\n", b"\n1", 1))
    assert blamed(verify_casino(folder)) == [("bad-signature", None)] * 2


def test_read_tables_that_claim_another_version_hide_nothing(floor, folder, settled):
    run_sql(folder, "UPDATE hands SET net = 5; UPDATE counters SET read_version = 'other'")
    assert ("read-table", settled) in blamed(verify_casino(folder))
    # With no server running, nobody can read them before they are made again.
    floor.casino.close()
    assert any("made again" in note for note in verify_casino(folder).notes)
    again = verify_casino(folder)
    assert again.sound
    assert not any("made again" in note for note in again.notes)
