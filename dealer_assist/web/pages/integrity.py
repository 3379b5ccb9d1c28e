"""The regulator's home: the ledger's integrity, and the evidence to take away."""

from io import BytesIO

from flask import Blueprint, Response, current_app, flash, redirect, render_template, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from dealer_assist.audit.verify.background import BackgroundVerifier
from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.admin.integrity import integrity_of
from dealer_assist.floor.admin.verdict import (
    AcknowledgeFaults,
    acknowledge_faults,
    alarm_in_words,
    standing_verdict,
)
from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.events import Role
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.receipts import make_receipt
from dealer_assist.reporting import integrity_listings as listings
from dealer_assist.reporting import jobs
from dealer_assist.reporting.bundle import zip_bundle
from dealer_assist.reporting.listing import Show
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.downloads import download
from dealer_assist.web.forms import View, figures_page, typed, typed_number
from dealer_assist.web.lists import named_csv
from dealer_assist.web.reports import JobRunner, write_report

blueprint = Blueprint("integrity", __name__, url_prefix="/integrity")

_AUDITORS = (Role.MANAGER, Role.REGULATOR)


@blueprint.record_once
def _add_verifier(state: BlueprintSetupState) -> None:
    runner: JobRunner = state.app.extensions["jobs"]
    # Nobody waits for it, so it takes no report's slot and is never abandoned.
    state.app.extensions["verifier"] = BackgroundVerifier(
        state.app.extensions["casino"],
        lambda scratch: runner.run(jobs.verify, scratch, lambda: False),
    )


def verifier() -> BackgroundVerifier:
    background: BackgroundVerifier = current_app.extensions["verifier"]
    return background


@blueprint.app_template_global()
def verdict_alarm() -> str | None:
    verdict = standing_verdict(casino()).alarming
    return alarm_in_words(casino(), verdict) if verdict else None


@blueprint.get("")
@allow(*_AUDITORS)
def status() -> ResponseReturnValue:
    integrity, has_outside = integrity_of(casino()), bool(casino().signer.outside)
    with casino().reading() as repo:
        show, last_round = Show(repo), repo.counters.last_round
        parts = {
            "checkpoints": listings.checkpoints(
                show, integrity.checkpoints, has_outside=has_outside
            ),
            "keys": listings.keys(show, reversed(integrity.origins)),
            "rules": listings.rule_history(show),
        }
    return named_csv("ledger", parts) or render_template(
        "integrity/status.html",
        integrity=integrity,
        run=verifier().latest,
        percent_done=verifier().percent_done,
        trouble=verifier().trouble,
        standing=standing_verdict(casino()),
        parts=parts,
        last_round=last_round,
        has_pictures=PictureStore(casino().folder).folder.is_dir(),
    )


@blueprint.post("/verify")
@allow(*_AUDITORS)
def verify() -> ResponseReturnValue:
    verifier().start(me().name)
    return redirect(url_for(".status"))


@blueprint.route("/faults", methods=["GET", "POST"])
@allow(*REPORT_READERS, Role.ADMIN)
def faults() -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        standing = standing_verdict(casino())
        context = {"standing": standing, "has_dealt": repo.counters.last_round}
        return View(standing.verdict and standing.verdict.digest, context)

    def submit(asking: Request) -> ResponseReturnValue:
        acknowledge_faults(casino(), asking, AcknowledgeFaults(typed("reason")))
        flash("The faults are acknowledged on the record.")
        return redirect(url_for(".faults"))

    return figures_page("integrity/faults.html", read, submit)


@blueprint.get("/bundle.zip")
@allow(*_AUDITORS)
def bundle() -> Response:
    zipped, signed = write_report(zip_bundle, pictures=bool(typed("pictures")))
    return download(f"ledger-{signed.size}", "zip", "application/zip", zipped)


@blueprint.get("/checkpoint")
@allow(*_AUDITORS)
def checkpoint() -> Response:
    with casino().reading() as repo:
        signed = casino().signer.checkpoint(repo.connection)
    file = BytesIO(str(signed).encode())
    return download(f"ledger-{signed.size}", "checkpoint", "text/plain", file)


@blueprint.get("/receipt")
@allow(*REPORT_READERS)
def find_receipt() -> ResponseReturnValue:
    if (number := typed_number("round", "round")) is None:
        raise RefusalError(Code.BAD_NUMBER, "give the number of a round")
    return redirect(url_for(".receipt", number=number))


@blueprint.get("/receipt/<int:number>")
@allow(*REPORT_READERS)
def receipt(number: int) -> Response:
    file = BytesIO(make_receipt(casino(), number))
    return download(f"receipt-round-{number}", "json", "application/json", file)
