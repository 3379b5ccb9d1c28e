"""Every form, ready to be sent.

A public method is named after a form's endpoint. It brings the casino to a state in which the form
is accepted, and returns the path and what a person types. The page gives the other fields.
"""

import json
from html.parser import HTMLParser

import msgspec

from dealer_assist.data_folder import LESSON_FOLDER, VERDICT_FILE
from dealer_assist.floor.admin.verdict import Verdict
from dealer_assist.floor.disputes.commands import OpenDispute, open_dispute
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.events import Claim, MonthReopened, Role
from dealer_assist.floor.findings.commands import raise_finding
from dealer_assist.floor.months.state import Month
from dealer_assist.floor.staff.commands import AddStaff, add_staff
from dealer_assist.floor.tables.displays import new_code
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.vision.lesson import Lesson, Sample, Spot
from tests.support import months
from tests.support.client import signed_by
from tests.support.evidence import play_an_evening
from tests.support.floor import BANK, FLOAT, LOSER, PASSWORD, SPLIT_POT, WINNER
from tests.support.frames import mark_camera
from tests.support.strange_deck import as_png, strange_picture

APPROVED = signed_by(approver="boss")


class _Page(HTMLParser):
    """The forms that a page posts, each as {name: values} before anything is typed."""

    def __init__(self, html):
        super().__init__()
        self.forms, self._fields, self._select = [], {}, None
        self.feed(html.partition("<main")[2])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        is_sent = attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs
        if tag == "form":
            self._fields = {}
            if attrs.get("method") == "post":
                self.forms.append(self._fields)
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select:
            if "selected" in attrs or self._select not in self._fields:
                self._fields[self._select] = [value]
        elif tag in ("input", "textarea") and name and is_sent:
            self._fields.setdefault(name, []).append(value)


def filled_in(visitor, path, typed):
    """The (name, value) pairs of the page's form that has most of the typed fields."""
    forms = _Page(visitor.get(path).text).forms
    shown = max(forms, key=lambda form: len(form.keys() & typed.keys()), default={})
    fields = shown | {name: [value] for name, value in typed.items()}
    tokens = ("csrf_token", "request_id")
    return [(name, each) for name in fields if name not in tokens for each in fields[name]]


def endpoints_of(forms):
    return [name for name in vars(forms) if not name.startswith("_")]


def add_dispute(floor):
    command = OpenDispute(1, Claim("I had a flush", 1000, 1))
    return floor.do(open_dispute, command, "boss").data.dispute


def add_finding(floor):
    raise_finding(floor.casino, f"matter {floor.size()}", "Title", "Evidence", known=0)
    with floor.casino.reading() as repo:
        return repo.counters.last_finding


def add_sample(floor):
    """A picture for teaching, which no reader has had to look at."""
    spot = Spot(read=0, sure=True, places=((10.0, 10.0, 0.0, 20.0),))
    sample, lesson = Sample("abc", "deck.png", "2026-03-06", (), (spot,)), _empty_lesson(floor)
    lesson.add(sample, {"picture": b"JPEG"})
    return sample.id


def _empty_lesson(floor):
    lesson = Lesson(floor.casino.folder / LESSON_FOLDER)
    lesson.discard()
    return lesson


