"""Giving a signature that is owed, and voiding a round whose dealer has gone."""

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from dealer_assist.errors import Code, require
from dealer_assist.floor.entries import decode_entry
from dealer_assist.floor.events import Role, SignedLate
from dealer_assist.floor.registry import describe
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.commands import VoidRound, void_round
from dealer_assist.floor.shifts.queries import shift_with_absence
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.ledger.store import body_at
from dealer_assist.reporting.listing import Show
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.forms import View, figures_page, needed_signatory, typed

blueprint = Blueprint("absences", __name__)


@blueprint.get("/signatures/<int:entry>")
@allow(*REPORT_READERS, Role.CAGE)
def signature(entry: int) -> ResponseReturnValue:
    return sign(entry)


@blueprint.post("/signatures/<int:entry>")
@allow(Role.PIT_BOSS, Role.CAGE)
def sign(entry: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        shift = shift_with_absence(repo, entry)
        absences = shift.absences_in(entry)
        matter = absences[0].matter
        is_barred = me().role is Role.CAGE and not (matter.slip or matter.subject == "drop")
        require(not is_barred, Code.FORBIDDEN, "a dealer signs this, on a pit boss's screen")
        recorded = describe(repo, decode_entry(body_at(repo.connection, entry) or b""))
        standing = (
            None if matter.subject == "round" else shift.count_of(matter.subject, matter.slip)
        )
        context = {
            "show": Show(repo),
            "shift": shift,
            "absences": absences,
            "recorded": recorded,
            "standing": standing,
        }
        return View(standing, context)

    def submit(asking: Request) -> ResponseReturnValue:
        with casino().reading() as repo:
            shift = shift_with_absence(repo, entry)
        owing = next((each.role for each in shift.absences_in(entry) if not each.signed), None)
        asking = replace(asking, actor=needed_signatory("signer", "whoever was absent", owing))
        record_event(casino(), asking, SignedLate(shift.number, entry, typed("note")))
        flash("The signature is recorded.")
        return redirect(url_for(".signature", entry=entry))

    return figures_page("absences/sign.html", read, submit)


@blueprint.route("/rounds/<int:number>/void", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def void(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        record = repo.round(number)
        table = repo.table(record.bets.data.table)
        locked = table.open_round if record.status == "open" else None
        context = {"show": Show(repo), "record": record, "table": table, "locked": locked}
        return View((locked, table.dealer), context)

    def submit(asking: Request) -> ResponseReturnValue:
        require(typed("absent"), Code.BAD_TEXT, "say why no dealer can end this round")
        with casino().reading() as repo:
            locked = repo.round(number).bets.data
        command = VoidRound(locked.table, number, "other", "left open", absent=typed("absent"))
        void_round(casino(), asking, command)
        flash(f"Round {number} is void. Return its bets and fees.")
        return redirect(url_for("shifts.detail", number=locked.shift))

    return figures_page("absences/void.html", read, submit)
