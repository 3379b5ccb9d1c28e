"""The house-edge audit's findings on the floor, and signing a review of one."""

from flask import Blueprint, current_app, flash, redirect, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from dealer_assist.audit.edge.background import BackgroundAuditor
from dealer_assist.errors import or_not_found
from dealer_assist.floor.findings.commands import ReviewFinding, review_finding
from dealer_assist.floor.findings.queries import recorded_findings
from dealer_assist.floor.findings.rules import REVIEWERS
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.reporting.house_edge_watch import audit_new_play
from dealer_assist.reporting.listing import Show
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.forms import View, figures_page, typed
from dealer_assist.web.reports import JobRunner

blueprint = Blueprint("findings", __name__)


@blueprint.record_once
def _add_auditor(state: BlueprintSetupState) -> None:
    runner: JobRunner = state.app.extensions["jobs"]
    state.app.extensions["auditor"] = BackgroundAuditor(
        state.app.extensions["casino"],
        lambda scratch: runner.run(audit_new_play, scratch, lambda: False),
    )


def auditor() -> BackgroundAuditor:
    background: BackgroundAuditor = current_app.extensions["auditor"]
    return background


@blueprint.route("/findings/<int:number>", methods=["GET", "POST"])
@allow(*REPORT_READERS)
def review(number: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        found = or_not_found(recorded_findings(repo).get(number), f"there is no finding {number}")
        reviews = [(Show(repo).person(each.actor).text, each) for each in found.reviews]
        context = {
            "raised": found.raised,
            "reviews": reviews,
            "may_review": me().role in REVIEWERS and me().username != found.raised.data.username,
        }
        return View(len(reviews), context)

    def submit(asking: Request) -> ResponseReturnValue:
        review_finding(casino(), asking, ReviewFinding(number, typed("note")))
        flash(f"Your review of finding {number} is on the record.")
        return redirect(url_for("pit.floor"))

    return figures_page("house_edge/review.html", read, submit)
