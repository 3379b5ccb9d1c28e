"""The regulator's home: the ledger's integrity, and the evidence to take away."""

from io import BytesIO

from flask import Blueprint, Response, current_app, redirect, render_template, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from dealer_assist.audit.verify.background import BackgroundVerifier
from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.admin.integrity import integrity_of
from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.events import Role
from dealer_assist.floor.rounds.receipts import make_receipt
from dealer_assist.reporting import integrity_listings as listings
from dealer_assist.reporting import jobs
from dealer_assist.reporting.bundle import zip_bundle
from dealer_assist.reporting.listing import Show
from dealer_assist.web.access import REPORT_READERS, allow, casino, me
from dealer_assist.web.downloads import download
from dealer_assist.web.forms import typed, typed_number
from dealer_assist.web.lists import named_csv
from dealer_assist.web.reports import JobRunner, write_report

blueprint = Blueprint("integrity", __name__, url_prefix="/integrity")


@blueprint.record_once
def _add_verifier(state: BlueprintSetupState) -> None:
    runner: JobRunner = state.app.extensions["jobs"]
    # Nobody waits for it, so it takes no report's slot and is never abandoned.
    state.app.extensions["verifier"] = BackgroundVerifier(
        lambda scratch: runner.run(jobs.verify, scratch, lambda: False)
    )


@blueprint.get("")
@allow(Role.REGULATOR)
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
        run=current_app.extensions["verifier"].latest,
        parts=parts,
        last_round=last_round,
        has_pictures=PictureStore(casino().folder).folder.is_dir(),
    )


@blueprint.post("/verify")
@allow(Role.REGULATOR)
def verify() -> ResponseReturnValue:
    current_app.extensions["verifier"].start(timestamp(casino().clock()), me().name)
    return redirect(url_for(".status"))


@blueprint.get("/bundle.zip")
@allow(Role.REGULATOR)
def bundle() -> Response:
    zipped, signed = write_report(zip_bundle, pictures=bool(typed("pictures")))
    return download(f"ledger-{signed.size}", "zip", "application/zip", zipped)


@blueprint.get("/checkpoint")
@allow(Role.REGULATOR)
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
