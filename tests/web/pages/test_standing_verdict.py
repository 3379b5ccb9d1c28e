"""A verdict of not sound shows everywhere, until it is put right or acknowledged."""

import threading
from contextlib import closing
from functools import partial

import pytest

from dealer_assist.audit.verify.background import BackgroundVerifier
from dealer_assist.audit.verify.findings import Findings
from dealer_assist.audit.verify.keeping import keep_verdict, verify_and_keep
from dealer_assist.data_folder import VERDICT_FILE
from dealer_assist.floor.admin.verdict import read_verdict, standing_verdict
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.entries import timestamp
from dealer_assist.reporting.for_players import players_receipt, rules_card
from dealer_assist.web.app import create_app
from tests.support.client import Visitor, signed_by
from tests.support.evidence import keys_of, run, run_sql
from tests.support.floor import BANK, WINNER
from tests.support.pdf import pdf_pages, pdf_text
from tests.support.verify import assert_verifies

FAULTS = "/integrity/faults"
REPORT = "/shifts/1/report.pdf"


@pytest.fixture
def folder(floor):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    return floor.casino.folder


def findings_of(*faults):
    findings = Findings()
    for fault in faults:
        findings.fault("changed", None, fault)
    return findings


def find(floor, *faults):
    floor.clock.advance(seconds=1)
    keep_verdict(floor.casino.folder, findings_of(*faults), timestamp(floor.clock()), "a test")


def acknowledge(form, reason="The disk failed"):
    return form.send(reason=reason, **signed_by(approver="boss"))


def test_what_the_command_found_shows_on_any_server_until_a_verification_is_sound(
    floor, folder, monkeypatch
):
    # By the server's clock, a verdict of the real date would be overdue.
    monkeypatch.setattr("dealer_assist.cli.verify.system_clock", floor.clock)
    run_sql(folder, "UPDATE hands SET net = 5")
    assert run("verify").exit_code == 1
    with closing(open_casino(folder, floor.clock)) as restarted:
        boss = Visitor(create_app(restarted), "boss")
        for path in ("/floor", "/api/floor", "/shifts"):
            assert boss.read(path).count("Not sound. A verification on") == 1
        assert "hands, round 1, seat 1" in boss.read(FAULTS)
        assert boss.get("/health").json["status"] == "not-sound"
        (file := folder.parent / "report.pdf").write_bytes(boss.get(f"{REPORT}?hands=yes").data)
        pages = pdf_pages(file.read_bytes())
        assert len(pages) > 1
        assert all("NOT SOUND" in page for page in pages)
        *_, warning, verdict = run("verify", file, "--key", *keys_of(restarted)).stdout.splitlines()
        assert warning.startswith("The report itself warns: NOT SOUND")
        assert verdict == "GENUINE: the casino signed exactly this file."

        assert run("rebuild").exit_code == 0
        assert boss.get("/health").json["status"] == "not-sound"
        assert run("verify").exit_code == 0
        assert "Not sound" not in boss.read("/floor")
        assert boss.get("/health").json["status"] == "ok"
        assert "NOT SOUND" not in pdf_text(boss.get(REPORT).data)


def test_an_admin_acknowledges_faults_with_a_reason_and_a_pit_boss(floor, folder, visit):
    find(floor, "it was <b>changed</b>")
    admin, boss, size = visit("admin"), visit("boss"), floor.size()
    assert "a reason is needed" in acknowledge(admin.open_form(FAULTS), " ").text.lower()
    assert "Waiting for a signature" in admin.open_form(FAULTS).send(reason="Known").text
    assert boss.submit(FAULTS, reason="Known", **signed_by(approver="boss2")).status_code == 403
    assert (floor.size(), boss.get("/health").json["status"]) == (size, "not-sound")

    assert "Acknowledged by admin" in acknowledge(admin.open_form(FAULTS)).text
    assert boss.get("/health").json["status"] == "ok"
    assert "Not sound" not in boss.read("/floor")
    assert "it was <b>changed</b>; The disk failed" in boss.read("/exceptions")
    report = pdf_text(boss.get(REPORT).data)
    assert f"acknowledged by admin in entry {size}: The disk failed" in report
    assert "NOT SOUND" not in report
    assert_verifies(floor.casino)


