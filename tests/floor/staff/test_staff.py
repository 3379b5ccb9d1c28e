from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec import structs

from dealer_assist.catalog import load_games
from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.events import Role
from dealer_assist.floor.rounds.commands import LockBets, lock_bets
from dealer_assist.floor.shifts.commands import OpenShift, open_shift
from dealer_assist.floor.staff.commands import (
    AddStaff,
    SetPassword,
    add_staff,
    change_access,
    set_password,
)
from dealer_assist.floor.staff.passwords import authenticate
from dealer_assist.floor.tables.commands import ConfigureTable, configure_table
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.ledger.store import metadata, scan
from tests.support.files import override
from tests.support.floor import BANK, PASSWORD, WINNER, count_of, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres


def newcomer(role, username="newcomer"):
    return AddStaff(username, "New Comer", role, PASSWORD)


def test_three_failures_lock_an_account_for_a_while(floor):
    for code in ("bad-credentials", "bad-credentials", "locked-out"):
        with refused(code):
            authenticate(floor.casino, "boss", "wrong")
    floor.clock.advance(minutes=14)
    with refused("locked-out", "until 19:15"):
        authenticate(floor.casino, "boss", PASSWORD)
    floor.clock.advance(minutes=1)
    assert authenticate(floor.casino, " Boss ", PASSWORD).role is Role.PIT_BOSS


def test_a_success_clears_the_failures(floor):
    for _ in range(3):
        for _ in range(2):
            with refused("bad-credentials"):
                authenticate(floor.casino, "boss", "wrong")
        assert authenticate(floor.casino, "boss", PASSWORD).username == "boss"


def test_guesses_at_once_still_get_only_three_tries(floor):
    def guess(_):
        with pytest.raises(RefusalError) as refusal:
            authenticate(floor.casino, "boss", "wrong")
        return refusal.value.code

    size = floor.size()
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(guess, range(12))).count("bad-credentials") == 2
    assert floor.size() == size + 3


def test_no_password_or_hash_reaches_the_ledger_and_none_is_stored_plain(floor):
    with refused("bad-credentials"):
        authenticate(floor.casino, PASSWORD, "typed into the wrong field")
    with floor.casino.reading() as repo:
        assert not any(b"argon2" in entry.body for entry in scan(repo.connection))
        rows = repr([repo.connection.execute(t.select()).all() for t in metadata.sorted_tables])
    files = floor.casino.folder.glob("*.sqlite3*")
    stored = b"".join([rows.encode(), *(file.read_bytes() for file in files)])
    assert b"$argon2id$" in stored
    assert PASSWORD.encode() not in stored


@pytest.mark.parametrize(
    ("use_case", "command", "actor"),
    [
        (add_staff, newcomer(Role.DEALER), "boss"),
        (add_staff, newcomer(Role.ADMIN), "system"),
        (set_password, SetPassword("boss", PASSWORD), "dealer"),
        (open_shift, OpenShift(1, count_of(0), "dealer"), "admin"),
        (record_event, ev.TableTaken(1), "boss"),
        (record_event, ev.DeckChanged(1), "regulator"),
    ],
)
def test_the_use_cases_enforce_roles_themselves(table, use_case, command, actor):
    with refused("forbidden"):
        table.do(use_case, command, actor)


def test_a_dealer_deals_only_at_their_own_table(table):
    with refused("not-your-table"):
        table.do(lock_bets, LockBets(1, {1: 100}), "dealer2")
    with refused("conflict", "already dealing at Table 1"):
        table.open_table()


def test_relief_keeps_the_round_and_a_takeover_needs_approval(table):
    table.lock({1: 100})
    table.do(record_event, ev.TableHandedOver(1, "dealer2"))
    with refused("approval-needed"):
        table.do(record_event, ev.TableTaken(1))
    assert table.settle({0: BANK, 1: WINNER}).actor == "dealer2"


@pytest.mark.parametrize(
    ("use_case", "command"),
    [
        (add_staff, newcomer(Role.PIT_BOSS)),
        (add_staff, newcomer(Role.MANAGER)),
        (add_staff, newcomer(Role.ADMIN)),
        (set_password, SetPassword("boss2", "known to the admin")),
        (set_password, SetPassword("cage", "known to the admin")),
    ],
)
def test_after_the_first_round_trusted_access_needs_a_second_person(table, use_case, command):
    table.lock({1: 100})
    with refused("approval-needed"):
        table.do(use_case, command, "admin")
    assert table.do(use_case, command, "admin", "boss").approver == "boss"
    assert table.do(add_staff, newcomer(Role.DEALER, "other"), "admin", "boss").approver is None


def test_the_casino_is_never_left_without_an_approver_or_an_admin(table):
    table.lock({1: 100})
    table.do(change_access, ev.StaffAccessChanged("boss2", False), "admin")
    with refused("conflict", "another pit boss"):
        table.do(change_access, ev.StaffAccessChanged("boss", False), "admin")
    with refused("forbidden"):
        table.do(change_access, ev.StaffAccessChanged("admin", False), "admin")
    with refused("bad-credentials"):
        authenticate(table.casino, "boss2", PASSWORD)


def test_editing_a_game_file_changes_nothing_until_it_is_adopted_with_approval(table):
    table.play({0: BANK, 1: WINNER})
    override(table.casino.folder, "games/swedish-brag.toml", 'top_prial = "6"', 'top_prial = "3"')
    old = table.state().settings
    assert table.play({0: BANK, 1: WINNER}).data.settlement.rules == old.rules
    new = structs.replace(old, rules=load_games(table.casino.folder)["swedish-brag"].digest)
    with refused("conflict", "close the table's shift"):
        table.do(configure_table, ConfigureTable(1, new), "admin", "boss")
    table.close_shift()
    with refused("approval-needed"):
        table.do(configure_table, ConfigureTable(1, new), "admin")
    table.do(configure_table, ConfigureTable(1, new), "admin", "boss")
    with table.casino.reading() as repo:
        assert [entry.data.rules.top_prial for entry in repo.adoptions()] == ["6", "3"]


@pytest.mark.parametrize(
    "person",
    [
        AddStaff("Dealer", "Taken", Role.DEALER, PASSWORD),
        AddStaff("system", "Reserved", Role.DEALER, PASSWORD),
        AddStaff("two words", "Name", Role.DEALER, PASSWORD),
        AddStaff("new", " ", Role.DEALER, PASSWORD),
        AddStaff("new", "Name\x00", Role.DEALER, PASSWORD),
        AddStaff("new", "Name", Role.DEALER, "short"),
    ],
)
def test_a_bad_newcomer_is_refused_and_leaves_no_trace(floor, person):
    size = floor.size()
    with pytest.raises(RefusalError):
        floor.do(add_staff, person, "admin")
    assert floor.size() == size
