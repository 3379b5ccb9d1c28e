import os
from contextlib import closing
from datetime import timedelta

import pytest
from msgspec.structs import replace

from dealer_assist.floor import events as ev
from dealer_assist.floor.admin.recorded_settings import (
    ChangeSettings,
    change_settings,
    record_settings,
)
from dealer_assist.floor.casino import Casino, open_casino
from dealer_assist.floor.requests import Request
from dealer_assist.floor.unit_of_work import record_event
from tests.support.evidence import Bundle, blamed, reopen
from tests.support.floor import BANK, WINNER, refused
from tests.support.postgres import slow_on_postgres
from tests.support.verify import assert_verifies

pytestmark = slow_on_postgres


def edit_file(floor, old, new):
    """A minute passes before the file is saved, and another after."""
    file, saved = floor.casino.folder / "casino.toml", floor.clock.now + timedelta(minutes=1)
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    os.utime(file, (saved.timestamp(),) * 2)
    floor.clock.advance(minutes=2)


def in_force(casino):
    with casino.reading():
        return casino.in_force


def test_a_change_on_the_page_outlives_restarts_and_edits_of_other_values(floor):
    floor.set(large_win=500)
    reopen(floor)
    assert floor.casino.large_win == 500
    edit_file(floor, "variance_threshold = 100", "variance_threshold = 7")
    for _ in range(2):
        reopen(floor)
        floor.add_table()
        assert (floor.casino.large_win, floor.casino.variance_threshold) == (500, 700)
    assert_verifies(floor.casino)


def test_a_later_edit_of_the_file_wins(floor):
    floor.set(large_win=500)
    edit_file(floor, "large_win = 1000", "large_win = 9")
    reopen(floor)
    assert floor.casino.large_win == 900
    floor.set(large_win=300)
    reopen(floor)
    assert floor.casino.large_win == 300
    assert_verifies(floor.casino)


def test_an_earlier_edit_loses_though_it_is_read_later(floor):
    edit_file(floor, "large_win = 1000", "large_win = 9")
    floor.set(large_win=500)
    reopen(floor)
    floor.add_table()
    edit_file(floor, "lockout_minutes = 15", "lockout_minutes = 5")
    reopen(floor)
    assert (floor.casino.large_win, floor.casino.settings.lockout_minutes) == (500, 5)
    assert_verifies(floor.casino)


def test_other_servers_and_workers_follow_and_never_put_an_old_file_back(floor):
    first = floor.casino
    worker = Casino(first.folder, first.database, first.profile, first.file_settings, floor.clock)
    edit_file(floor, "large_win = 1000", "large_win = 8")
    with closing(open_casino(first.folder, floor.clock)) as second:
        edit_file(floor, "large_win = 8", "large_win = 9")
        with closing(open_casino(first.folder, floor.clock)) as third:
            record_settings(third)
        change_settings(second, Request("admin"), ChangeSettings({"chips": (50, 200)}))
        floor.add_table()
        for casino in (first, second, worker):
            assert (in_force(casino).large_win, casino.chips) == (900, [50, 200])
    assert_verifies(first)


@pytest.mark.parametrize(
    "looser", [{"sign_with_pins": False}, {"variance_threshold": 10_001}, {"void_run": 4}]
)
def test_looser_settings_need_a_second_person_once_play_has_begun(floor, tmp_path, looser):
    floor.do(change_settings, ChangeSettings({"large_win": 200_000}), "admin")
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    floor.do(change_settings, ChangeSettings({"large_win": 100, "chips": (100,)}), "admin")
    with refused("bad-text", "a reason"):
        floor.do(change_settings, ChangeSettings(looser), "admin", "boss")
    with refused("approval-needed"):
        floor.do(change_settings, ChangeSettings(looser, "why"), "admin")
    entry = floor.do(change_settings, ChangeSettings(looser, "why"), "admin", "boss")
    with floor.casino.reading() as repo:
        assert repo.is_on("sign_with_pins") == ("sign_with_pins" not in looser)
    bundle = Bundle(floor.casino, tmp_path / "bundle")
    bundle.change(entry.index, "approver", "admin")
    bundle.sign()
    assert blamed(bundle.verify()) == [("bad-approver", entry.index)]


def test_only_an_admin_changes_them_and_never_in_the_files_name(floor):
    was = floor.casino.in_force
    now = replace(was, large_win=5)
    with refused("forbidden"):
        floor.do(record_event, ev.SettingsChanged(now, was), "boss")
    with refused("conflict", "only the system"):
        floor.do(record_event, ev.SettingsChanged(now, was, now), "admin")
    with refused("conflict", "not changed"):
        floor.set()
