"""Whether this server can deal, for a load balancer or a monitor. It tells a stranger no more."""

from flask import Blueprint, current_app, jsonify
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from dealer_assist.floor.admin.verdict import standing_verdict
from dealer_assist.floor.health import DatabaseProbe
from dealer_assist.web.access import casino, public
from dealer_assist.web.pages.integrity import verifier

blueprint = Blueprint("health", __name__)


@blueprint.record_once
def _add_probe(state: BlueprintSetupState) -> None:
    state.app.extensions["probe"] = DatabaseProbe(state.app.extensions["casino"].database)


@blueprint.get("/health")
@public
def health() -> ResponseReturnValue:
    probe: DatabaseProbe = current_app.extensions["probe"]
    if not probe.can_read():
        return jsonify(status="no-database"), 503
    if not probe.can_write():
        return jsonify(status="not-recording"), 503
    # These answer 200, so that a balancer still sends people to the pages that explain them.
    worst_first = {
        "halted": casino().signer.halt,
        "not-sound": standing_verdict(casino()).alarming,
        "not-signing": casino().signer.trouble,
        "not-verified": verifier().trouble or verifier().is_overdue,
    }
    return jsonify(status=next((status for status, is_so in worst_first.items() if is_so), "ok"))
