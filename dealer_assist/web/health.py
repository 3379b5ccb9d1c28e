"""Whether this server can deal, for a load balancer or a monitor. It tells a stranger no more."""

from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue

from dealer_assist.errors import RefusalError
from dealer_assist.floor.health import check_can_record
from dealer_assist.web.access import casino, public

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
@public
def health() -> ResponseReturnValue:
    try:
        with casino().reading() as repo:
            repo.find_table(1)
    except RefusalError:
        return jsonify(status="no-database"), 503
    try:
        check_can_record(casino())
    except RefusalError:
        return jsonify(status="not-recording"), 503
    # Both answer 200, so that a balancer still sends people to the pages that explain them.
    signer = casino().signer
    return jsonify(status="halted" if signer.halt else "not-signing" if signer.trouble else "ok")
