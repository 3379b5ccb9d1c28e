"""A round's receipt on a player's phone. Its address is all that admits the reader."""

import hmac
import re
from base64 import urlsafe_b64encode

from flask import Blueprint, Response, current_app, render_template, url_for

from dealer_assist.errors import Code, RefusalError
from dealer_assist.floor.rounds.public import public_round
from dealer_assist.reporting.for_players import players_receipt
from dealer_assist.reporting.qr_codes import qr_svg
from dealer_assist.rules.cards import setting_faces
from dealer_assist.web.access import casino, public
from dealer_assist.web.downloads import pdf_download
from dealer_assist.web.reports import make_public_report

blueprint = Blueprint("player_receipts", __name__, url_prefix="/r")

_TOKEN = re.compile(r"([1-9][0-9]{0,9})-[A-Za-z0-9_-]{24}")


def token_for(number: int) -> str:
    """For an ended round. A restored casino, which may deal the number again, has another key."""
    mac = hmac.digest(current_app.config["SECRET_KEY"], b"player's receipt %d" % number, "sha256")
    return f"{number}-{urlsafe_b64encode(mac[:18]).decode()}"


def _round_of(token: str) -> int:
    found = _TOKEN.fullmatch(token)
    if not (found and hmac.compare_digest(token, token_for(int(found[1])))):
        message = "there is no receipt at this address; scan the code again, or ask the pit boss"
        raise RefusalError(Code.NOT_FOUND, message)
    return int(found[1])


@blueprint.get("/<token>")
@public
def page(token: str) -> str:
    with casino().reading() as repo:
        record = repo.round(_round_of(token))
        played, table = public_round(repo, record), repo.table(record.bets.data.table).settings.name
    return render_template(
        "display/receipt.html", played=played, table_name=table, token=token, faces=setting_faces
    )


@blueprint.get("/<token>/receipt.pdf")
@public
def pdf(token: str) -> Response:
    number = _round_of(token)
    return pdf_download(f"receipt-round-{number}", make_public_report(players_receipt, number))


@blueprint.get("/<token>/code.svg")
@public
def code(token: str) -> Response:
    _round_of(token)
    response = Response(
        qr_svg(url_for(".page", token=token, _external=True)), mimetype="image/svg+xml"
    )
    # The display draws it again at each change of the table.
    response.cache_control.private, response.cache_control.max_age = True, 600
    return response
