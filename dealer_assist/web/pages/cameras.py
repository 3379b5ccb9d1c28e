"""The pit boss's page for choosing and marking a table's camera, and a demo's drawn pictures."""

from functools import partial
from hashlib import sha256
from io import BytesIO
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import msgspec
from flask import Blueprint, Response, flash, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue

from dealer_assist import vision
from dealer_assist.demo.drawn_round import cards_on_the_table
from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras import marks
from dealer_assist.floor.events import Role
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.cards import card_face
from dealer_assist.rules.games import BANK, Game
from dealer_assist.vision.drawn_table import DrawnTable
from dealer_assist.web.access import allow, casino
from dealer_assist.web.failures import sentence
from dealer_assist.web.forms import View, figures_page, typed
from dealer_assist.web.reports import run_frame_job
from dealer_assist.web.uploads import takes_a_file

if TYPE_CHECKING:
    from dealer_assist.web.marks_trial import Trial

blueprint = Blueprint("cameras", __name__)

_MOVED = "the camera has moved since it was last marked; fit the areas to the hands, and save"
_NO_CARD = (
    "no card is read surely; lay some face up in the areas. If some lie there already, they are "
    "too small, blurred or dark to read"
)


@blueprint.route("/tables/<int:table_id>/camera", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
@takes_a_file
def mark(table_id: int) -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        table = repo.table(table_id)
        game, seats = repo.game(table.settings.rules), table.settings.seats
        context = {
            "table": table,
            "game": game,
            "areas": msgspec.json.encode(table.camera.areas if table.camera else ()).decode(),
            "needs_marking_again": marks.needs_marking_again(table, game),
            "missing_extra": None if vision.is_installed() else vision.HOW_TO_INSTALL,
            "config": {
                "hands": marks.hand_names(game),
                "table": DrawnTable(game, seats).marks(ev.WHOLE)["areas"],
                "seat": _side_by_side(game),
                "trialUrl": url_for(".trial", table_id=table_id),
                "drawnUrl": url_for(".drawn_picture", table_id=table_id),
            },
        }
        return View((table.settings.rules, seats, table.camera), context)

    def submit(asking: Request) -> ResponseReturnValue:
        if typed("mode") == "none":
            record_event(casino(), asking, ev.CameraSet(table_id))
            flash("The camera is off. The dealer types the cards.")
        else:
            tried = _try_typed_marks(table_id)
            require(_reads_surely(tried), Code.BAD_TABLE, _NO_CARD)
            record_event(casino(), asking, ev.CameraSet(table_id, tried.camera))
            flash(" ".join(map(sentence, ("the camera is marked", *tried.warnings))))
        return redirect(url_for("pit.floor"))

    return figures_page("cameras/mark.html", read, submit)


@blueprint.post("/api/tables/<int:table_id>/camera-trial")
@allow(Role.PIT_BOSS)
@takes_a_file
def trial(table_id: int) -> ResponseReturnValue:
    """Takes the marking form, and says what is read in each area. It keeps nothing."""
    tried = _try_typed_marks(table_id)
    cards = [
        {"holder": holder, "hands": card.areas, "sure": card.sure, "x": card.x, "y": card.y}
        | {"face": "".join(card_face(card.card))}
        for holder, held in tried.cards.items()
        for card in held
    ]
    warnings = [
        *([_MOVED] if tried.has_moved else []),
        *([] if _reads_surely(tried) else [_NO_CARD]),
        *tried.warnings,
    ]
    return jsonify(cards=cards, warnings=list(map(sentence, warnings)))


@blueprint.get("/api/tables/<int:table_id>/drawn.jpg")
@allow(Role.DEALER, Role.PIT_BOSS)
def drawn_picture(table_id: int) -> ResponseReturnValue:
    require(casino().profile.demo, Code.NOT_FOUND, "only a demo has drawn pictures")
    with casino().reading() as repo:
        table = repo.table(table_id)
        game, cards = repo.game(table.settings.rules), cards_on_the_table(repo, table)
    # A terminal asks several times a second, and drawing is slow.
    response = Response(mimetype="image/jpeg", headers={"Cache-Control": "private, no-cache"})
    response.set_etag(sha256(repr((table.settings, cards)).encode()).hexdigest())
    if response.make_conditional(request).status_code == 200:
        jpeg = BytesIO()
        DrawnTable(game, table.settings.seats).picture(cards).save(jpeg, "JPEG", quality=90)
        response.data = jpeg.getvalue()
    return response


def _try_typed_marks(table_id: int) -> "Trial":
    vision.check_installed()
    from dealer_assist.web.marks_trial import try_marks

    camera = _typed_camera()
    with casino().reading() as repo:
        table = repo.table(table_id)
        game = repo.game(table.settings.rules)
    message = "a round is in play, and no card is read before every player has set"
    require(table.all_set or not table.open_round, Code.ROUND_OPEN, message)
    marks.check_suits(camera, game, table.settings.seats)
    marks.check_shapes(camera, game)
    picture = request.files["picture"].read() if "picture" in request.files else b""
    require(picture, Code.BAD_FILE, "the camera gave no picture")
    was = table.camera
    old_landmarks = was.landmarks if was and was.mode == camera.mode else ""
    return run_frame_job(partial(try_marks, picture, camera, old_landmarks))


def _typed_camera() -> ev.Camera:
    try:
        fields = {"mode": typed("mode"), "areas": msgspec.json.decode(typed("areas"))}
        camera = msgspec.convert(fields, ev.Camera)
    except (msgspec.DecodeError, RecursionError):
        raise RefusalError(Code.BAD_REQUEST, "choose a camera, and mark its areas") from None
    is_allowed = camera.mode != "drawn" or casino().profile.demo
    require(is_allowed, Code.NOT_A_DEMO, "only a demo has drawn pictures")
    return camera


def _reads_surely(tried: "Trial") -> bool:
    return any(card.sure for held in tried.cards.values() for card in held)


def _side_by_side(game: Game) -> list[dict[str, Any]]:
    """Areas that fill the picture of a camera that sees one seat at a time."""
    margin, widths = ev.WHOLE // 25, [size + 2 for size in game.layout]
    top, bottom = 3 * margin, ev.WHOLE - 3 * margin
    edges = [margin + (ev.WHOLE - 2 * margin) * end // sum(widths) for end in accumulate(widths)]
    return [
        {"holder": BANK, "hand": hand}
        | {"corners": [(left, top), (right, top), (right, bottom), (left, bottom)]}
        for hand, (left, right) in enumerate(zip((margin, *edges), edges, strict=False))
    ]
