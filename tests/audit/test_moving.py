"""A casino on its way to PostgreSQL and back: by export and import, or by backup and restore."""

import pytest

from dealer_assist.floor.casino import URL_FILE, open_casino
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.commands import VoidRound, void_round
from dealer_assist.floor.rounds.drafts import load_draft
from dealer_assist.floor.staff.passwords import authenticate
from tests.support.evidence import keys_of, play_an_evening, run, run_sql
from tests.support.floor import BANK, PASSWORD, SPLIT_POT, WINNER, card_entry, refused
from tests.support.postgres import run_as, typed
from tests.support.verify import assert_verifies

ADMIN = ["--admin", "admin", "--password", PASSWORD, "--reason", "moved"]


def go_on_in(floor, folder):
    floor.casino.close()
    floor.casino = open_casino(folder, floor.clock)


def test_a_casino_moves_to_postgres_and_back_with_its_root_passwords_and_open_round(
    floor, postgres, tmp_path
):
    play_an_evening(floor)
    void = (Request("dealer2", approver="boss"), VoidRound(2, 6, "misdeal"))
    voided = void_round(floor.casino, *void)
    for step, target in enumerate((["--database", typed(postgres.server)], [])):
        source, bundle, new = floor.casino, tmp_path / f"bundle{step}", tmp_path / f"new{step}"
        number, cards = floor.lock([1, 2], table=2), card_entry({1: SPLIT_POT[1]})
        floor.draft(1, cards, table=2)
        before, key = assert_verifies(source), ["--key", "\n".join(keys_of(source))]

        assert before.root in run("export", bundle, "--move", "--data", source.folder).stdout
        assert run("verify", bundle, *key).exit_code == 0
        assert not [*source.folder.glob("signing-*"), *bundle.rglob("signing-*")]
        with refused("halted", "sealed"):
            floor.settle(SPLIT_POT, table=2)
        assert "sealed" in run("replace-key", *ADMIN, "--data", source.folder).stderr
        assert assert_verifies(source).root == before.root

        assert before.root in run("import", bundle, "--data", new, *key, *target).stdout
        go_on_in(floor, new)
        assert floor.casino.database.is_postgres == bool(target)
        assert assert_verifies(floor.casino).root == before.root
        assert "replace-key" in floor.casino.signer.halt
        assert run("replace-key", *ADMIN, "--data", new).exit_code == 0
        assert authenticate(floor.casino, "dealer", PASSWORD).username == "dealer"
        assert void_round(floor.casino, *void) == voided
        with floor.casino.reading() as repo:
            assert load_draft(repo, number).entry == cards
        floor.void(table=2)
    assert assert_verifies(floor.casino).rounds_voided == 4


def test_only_a_sealed_and_unchanged_export_is_imported(floor, postgres, tmp_path):
    def imported(bundle):
        return run("import", bundle, "--data", tmp_path / "new", "--database", url)

    url, audit, moved = typed(postgres.server), tmp_path / "audit", tmp_path / "moved"
    run("export", audit)
    assert "may still deal" in imported(audit).stderr
    run("backup", audit / "handover")
    assert "was not sealed" in imported(audit).stderr
    run("export", moved, "--move")
    run_sql(moved / "handover", "UPDATE staff SET role = 'admin'")
    assert imported(moved).exit_code == 1
    assert run_as(postgres.server, "SELECT count(*) FROM ledger_entries") == [(0,)]
    assert not (tmp_path / "new" / URL_FILE).exists()


def test_a_move_that_is_refused_leaves_the_casino_dealing(floor, tmp_path):
    assert "is not empty" in run("export", floor.casino.folder, "--move").stderr
    run_sql(floor.casino.folder, "UPDATE staff SET name = 'Changed'")
    assert "has not been sealed" in run("export", tmp_path / "moved", "--move").stderr
    assert floor.add_table() == 1


class TestOnPostgres:
    @pytest.fixture
    def database(self, postgres):
        return postgres

    def test_a_backup_is_restored_to_a_new_database_only(self, floor, cluster, postgres, tmp_path):
        floor.open_table()
        floor.play({0: BANK, 1: WINNER})
        backup, folder, fresh = tmp_path / "backup", floor.casino.folder, cluster.new_database()
        assert run("backup", backup).exit_code == 0
        assert not any(cluster.password.encode() in file.read_bytes() for file in backup.iterdir())
        assert run("restore", backup, "--data", tmp_path / "rehearsal").exit_code == 0

        restore = ["restore", backup, "--database"]
        assert "make a new database" in run("restore", backup).stderr
        assert "stop its server first" in run(*restore, typed(fresh.server)).stderr
        taken = run(*restore, typed(postgres.server), "--data", tmp_path / "other")
        assert "already holds a casino" in taken.stderr

        floor.casino.close()
        run_as(fresh.superuser, f"DROP DATABASE {postgres.server.database} WITH (FORCE)")
        assert "ready to deal" in run(*restore, typed(fresh.server)).stdout
        assert len(list(folder.glob(f"replaced-*/{URL_FILE}"))) == 1
        floor.casino = open_casino(folder, floor.clock)
        floor.play({0: BANK, 1: WINNER})
        assert assert_verifies(floor.casino).rounds_settled == 2
