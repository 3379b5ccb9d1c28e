import time
from io import BytesIO
from zipfile import ZipFile

import pytest

from dealer_assist.floor.admin.origins import replace_key
from dealer_assist.floor.requests import Request
from tests.support.evidence import keys_of, play_an_evening, run, run_sql


def test_the_regulators_home_shows_keys_checkpoints_and_rules_and_writes_nothing(floor, visit):
    play_an_evening(floor)
    replace_key(floor.casino, Request("admin"), "<b>yearly</b>")
    regulator = visit("regulator")
    size = floor.size()
    assert regulator.get("/").location == "/integrity"
    page = regulator.read("/integrity")
    assert f"Entries {size} Signed so far {size - 1} Rounds 6 Rule versions 2" in page
    for words in (*keys_of(floor.casino), "<b>yearly</b>", "Swedish Brag", "guards are in place"):
        assert words in page
    assert floor.size() == size


def test_dropped_guards_and_a_halt_are_alarms(floor, visit):
    regulator = visit("regulator")
    run_sql(floor.casino.folder, "DROP TRIGGER ledger_no_update")
    next(floor.casino.folder.glob("signing-*.key")).unlink()
    page = regulator.read("/integrity")
    assert "ledger_no_update gone" in page
    assert "Dealing is stopped" in page
    assert "guards are in place" not in page


def test_what_the_regulator_downloads_verifies(floor, visit, tmp_path):
    play_an_evening(floor)
    regulator, key = visit("regulator"), ("--key", *keys_of(floor.casino))

    def download(path):
        with regulator.get(f"/integrity/{path}", follow_redirects=True) as response:
            assert response.headers["Content-Disposition"].startswith("attachment")
            return response.data

    (tmp_path / "earlier").write_bytes(download("checkpoint"))
    (tmp_path / "receipt").write_bytes(download("receipt?round=2"))
    floor.void(table=2)
    ZipFile(BytesIO(download("bundle.zip"))).extractall(tmp_path / "bundle")
    assert run("verify", tmp_path / "bundle", *key, "--since", tmp_path / "earlier").exit_code == 0
    assert run("verify", tmp_path / "receipt", *key).exit_code == 0
    assert regulator.get(f"/integrity/receipt/{10**30}").status_code == 404


@pytest.mark.parametrize("username", ["dealer", "boss", "cage", "admin"])
def test_only_the_regulator_exports_and_a_pit_boss_may_have_receipts(floor, visit, username):
    floor.open_table()
    floor.lock({1: 100})
    visitor = visit(username)
    for path in ("", "/bundle.zip", "/checkpoint"):
        assert visitor.get(f"/integrity{path}").status_code == 403
    assert visitor.submit("/integrity/verify").status_code == 403
    assert visitor.get("/integrity/receipt/1").status_code == (200 if username == "boss" else 403)


def test_a_full_verification_runs_aside_and_reports_on_the_page(floor, visit):
    run_sql(floor.casino.folder, "UPDATE staff SET name = 'Other' WHERE username = 'cage'")
    regulator = visit("regulator")
    assert regulator.submit("/integrity/verify").status_code == 302
    while "Running since" in (page := regulator.read("/integrity")):
        time.sleep(0.2)
    assert "Not sound." in page
    assert "Read table staff, username cage" in page
    assert "guards are in place" not in page
