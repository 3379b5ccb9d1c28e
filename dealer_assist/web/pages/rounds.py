"""Finding a round, and replaying it."""

from functools import partial

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, or_not_found, require
from dealer_assist.floor.cameras.evidence import cards_of
from dealer_assist.floor.cameras.pictures import PictureState, PictureStore
from dealer_assist.floor.disputes.state import disputes_about
from dealer_assist.floor.events import ReadHand, Role
from dealer_assist.floor.journal import round_exceptions
from dealer_assist.floor.registry import describe
from dealer_assist.floor.rounds.explanation import explain
from dealer_assist.floor.rounds.search import OUTCOMES, RoundSearch
from dealer_assist.reporting import dispute_listings, floor_listings, jobs, paged_lists
from dealer_assist.reporting.listing import Show
from dealer_assist.rules.cards import setting_faces
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.downloads import job_download
from dealer_assist.web.forms import typed, typed_amount, typed_number, typed_time
from dealer_assist.web.lists import list_page, wants_csv

blueprint = Blueprint("rounds", __name__, url_prefix="/rounds")


@blueprint.get("")
@allow(*REPORT_READERS)
def search() -> ResponseReturnValue:
    if wants_csv() and not typed("csv"):
        return job_download("hands", jobs.hands_file, _typed_search())
    with casino().reading() as repo:
        tables, people = repo.tables(), repo.people()
    return list_page(
        "rounds/search.html",
        "rounds",
        lambda: partial(paged_lists.rounds, _typed_search()),
        tables=[(table.id, table.settings.name) for table in tables],
        dealers=[(each.username, each.name) for each in people if each.has_been(Role.DEALER)],
        outcomes=[(outcome, outcome) for outcome in OUTCOMES],
    )


def _typed_search() -> RoundSearch:
    return RoundSearch(
        number=typed_number("number", "the round"),
        shift=typed_number("shift", "the shift"),
        table=typed_number("table", "the table"),
        dealer=typed("dealer") or None,
        opened_from=typed_time("from", "from", latest=False),
        opened_before=typed_time("before", "before", latest=True),
        seat=typed_number("seat", "the seat"),
        player=typed("player") or None,
        outcome=typed("outcome") or None,
        amount=typed_amount("amount", "the amount") if typed("amount") else None,
        won_at_least=typed_amount("won", "the win") if typed("won") else None,
    )


@blueprint.get("/<int:number>")
@allow(*REPORT_READERS)
def replay(number: int) -> ResponseReturnValue:
    with casino().reading() as repo:
        record = repo.round(number)
        game, show = repo.game(record.bets.data.rules), Show(repo)
        corrected = record.settled if record.corrections else None
        return render_template(
            "rounds/replay.html",
            record=record,
            game=game,
            show=show,
            standing=explain(game, record.settlement) if record.settlement else None,
            original=explain(game, corrected.data.settlement) if corrected else None,
            void_cause=describe(repo, record.voided) if record.voided else None,
            history=floor_listings.exceptions(show, round_exceptions(repo, number)),
            disputes=dispute_listings.disputes(show, disputes_about(repo, {number})),
            faces=setting_faces,
            pictures=[(read, _fetch(number, read)[0]) for read in record.reads],
            cards_of=partial(cards_of, record.settled.data.settlement if record.settled else None),
        )


@blueprint.get("/<int:number>/pictures/<int:holder>")
@allow(*REPORT_READERS)
def picture(number: int, holder: int) -> Response:
    with casino().reading() as repo:
        read = next((each for each in repo.round(number).reads if each.holder == holder), None)
    state, jpeg = _fetch(number, or_not_found(read, "the camera read no such hand"))
    require(state == "sound", Code.NOT_FOUND, f"the picture is {state}")
    return Response(jpeg, mimetype="image/jpeg")


def _fetch(number: int, read: ReadHand) -> tuple[PictureState, bytes]:
    return PictureStore(casino().folder).fetch(number, read, casino().clock().date())