class Forms:
    """The forms of a casino that has played an evening."""

    def __init__(self, floor, visit):
        self.floor, self.visit = floor, visit
        play_an_evening(floor)
        floor.add_manager()
        self.count = {"count_100": "10000", "count_500": "", "count_1000": "0", "loose": "0"}
        self.password = {"password": PASSWORD, "password_again": PASSWORD}

    def _shift(self, game="swedish-brag"):
        return self.floor.open_shift(self.floor.add_table(game))

    def _closed_shift(self):
        number = self._shift()
        self.floor.close_shift(self.floor.shift(number).table_id)
        return number

    def _person(self):
        username = f"person{self.floor.size()}"
        self.floor.do(add_staff, AddStaff(username, "Person", Role.DEALER, PASSWORD), "admin")
        return username

    def account_sign_in(self):
        return "/sign-in", {"username": "boss", "password": PASSWORD, "next": "/floor"}

    def account_password(self):
        return "/password", {"current": PASSWORD} | self.password

    def pit_open_table(self):
        fields = self.count | {"note": "new"} | signed_by(dealer="dealer")
        return f"/tables/{self.floor.add_table()}/open", fields

    def shifts_close(self):
        return f"/shifts/{self._shift()}/close", self.count | signed_by(dealer="dealer")

    def shifts_share(self):
        table = self.floor.open_table("bragge-8", self._person())
        self.floor.play(SPLIT_POT, table=table)
        return f"/shifts/{self.floor.state(table).shift}/share-carry", {}

    def shifts_sign_off(self):
        self.floor.count_drop(0, number := self._closed_shift())
        return f"/shifts/{number}/sign-off", {"counted_win": "0", "explanation": "none"}

    def chips_drop(self):
        return f"/shifts/{self._closed_shift()}/drop", self.count | {"reason": "first"}

    def chips_order(self):
        return f"/shifts/{self._shift()}/fill", self.count

    def chips_sign(self):
        return f"/slips/{self.floor.slip('fill', 100, self._shift(), ())}", signed_by(signer="cage")

    def chips_void(self):
        return f"{self.chips_sign()[0]}/void", {"reason": "torn"} | signed_by(cage="cage")

    def amendments_count(self):
        fields = self.count | {"reason": "missed", "absent": "ill"} | signed_by(cage="cage")
        return f"/shifts/{self._closed_shift()}/amend/fill", fields

    def amendments_explanation(self):
        self.floor.count_drop(0, number := self._closed_shift())
        self.floor.sign_off(number)
        return f"/shifts/{number}/amend/explanation", {"explanation": "new", "reason": "typo"}

    def absences_sign(self):
        entry = self.floor.amend("opener", 5, self._shift(), dealer=None, absent="ill")
        return f"/signatures/{entry.index}", {"note": "seen"} | signed_by(signer="dealer")

    def absences_void(self):
        number = self.floor.lock({1: 100}, self.floor.open_table(dealer=self._person()))
        return f"/rounds/{number}/void", {"absent": "ill"}

    def staff_add(self):
        person = {"username": f"new{self.floor.size()}", "name": "New", "role": "pit-boss"}
        return "/staff/new", person | self.password | APPROVED

    def staff_manage(self):
        fields = {"change": "password"} | self.password | APPROVED
        return f"/staff/person/{self._person()}", fields

    def tables_configure(self):
        table = {"name": f"New {self.floor.size()}", "rules": self.floor.state().settings.rules}
        limits = {"bank": "player", "seats": "5", "min_bet": "1", "max_bet": "50", "fee": "0.25"}
        return "/tables/new", table | limits | APPROVED

    def terminal_pick_table(self):
        if self.floor.state().dealer:
            self.floor.close_shift()
        if not self.floor.state().shift:
            self.floor.open_shift()
        return "/deal", {"table": "1"}

    def tables_copy(self):
        return "/tables/1/copy", {"names": f"Copy {self.floor.size()}"} | APPROVED

    def _one_time_password(self):
        username, admin = self._person(), self.visit("admin")
        sent = admin.submit(f"/staff/person/{username}", change="password", **APPROVED)
        return username, admin.read(sent.location).partition("One-time password ")[2].split()[0]

    def account_first_sign_in(self):
        username, code = self._one_time_password()
        return "/welcome", {"username": username, "one_time_password": code} | self.password

    def account_pin(self):
        return "/pin", {"current": PASSWORD, "pin": "739184", "pin_again": "739184"}

    def staff_lift(self):
        username, stranger = self._person(), self.visit()
        for _ in range(20):
            if "locked" in stranger.submit("/sign-in", username=username, password="wrong").text:
                break
        return "/staff/lift-lockout", {"username": username}

    def new_staff_upload(self):
        return "/staff/import", {"file": b"Username,Name,Role\r\nimported,Imported,dealer\r\n"}

    def new_staff_confirm(self):
        person = {"username": f"new{self.floor.size()}", "name": "New", "role": "pit-boss"}
        return "/staff/import/confirm", {"people": json.dumps([person])} | APPROVED

    def new_staff_slips(self):
        return "/staff/slips", {"usernames": self._one_time_password()[0]} | APPROVED

    def going_live_checklist(self):
        return "/checklist", {"given_to": f"Inspector {self.floor.size()}"}

    def amendments_gaming_day(self):
        fields = {"day": "2026-03-05", "reason": "wrong clock"} | signed_by(approver="boss2")
        return f"/shifts/{self._closed_shift()}/amend/gaming-day", fields

    def shifts_roll_over(self):
        return f"/shifts/{self._shift()}/roll-over", self.count | signed_by(dealer="dealer")

    def shifts_limits(self):
        return f"/shifts/{self._shift()}/limits", {"min_bet": "2", "max_bet": "40"}

    def shifts_countersign(self):
        self.floor.set(countersign_variances=True, variance_threshold=self.floor.size())
        number = self._shift()
        self.floor.close_shift(self.floor.shift(number).table_id, FLOAT // 2)
        self.floor.count_drop(0, number)
        self.floor.sign_off(number, "unknown")
        return f"/shifts/{number}/countersign", {"note": "seen"}

    def _round(self, hand):
        table = self.floor.open_table(dealer=self._person())
        return table, self.floor.play({0: BANK, 1: hand}, table=table).data.round

    def chips_pay(self):
        table, number = self._round(WINNER)
        self.floor.close_shift(table)
        fields = {"total": "20", "reason": "came back"} | APPROVED
        return f"/cage/pay?round={number}&seat=1", fields

    def players_amend(self):
        table, number = self._round(LOSER)
        fields = {"first_round": str(number), "last_round": str(number), "player": "M1"}
        path = f"/shifts/{self.floor.state(table).shift}/players/amend?seat=1"
        return path, fields | {"reason": "card shown late"}

    def oversight_review(self):
        entry = self.floor.amend("opener", 5, self._shift(), actor="boss2")
        return "/exceptions", {"entries": str(entry.index), "note": "seen"}

    def pit_findings_review(self):
        return f"/findings/{add_finding(self.floor)}", {"note": "seen"}

    def disputes_open_on_round(self):
        return f"/rounds/{self._round(LOSER)[1]}/dispute", {"words": "I won", "amount": "10"}

    def disputes_claim(self):
        fields = {"words": "I won", "amount": "20", "reason": "misheard"}
        return f"/disputes/{add_dispute(self.floor)}/claim", fields

    def disputes_decide(self):
        fields = {"outcome": "rejected", "grounds": "the cards are on record"}
        return f"/disputes/{add_dispute(self.floor)}/decision", fields

    def display_pair(self):
        return f"/displays/{self.floor.add_table()}", {"code": new_code()}

    def cameras_mark(self):
        mark_camera(self.floor, table=(table := self.floor.add_table()))
        return f"/tables/{table}/camera", {"mode": "none"}

    def teaching_overview(self):
        add_sample(self.floor)
        return "/teaching", {"action": "discard"}

    def teaching_add_picture(self):
        _empty_lesson(self.floor)
        return "/teaching/pictures", {"picture": as_png(strange_picture("8s 2d", 0))}

    def teaching_confirm(self):
        return f"/teaching/pictures/{add_sample(self.floor)}", {"use": "teach", "spot_0": "As"}

    def integrity_faults(self):
        now, digest = timestamp(self.floor.clock()), f"{self.floor.size():064x}"
        verdict = Verdict(now, "Test", 1, 0, 1, ("A fault",), (), digest, now)
        (self.floor.casino.folder / VERDICT_FILE).write_bytes(msgspec.json.encode(verdict))
        return "/integrity/faults", {"reason": "reported"} | APPROVED

    def settings_change(self):
        """Last, since a spoiled form that is accepted may take away the others' chips."""
        return "/settings", {"large_win": str(self.floor.size()), "reason": "new"} | APPROVED


class MonthForms:
    """A month closes only when all its shifts are signed off, so these have their own casino."""

    def __init__(self, floor, visit):
        self.floor = floor
        months.play_march(floor)

    def _open_month(self):
        with self.floor.casino.reading() as repo:
            is_closed = Month(repo, "2026-03").closed
        if is_closed:
            self.floor.do(record_event, MonthReopened("2026-03", "for a test"), "manager")
        months.set_bases(self.floor, months.BASES, threshold=50 + self.floor.size() % 2)

    def months_bases(self):
        return "/month/bases?month=2026-03", {"base_swedish-brag": "12", "threshold": "7"}

    def months_explain(self):
        self._open_month()
        return "/month/explain?month=2026-03", {"of_table:2": "yes", "explanation": "luck"}

    def months_close(self):
        self._open_month()
        months.explain(self.floor, "2026-03", *months.DEPARTURES)
        return "/month/close?month=2026-03", {"month": "2026-03"}

    def months_reopen(self):
        self.months_close()
        months.close(self.floor, "2026-03")
        return "/month/reopen?month=2026-03", {"reason": "a late slip"}
