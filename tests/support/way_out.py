"""The way out of any state, tried in a transaction that is then rolled back."""

from contextlib import suppress

from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.commands import VoidRound, void_round
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.unit_of_work import record_event, transaction
from tests.support.floor import FLOAT, count_of

WHY = "nobody else is on duty"


class _RollBackError(Exception):
    pass


def assert_can_be_finished(casino, numbers, random):
    """A pit boss alone closes these shifts, and with any one clerk signs them off.

    A dealer and two clerks can then give every signature that is owed.
    """
    with suppress(_RollBackError), transaction(casino, Request("nobody")) as work:
        for number in numbers:
            _Crew(work, number, random).finish()
        raise _RollBackError


class _Crew:
    def __init__(self, work, number, random):
        self.work, self.number = work, number
        active = [person for person in work.people() if person.active]
        random.shuffle(active)
        staff = {role: [each.username for each in active if each.role is role] for role in ev.Role}
        self.boss, self.clerks = staff[ev.Role.PIT_BOSS][0], staff[ev.Role.CAGE][:2]
        self.signers = {ev.Role.DEALER: staff[ev.Role.DEALER][:1], ev.Role.CAGE: self.clerks}

    def do(self, actor, use_case, command):
        self.work.request = Request(actor, self.work.request.id)
        use_case.__wrapped__(self.work, command)

    def shift(self):
        return self.work.shift(self.number)

    def finish(self):
        if not self.shift().closed:
            self._close(self.shift())
        if not (shift := self.shift()).drop:
            alone = WHY * (self.clerks[0] in shift.slip_clerks)
            counting = shifts.CountDrop(self.number, count_of(0), absent=alone)
            self.do(self.clerks[0], shifts.count_drop, counting)
        if not (shift := self.shift()).sign_off:
            signing = shifts.SignOffShift(self.number, shift.counted_win, "looked into")
            self.do(self.boss, shifts.sign_off_shift, signing)
        for absence in shift.owed:
            self._sign(absence)
        stage = self.shift().stage
        assert stage == "signed off" or (stage, len(self.clerks)) == ("signature owed", 1)

    def _close(self, shift):
        table = self.work.table(shift.table_id)
        if table.open_round:
            voiding = VoidRound(table.id, table.open_round.round, "other", "left open", absent=WHY)
            self.do(self.boss, void_round, voiding)
        for slip in shift.slips:
            if slip.status == "unsigned":
                alone = WHY * bool(slip.cage or slip.dealer)
                voiding = ev.SlipVoided(self.number, slip.number, "never came", absent=alone)
                self.do(self.boss, record_event, voiding)
        closing = ev.ShiftClosed(table.id, self.number, count_of(FLOAT), "", WHY)
        self.do(self.boss, record_event, closing)

    def _sign(self, absence):
        for signer in self.signers[absence.role]:
            with suppress(RefusalError):
                self.do(signer, record_event, ev.SignedLate(self.number, absence.recorded.entry))
                return
