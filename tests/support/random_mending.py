"""Random amendments of the counts, right and wrong, and random going on without a signer."""

from dataclasses import replace

from msgspec import structs

from dealer_assist.floor import events as ev
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import count_of
from tests.support.random_play import Play
from tests.support.random_rounds import Attempt

GONE = "went home"
SIGNED_OFF = ("signed off", "signature owed")
MENDING_MOVES = {
    **dict.fromkeys(("void_alone", "vouch_for_slip", "void_slip_alone"), 2),
    **dict.fromkeys(("count_alone", "sign_late"), 3),
    **dict.fromkeys(("amend_count", "amend_slip", "amend_explanation"), 6),
}
MENDING_MUST_HAPPEN = {
    *("opener amended", "closer amended", "drop amended", "slip amended", "explanation amended"),
    *("slip added", "slip restored", "slip voided by amendment", "miscount mended"),
    *("amended while open", "amended after the close", "sign-off reopened", "amended alone"),
    *("open alone", "close alone", "void alone", "void slip alone", "drop alone", "vouch"),
    "sign late",
}


class MendingPlay(Play):
    # Amendments

    def amend_count(self):
        shift = self._shift(*self.random.choice([["open"], ["awaiting sign-off"], SIGNED_OFF]))
        counted = ["opener", *["closer"] * bool(shift.closed), *["drop"] * bool(shift.drop)]
        figure = self.random.choice(counted)
        return self._amend(f"{figure} amended", shift, figure, None)

    def amend_slip(self):
        slips = [(shift, slip) for shift in self._recent_shifts() for slip in shift.slips]
        if not slips or self.chance(0.2):
            shift = self._shift("awaiting drop", *SIGNED_OFF)
            return self._amend("slip added", shift, "fill", None, illegal=not shift.closed)
        shift, slip = self.random.choice(slips)
        name, illegal = "slip restored" if slip.void else "slip amended", slip.status == "unsigned"
        return self._amend(name, shift, slip.kind, slip.number, illegal=illegal)

    def _amend(self, name, shift, figure, slip, *, illegal=False):
        counted, key = self.chips.shifts[shift.number], (figure, slip)
        true, was = counted.true[key], counted.recorded[key]
        now = 0 if slip and self.chance(0.3) else true + self.random.choice([0, 0, 500])
        needed = {} if figure == "drop" else {"dealer": self._dealer()}
        needed |= {"cage": self.someone(ev.Role.CAGE)} if figure in ("fill", "credit") else {}
        signers = {role: who for role, who in needed.items() if self.chance(0.8)}
        missing = len(needed) - len(signers)
        absent = GONE if missing and self.chance(0.9) else ""

        def then(event):
            assert event.was.total == was
            # A missed slip gets its number only now.
            counted.true[figure, event.slip] = counted.true.pop(key, 0)
            counted.recorded[figure, event.slip] = now
            counted.owed += missing
            assert self.floor.shift(shift.number).sign_off is None
            seen = {
                "miscount mended": was != true == now,
                "slip voided by amendment": slip and not now,
                "amended while open": not shift.closed,
                "amended after the close": shift.closed,
                "sign-off reopened": shift.sign_off,
                "amended alone": missing,
            }
            return [name for name, happened in seen.items() if happened]

        command = shifts.AmendCount(
            shift.number, figure, count_of(now), "counted again", slip, **signers, absent=absent
        )
        author = self.someone(ev.Role.CAGE if figure == "drop" else ev.Role.PIT_BOSS)
        illegal = illegal or bool(missing and not absent)
        return Attempt(name, shifts.amend_count, command, author, then, illegal=illegal)

    def amend_explanation(self):
        shift = self._shift(*SIGNED_OFF)
        # Few shifts would otherwise get as far as a sign-off.
        if shift.closed and not shift.sign_off and self.chance(0.9):
            return self.sign_off() if shift.drop else self.count_drop()
        command = shifts.AmendExplanation(shift.number, f"tape {self.random.random()}", "mistyped")
        name, illegal = "explanation amended", not shift.sign_off
        return self._by_boss(name, shifts.amend_explanation, command, illegal=illegal)

    # Absent signers

    def _alone(self, attempt, owed=1, **unsigned):
        """The same attempt, with a reason in place of some of its signatures."""

        def then(event):
            seen = attempt.then(event)
            self.chips.shifts[getattr(event, "shift", self.state.shift)].owed += owed
            return seen

        command = structs.replace(attempt.command, absent=GONE, **unsigned)
        return replace(attempt, name=f"{attempt.name} alone", command=command, then=then)

    def open_shift(self):
        attempt = super().open_shift()
        return self._alone(attempt, dealer="") if self.chance(0.3) else attempt

    def close_shift(self):
        attempt = super().close_shift()
        return self._alone(attempt, dealer="") if self.chance(0.3) else attempt

    def void_alone(self):
        boss = self.someone(ev.Role.PIT_BOSS)
        return replace(self._alone(self.void()), actor=boss, needs_approval=False)

    def count_alone(self):
        return self._alone(self.count_drop())

    def void_slip_alone(self):
        attempt = self.void_slip()
        if not isinstance(event := attempt.command, ev.SlipVoided):
            return attempt
        slip = self.floor.shift(event.shift).slip(event.slip)
        owed = 2 if slip.status == "complete" else bool(slip.cage) + bool(slip.dealer)
        return self._alone(attempt, owed, cage=None, dealer=None)

    def vouch_for_slip(self):
        if not (shift := self._shift("open")).slips:
            return self.order_slip()
        slip = self._slip(shift)

        def then(_):
            self._deliver(slip)
            self.chips.shift.owed += (not slip.cage) + (not slip.dealer)

        event, illegal = ev.SlipSigned(shift.number, slip.number, GONE), slip.status != "unsigned"
        return self._by_boss("vouch", record_event, event, then=then, illegal=illegal)

    def sign_late(self):
        if not (shift := self._shift("open", "awaiting drop", "signature owed")).absences:
            return self.close_shift()
        absence = self.random.choice(shift.owed or shift.absences)

        def then(_):
            self.chips.shifts[shift.number].owed -= 1

        event, signer = ev.SignedLate(shift.number, absence.recorded.entry), absence.role
        details = {"then": then, "illegal": not shift.owed}
        return Attempt("sign late", record_event, event, self.someone(signer), **details)
