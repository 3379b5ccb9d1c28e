"""A new Swedish room's first night, from `init` to the signed report, with a screen for each."""

import re
from collections import Counter
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest
from flask import request, request_started
from playwright.sync_api import expect

from dealer_assist.floor.casino import open_casino
from tests.support.browser import PHONE, Server
from tests.support.evidence import run
from tests.support.floor import BANK, LOSER, PASSWORD, WINNER
from tests.support.office import Office
from tests.support.pdf import pdf_pages
from tests.support.requests import PIN
from tests.support.terminal import Terminal

ROLES = {"Dealer": 19, "Pit boss": 4, "Cage": 4, "Manager": 2, "Regulator": 1}
STAFF = "Username;Name;Role\r\n" + "".join(
    f"{role.split()[-1].lower()}{number};Påhittad {role} {number};{role}\r\n"
    for role, count in ROLES.items()
    for number in range(1, count + 1)
)


@pytest.fixture
def key(tmp_path):
    """Makes the casino, and gives the verifier key that `init` prints."""
    place = ("--name", "Rummet", "--currency", "SEK", "--time-zone", "Europe/Stockholm")
    made = run("init", *place, "--admin", "admin", env={"DEALER_ASSIST_PASSWORD": PASSWORD})
    return re.search(r"verifier key:\s+(\S+)", made.output)[1]


@pytest.fixture
def server(key, tmp_path):
    with closing(open_casino(tmp_path / "casino")) as casino:
        server = Server(casino)
        yield server
        server.stop()


@pytest.fixture
def effort():
    """`effort()` counts the office forms, passwords and PINs sent since it was last called."""
    counts = Counter()

    def count(_app):
        # A form that has waited for signatures is sent again by its page, not by a person.
        if request.method == "POST" and "sealed" not in request.form:
            counts["forms"] += not request.is_json
            for name, text in fields_in(request.json if request.is_json else request.form):
                if text and re.search("password|^pin|^current", name):
                    counts["PINs" if text == PIN else "passwords"] += 1

    def since_last():
        counted = dict(+counts)
        counts.clear()
        return counted

    with request_started.connected_to(count):
        yield since_last


def fields_in(sent):
    for name, value in sent.items():
        yield from fields_in(value) if isinstance(value, dict) else [(name, value)]


def go_live(admin):
    """Returns each person's one-time password."""
    admin.follow("Import a spreadsheet")
    file = {"name": "personal.csv", "mimeType": "text/csv", "buffer": STAFF.encode("utf-8-sig")}
    admin.page.get_by_label("Excel workbook or CSV file").set_input_files(file)
    admin.submit("Preview")
    admin.submit("Add 30 people")
    printed = admin.page.locator(".password-slips code").all_inner_texts()
    admin.follow("Tables", "Add a table of Swedish Brag")
    admin.fill({"Name": "Bord 1", "Minimum bet (kr)": 50, "Maximum bet (kr)": "2 000"})
    admin.submit("Save the table")
    admin.follow("Copy Bord 1")
    admin.page.get_by_label("Names").fill("\n".join(f"Bord {each}" for each in range(2, 7)))
    admin.submit("Add the tables")
    return dict(zip(printed[::2], printed[1::2], strict=True))


def plain(text):
    """Sweden groups digits with a space that does not break."""
    return " ".join(text.split())


def sign_at(terminal, shown):
    terminal.tap("To sign")
    expect(terminal.dialog).to_contain_text(shown)
    terminal.dialog.get_by_label("Your PIN").fill(PIN)
    terminal.tap("Sign")
    terminal.wait_for_no_dialog()


def count_the_drop(clerk, notes):
    clerk.follow("Cage", "Count")
    clerk.fill(notes)
    clerk.submit("Sign the count")


