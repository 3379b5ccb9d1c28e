"""A casino with one of everyone, and short ways to make things happen in it."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from dealer_assist.catalog import load_games
from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.admin.founding import casino_profile, found_casino
from dealer_assist.floor.admin.local_defaults import shipped_settings
from dealer_assist.floor.admin.recorded_settings import ChangeSettings, change_settings
from dealer_assist.floor.corrections.commands import CorrectRound, correct_round
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.card_entry import CardEntry
from dealer_assist.floor.rounds.commands import (
    LockBets,
    SettleRound,
    VoidRound,
    lock_bets,
    settle_round,
    void_round,
)
from dealer_assist.floor.rounds.drafts import SaveDraft, save_draft
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.shifts.queries import shift_with_figures
from dealer_assist.floor.slips.commands import OrderSlip, order_slip
from dealer_assist.floor.staff.commands import AddStaff, add_staff
from dealer_assist.floor.tables.commands import ConfigureTable, configure_table
from dealer_assist.floor.tables.rules import most_seats
from dealer_assist.floor.tables.versions import latest_round
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.ledger.store import ledger_size

PASSWORD = "correct horse"
STAFF = {
    "dealer": ev.Role.DEALER,
    "dealer2": ev.Role.DEALER,
    "boss": ev.Role.PIT_BOSS,
    "boss2": ev.Role.PIT_BOSS,
    "cage": ev.Role.CAGE,
    "cage2": ev.Role.CAGE,
    "regulator": ev.Role.REGULATOR,
}
FLOAT = 1_000_000
OFF_UNTIL_SET = ("two_clerks_count_the_drop", "countersign_variances")
"""Each needs one more person on the staff, so only the tests about it turn it on."""

# In Swedish Brag WINNER beats BANK and LOSER loses to it, however the bank sets its cards.
BANK = "Kh Qd 9c / Js 8d / 7h"
WINNER = "6s 6h 6d / As Ac / Ad"
LOSER = "7s 5d 2c / 5h 3c / 4d"
# Five-card Bragge: KINGS beats QUEENS. Eight-card: each seat takes one stake and the pot rolls.
KINGS, QUEENS = "Kh Kd 9c 2s 5h", "Qh Qd 8c 3s 6d"
SPLIT_POT = {1: "Ah Ad 4c / 3h 3d 5s / 2c 7d", 2: "Qh Qd 4s / Jh Jd 5c / 2d 7s"}


@contextmanager
def refused(code, message=None):
    with pytest.raises(RefusalError, match=message) as refusal:
        yield
    assert refusal.value.code == code, refusal.value.message


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 6, 19, 0, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


def card_entry(hands, **flags):
    """From {holder: "As Kd / ..."}, where holder 0 is the bank."""
    cards = {holder: tuple(text.replace("/", " ").split()) for holder, text in hands.items()}
    return CardEntry(cards, **flags)


def count_of(amount):
    return ev.Count((ev.Stack(100, amount // 100),), amount % 100)


class Floor:
    url = None
    """SQLite, unless a subclass names a PostgreSQL database."""

    def __init__(
        self, folder, name="Test Casino", currency="GBP", locale="en_GB", zone="Europe/London"
    ):
        self.clock = Clock()
        admin = AddStaff("admin", "Test Admin", ev.Role.ADMIN, PASSWORD)
        profile, settings = casino_profile(name, currency, zone, locale), shipped_settings()
        for switch in OFF_UNTIL_SET:
            settings = settings.replace(f"{switch} = true", f"{switch} = false")
        self.casino = found_casino(folder, profile, admin, self.clock, self.url, settings)
        for username, role in STAFF.items():
            self.do(
                add_staff, AddStaff(username, f"Test {username.title()}", role, PASSWORD), "admin"
            )

    def do(self, use_case, command, actor="dealer", approver=None):
        return use_case(self.casino, Request(actor, approver=approver), command)

    def set(self, **settings):
        self.do(change_settings, ChangeSettings(settings, "for a test"), "admin", "boss")

    def add_manager(self, username="manager"):
        manager = AddStaff(username, f"Test {username.title()}", ev.Role.MANAGER, PASSWORD)
        self.do(add_staff, manager, "admin", "boss")

    def state(self, table=1):
        with self.casino.reading() as repo:
            return repo.table(table)

    def size(self):
        with self.casino.reading() as repo:
            return ledger_size(repo.connection)

    def draft(self, revision, entry, table=1):
        with self.casino.reading() as repo:
            state = repo.table(table)
            command = SaveDraft(table, *latest_round(repo, state), revision, entry)
        return save_draft(self.casino, state.dealer, command)

    def add_table(self, game="swedish-brag", **settings):
        rules = load_games(self.casino.folder)[game]
        banked = rules.has_bank
        bank = settings.setdefault("bank", "house" if banked else "none")
        with self.casino.reading() as repo:
            name = f"Table {len(repo.tables()) + 1}"
        usual = {
            "name": name,
            "rules": rules.digest,
            "seats": most_seats(rules, bank),
            "min_bet": 100,
            "max_bet": 50_000 if banked else 100,
            "fee": 0,
        }
        command = ConfigureTable(None, ev.TableSettings(**usual | settings))
        return self.do(configure_table, command, "admin", "boss").data.table

    def open_shift(self, table=1):
        opener = self.state(table).last_closer or count_of(FLOAT)
        return self.do(
            shifts.open_shift, shifts.OpenShift(table, opener, "dealer"), "boss"
        ).data.shift

    def close_shift(self, table=1, tray=FLOAT):
        state = self.state(table)
        closing = ev.ShiftClosed(table, state.shift, count_of(tray), state.dealer or "dealer")
        return self.do(record_event, closing, "boss")

    def open_table(self, game="swedish-brag", dealer="dealer", **settings):
        """A new table with its shift open, and `dealer` at it unless that is None."""
        table = self.add_table(game, **settings)
        self.open_shift(table)
        if dealer:
            self.take_table(table, dealer)
        return table

    def take_table(self, table=1, dealer="dealer"):
        self.do(record_event, ev.TableTaken(table), dealer)

    def lock(self, bets, table=1, approver=None, **banker):
        """`bets` is {seat: amount}, or a list of seats in Bragge. Returns the round's number."""
        bets = bets if isinstance(bets, dict) else dict.fromkeys(bets)
        command = LockBets(table, bets, **banker)
        return self.do(lock_bets, command, self.state(table).dealer, approver).data.round

    def settle(self, hands, table=1, **flags):
        state = self.state(table)
        command = SettleRound(table, state.open_round.round, card_entry(hands, **flags))
        return self.do(settle_round, command, state.dealer)

    def play(self, hands, bet=1000, table=1, **banker):
        """Lock a bet at every seat in `hands` and settle. Returns the entry."""
        seats = [holder for holder in hands if holder]
        self.lock(dict.fromkeys(seats, bet if 0 in hands else None), table, **banker)
        return self.settle(hands, table)

    def void(self, cause="misdeal", table=1, **details):
        state = self.state(table)
        command = VoidRound(table, state.open_round.round, cause, **details)
        return self.do(void_round, command, state.dealer, "boss")

    def correct(self, number, hands, reason="misread", approver="boss", **details):
        command = CorrectRound(1, number, card_entry(hands), reason, **details)
        return self.do(correct_round, command, self.state().dealer, approver)

    def shift(self, number=1):
        """With None, the latest."""
        with self.casino.reading() as repo:
            return shift_with_figures(repo, number or repo.counters.last_shift)

    def slip(self, kind, amount, shift=1, signers=("cage", "dealer")):
        order = OrderSlip(shift, kind, count_of(amount))
        number = self.do(order_slip, order, "boss").data.slip
        for signer in signers:
            self.do(record_event, ev.SlipSigned(shift, number), signer)
        return number

    def count_drop(self, amount, shift=1, reason=""):
        self.do(shifts.count_drop, shifts.CountDrop(shift, count_of(amount), reason), "cage2")

    def amend(self, figure, amount, shift=1, actor="boss", **details):
        """Signed by all who must, unless `details` says otherwise."""
        signers = {} if figure == "drop" else {"dealer": "dealer"}
        signers |= {"cage": "cage"} if figure in ("fill", "credit") else {}
        details = {"reason": "miscounted"} | signers | details
        command = shifts.AmendCount(shift, figure, count_of(amount), **details)
        return self.do(shifts.amend_count, command, actor)

    def sign_late(self, entry, signer, shift=1):
        self.do(record_event, ev.SignedLate(shift, entry.index), signer)

    def finish_shift(self, tray=FLOAT, drop=0, explanation=""):
        """Close, count and sign off the shift at table 1."""
        number = self.close_shift(tray=tray).data.shift
        self.count_drop(drop, number)
        self.sign_off(number, explanation)

    def sign_off(self, shift=1, explanation=""):
        command = shifts.SignOffShift(shift, self.shift(shift).counted_win, explanation)
        self.do(shifts.sign_off_shift, command, "boss")