@pytest.mark.parametrize("make", [players_receipt, partial(rules_card, made_by="boss")])
def test_what_players_hold_names_an_acknowledgement_without_its_reason(floor, folder, visit, make):
    find(floor, "it was changed")
    acknowledge(visit("admin").open_form(FAULTS), "SECRET")
    with floor.casino.reading() as repo:
        pdf = make(floor.casino, repo, 1)
    assert f"This was acknowledged in entry {floor.size() - 1}." in pdf_text(pdf)
    (file := folder / "players.pdf").write_bytes(pdf)
    verified = run("verify", file, "--key", *keys_of(floor.casino)).stdout
    assert "acknowledged in entry" in verified
    assert "SECRET" not in pdf_text(pdf) + verified


def test_an_acknowledgement_covers_only_the_faults_that_were_shown(floor, folder, visit):
    find(floor, "one")
    form = visit("admin").open_form(FAULTS)
    find(floor, "one", "two")
    form = acknowledge(form)
    assert "has changed since you opened it" in form.text
    acknowledge(visit("admin").open_form(FAULTS))
    for faults, is_alarm in [(("one", "two"), False), ((), False), (("one", "two"), True)]:
        find(floor, *faults)
        assert bool(standing_verdict(floor.casino).alarming) == is_alarm


def test_faults_show_though_the_database_cannot_say_if_they_were_acknowledged(floor, folder):
    run_sql(folder, "DROP TABLE journal")
    assert run("verify").exit_code == 1
    assert standing_verdict(floor.casino).alarming


def test_a_slow_sound_verification_does_not_clear_faults_found_meanwhile(floor, folder):
    def slowly():
        find(floor, "newer")
        return findings_of()

    verify_and_keep(folder, slowly, timestamp(floor.clock()), "a test")
    assert read_verdict(folder).listed == ("newer",)


def test_a_verdict_that_cannot_be_kept_is_still_given(folder):
    (folder / VERDICT_FILE).mkdir()
    result = run("verify")
    assert (result.exit_code, "No page will show this" in result.stdout) == (0, True)


def test_a_restore_despite_faults_raises_the_alarm_and_a_sound_one_ends_it(floor, folder, tmp_path):
    assert run("backup", tmp_path / "sound").exit_code == 0
    run_sql(folder, "UPDATE hands SET net = 5")
    assert run("backup", tmp_path / "faulty").exit_code == 1
    floor.casino.close()
    assert run("restore", tmp_path / "faulty", "--despite-faults").exit_code == 0
    assert read_verdict(folder).faults == 1
    assert run("restore", tmp_path / "sound").exit_code == 0
    assert read_verdict(folder) is None


def test_the_schedule_verifies_daily_and_tries_again_hourly(floor):
    outcomes = [findings_of(), OSError("no room"), findings_of("one"), findings_of()]

    def verify(_scratch):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    def runs_after(verifier, **span):
        floor.clock.advance(**span)
        left, before = len(outcomes), set(threading.enumerate())
        verifier.start_if_due()
        for thread in set(threading.enumerate()) - before:
            thread.join()
        return len(outcomes) < left

    first, restarted = (BackgroundVerifier(floor.casino, verify) for _ in range(2))
    assert runs_after(first)
    assert not runs_after(restarted, hours=23)
    assert runs_after(restarted, hours=1)
    assert "no room" in restarted.trouble
    assert not runs_after(restarted, minutes=59)
    assert runs_after(restarted, minutes=1)
    assert (restarted.trouble, read_verdict(floor.casino.folder).listed) == (None, ("one",))
    assert runs_after(restarted, days=-400)