def test_a_whole_night_needs_no_walk_and_no_password_after_each_sign_in(
    key, new_screen, effort, tmp_path
):
    admin = Office(new_screen(), "admin")
    slips = go_live(admin)
    admin.page.close()
    assert (len(slips), effort()) == (30, {"forms": 5, "passwords": 1})

    def arrive(username, **device):
        return Office(new_screen(**device), username, slip=slips[username])

    boss, dealer = arrive("boss1", viewport=PHONE), arrive("dealer1", has_touch=True)
    cashier = arrive("cage1")
    # The slip's password, and their own password and PIN twice each.
    assert effort() == {"forms": 3, "passwords": 9, "PINs": 6}

    boss.at_table("Bord 1", "Open shift")
    boss.fill({"500,00 kr": 100})
    boss.submit("Sign and open")
    dealer.answer("100 × 500,00 kr", "Sign this")
    boss.says("Bord 1 is open")
    dealer.follow("Refresh")
    dealer.submit("Deal at Bord 1")
    terminal = Terminal(dealer.screen)
    # 422 is how the terminal learns that it needs an approval.
    terminal.allow_failed_requests(422)

    boss.at_table("Bord 1", "Fill")
    boss.fill({"1 000,00 kr": 10})
    boss.submit("Sign and order the fill")
    cashier.answer("10 × 1 000,00 kr", "Sign this")
    sign_at(terminal, "10 × 1 000,00 kr")

    terminal.start_round({1: "100"})
    terminal.type_hands({0: BANK})
    terminal.press("v")
    terminal.dialog.get_by_label("Wrong number of cards").check()
    terminal.press("Enter")
    boss.answer("K♥Q♦9♣", "Approve")
    terminal.wait_for("result")

    boss.at_table("Bord 1", "Limits")
    boss.page.get_by_label("Maximum bet").fill("5 000")
    boss.submit("Change the limits")
    expect(terminal.page.locator("header").first).to_contain_text("5 000")
    terminal.start_round({1: "3000", 2: "500"})
    terminal.type_hands({0: BANK, 1: WINNER, 2: LOSER})
    verdicts = terminal.confirm()
    assert (plain(verdicts[1]), plain(verdicts[2])) == ("PAY 3 000,00 kr", "TAKE 500,00 kr")

    opener, fill, result, bought_in, missing = 50_000, 10_000, -2500, 4000, 2000
    boss.at_table("Bord 1", "Roll over")
    boss.fill({"500,00 kr": (opener + fill + result - bought_in - missing) // 500})
    boss.submit("Sign and roll over")
    sign_at(terminal, "103 × 500,00 kr")
    boss.says("shift 2")
    # The rollover clears the last result, and with it any bet that is being typed.
    terminal.wait_for("betting")
    assert plain(terminal.play({0: BANK, 1: LOSER}, bet="4000")[1]) == "TAKE 4 000,00 kr"
    terminal.page.close()
    assert effort() == {"forms": 5, "PINs": 5}

    first, second, manager = arrive("cage2"), arrive("cage3"), arrive("manager1")
    assert effort() == {"forms": 3, "passwords": 9, "PINs": 6}
    count_the_drop(first, {"500,00 kr": 8})
    count_the_drop(second, {"500,00 kr": 7})
    second.says("The counts differ")
    assert "4 000" not in plain(second.page.locator("main").inner_text())
    count_the_drop(second, {"500,00 kr": 8})
    second.says("The drop of shift 1 is 4 000,00 kr")
    first.page.close()
    second.page.close()

    cashier.follow("Cage")
    cashier.fill({"Round": 2, "Seat": 2})
    cashier.submit("Pay a player")
    cashier.fill({"Amount (kr)": 500, "Reason": "The bet was taken back in time"})
    cashier.submit("Sign the payment")
    boss.answer("500,00 kr", "Approve")
    cashier.says("Pay 500,00 kr for seat 2 of round 2")

    explanation = "Four chips of 500 were paid twice in round 2"
    boss.page.goto("/shifts/1")
    boss.follow("Sign off")
    boss.page.get_by_label("Explanation").fill(explanation)
    boss.submit("Sign off")
    boss.page.close()
    cashier.page.close()
    manager.follow("Floor")
    manager.page.get_by_role("link", name="has yet to countersign shift 1").click()
    manager.follow("Countersign")
    manager.submit("Countersign")
    assert effort() == {"forms": 6, "PINs": 1}

    report = manager.download("Shift PDF")
    first_page = pdf_pages(report)[0]
    for words in ("Expected win -3 000,00 kr", "Variance -2 000,00 kr", "Påhittad Manager 1"):
        assert words in first_page
    assert explanation in first_page
    manager.follow("Floor")
    expect(manager.page.locator("main")).not_to_contain_text("countersign")
    manager.follow("Integrity")
    (tmp_path / "shift.pdf").write_bytes(report)
    with ZipFile(BytesIO(manager.download("Export the ledger"))) as export:
        export.extractall(tmp_path / "export")
    for evidence in ("shift.pdf", "export"):
        verdict = run("verify", tmp_path / evidence, "--key", key)
        assert verdict.exit_code == 0, verdict.output
