"""Opening a dispute on a round, deciding it, and putting either right."""

from typing import Any, get_args

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.disputes.commands import OpenDispute, open_dispute
from dealer_assist.floor.disputes.state import Dispute, disputes_about, read_dispute
from dealer_assist.floor.registry import describe
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting import dispute_listings, paged_lists
from dealer_assist.reporting.dispute_report import dispute_report, where_and_when
from dealer_assist.reporting.listing import Show
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.downloads import pdf_download
from dealer_assist.web.forms import (
    View,
    figures_page,
    typed,
    typed_amount,
    typed_number,
    typed_numbers,
)
from dealer_assist.web.lists import list_page
from dealer_assist.web.reports import make_report

blueprint = Blueprint("disputes", __name__)


@blueprint.get("/disputes")
@allow(*REPORT_READERS)
def dispute_list() -> ResponseReturnValue:
    return list_page("disputes/list.html", "disputes", lambda: paged_lists.disputes)


@blueprint.get("/disputes/<int:number>")
@allow(*REPORT_READERS)
def detail(number: int) -> ResponseReturnValue:
    with casino().reading() as repo:
        show, dispute = Show(repo), read_dispute(repo, number)
        record = repo.round(dispute.round)
        return render_template(
            "disputes/detail.html",
            dispute=dispute,
            headline=dispute_listings.headline(show, dispute, record),
            warning=dispute_listings.payment_warning(show, dispute, record),
            claimant=dispute_listings.seat_in_words(dispute.claim.seat, record),
            corrections=dispute_listings.corrections(show, dispute, record),
            history=dispute_listings.history(show, dispute),
            **_about_round(repo, dispute.round),
        )


@blueprint.get("/disputes/<int:number>/report.pdf")
@allow(*REPORT_READERS)
def report(number: int) -> ResponseReturnValue:
    return pdf_download(f"dispute-{number}", make_report(dispute_report, number, me().name))


@blueprint.route("/rounds/<int:number>/dispute", methods=["GET", "POST"])
@allow(ev.Role.PIT_BOSS)
def open_on_round(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        earlier = disputes_about(repo, {number})
        context = {"earlier": earlier, **_about_round(repo, number)}
        return View([each.number for each in earlier], context)

    def submit(asking: Request) -> ResponseReturnValue:
        opened = open_dispute(casino(), asking, OpenDispute(number, _typed_claim()))
        return _show(opened.data.dispute, "is open")

    return figures_page("disputes/claim.html", read, submit)


@blueprint.route("/disputes/<int:number>/claim", methods=["GET", "POST"])
@allow(ev.Role.PIT_BOSS)
def claim(number: int) -> ResponseReturnValue:
    def submit(asking: Request) -> ResponseReturnValue:
        was = _as_it_was_before(asking, number)
        event = ev.ClaimAmended(number, was.round, was.claim, _typed_claim(), typed("reason"))
        record_event(casino(), asking, event)
        return _show(number, "has its amended claim")

    return figures_page("disputes/claim.html", lambda repo: _view(repo, number), submit)


@blueprint.route("/disputes/<int:number>/decision", methods=["GET", "POST"])
@allow(ev.Role.PIT_BOSS)
def decide(number: int) -> ResponseReturnValue:
    """Records the decision, or amends the one that stands."""

    def submit(asking: Request) -> ResponseReturnValue:
        was, now = _as_it_was_before(asking, number), _typed_decision()
        event: ev.DisputeEvent
        if was.decision:
            event = ev.DecisionAmended(number, was.round, was.decision, now, typed("reason"))
        elif now:
            event = ev.DisputeDecided(number, was.round, now)
        else:
            raise RefusalError(Code.CONFLICT, f"dispute {number} is open already")
        record_event(casino(), asking, event)
        return _show(number, f"is {now.outcome if now else 'open again'}")

    return figures_page("disputes/decide.html", lambda repo: _view(repo, number), submit)


def _as_it_was_before(asking: Request, number: int) -> Dispute:
    """A form that is sent twice must give the same event, so its own entry is left out."""
    with casino().reading() as repo:
        return read_dispute(repo, number, before=asking.id)


def _view(repo: Repository, number: int) -> View:
    dispute = read_dispute(repo, number)
    amendments = repo.round(dispute.round).amendments
    corrections = [(entry, describe(repo, entry)) for entry in amendments]
    context = {"dispute": dispute, "corrections": corrections, **_about_round(repo, dispute.round)}
    return View((dispute.claim, dispute.decision, len(amendments)), context)


def _about_round(repo: Repository, number: int) -> dict[str, Any]:
    show, record = Show(repo), repo.round(number)
    seats = range(1, repo.shift(record.bets.data.shift).settings.seats + 1)
    return {
        "show": show,
        "record": record,
        "place": where_and_when(show, record),
        "seats": [
            (seat or "", dispute_listings.seat_in_words(seat, record)) for seat in (None, *seats)
        ],
    }


def _typed_claim() -> ev.Claim:
    amount = typed_amount("amount", "the amount claimed")
    return ev.Claim(typed("words"), amount, typed_number("seat", "the seat"))


def _typed_decision() -> ev.Decision | None:
    if typed("outcome") == "open":
        return None
    outcome: Any = typed("outcome")
    message = "choose whether the claim is upheld, rejected or withdrawn"
    require(outcome in get_args(ev.DisputeOutcome), Code.BAD_REQUEST, message)
    has_award = typed("awarded") or outcome == "upheld"
    awarded = typed_amount("awarded", "the amount awarded") if has_award else 0
    linked = tuple(sorted(typed_numbers("corrections", "the corrections")))
    return ev.Decision(outcome, typed("grounds"), awarded, linked)


def _show(number: int, news: str) -> ResponseReturnValue:
    flash(f"Dispute {number} {news}.")
    return redirect(url_for(".detail", number=number))
