"""The pit boss's pages for teaching the card reader the casino's own deck."""

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import astuple

from dealer_assist import vision
from dealer_assist.data_folder import LESSON_FOLDER, READER_FOLDER
from dealer_assist.errors import Code, RefusalError, quoted, refusals_about, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.teaching import taught_model, teachings_in_force
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.cards import CARD_TEXT, DECK, JOKER, card_face, cards_text, parse_cards
from dealer_assist.vision.lesson import (
    PICTURE,
    USES,
    WITH_READS,
    Answer,
    Confirmation,
    Lesson,
    Sample,
    Use,
    cards_shown,
)
from dealer_assist.web.access import allow, casino
from dealer_assist.web.failures import sentence, status_of
from dealer_assist.web.forms import View, figures_page, form_page, typed
from dealer_assist.web.reports import make_report
from dealer_assist.web.uploads import MAX_PICTURE_REQUEST_BYTES, takes_a_file

blueprint = Blueprint("teaching", __name__, url_prefix="/teaching")

# The rest of the request is the form around the file.
_MOST_FILE_BYTES = MAX_PICTURE_REQUEST_BYTES // 1_000_000 * 1_000_000
_MOST_NAME = 80
_ANSWERS: dict[str, Answer] = {"no card": "no card", "left out": "left out"}
_ANSWERS |= {text: card for card, text in enumerate(CARD_TEXT)}


@blueprint.route("", methods=["GET", "POST"])
@allow(ev.Role.PIT_BOSS)
def overview() -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        model, samples = taught_model(repo), _lesson().samples()
        trial = _lesson().trial(model)
        context = {
            "not_installed": not vision.is_installed() and vision.HOW_TO_INSTALL,
            "teachings": [(each, repo.person(each.actor)) for each in teachings_in_force(repo)],
            "is_lost": model and vision.is_installed() and not _is_kept(model),
            "samples": samples,
            "taught": cards_shown(samples, "teach"),
            "tested": cards_shown(samples, "test"),
            "trial": trial,
            "deck": DECK,
            "joker": JOKER,
            "card_face": card_face,
            "most_bytes": _MOST_FILE_BYTES,
        }
        return View([model, [each.id for each in samples], trial and trial.basis], context)

    def submit(asking: Request) -> ResponseReturnValue:
        actions = {"try": _try, "adopt": _adopt, "discard": _discard, "undo": _undo}
        require(typed("action") in actions, Code.BAD_REQUEST, "the form names no action")
        actions[typed("action")](asking)
        return redirect(url_for(".overview"))

    return figures_page("teaching/overview.html", read, submit)


def _try(asking: Request) -> None:
    vision.check_installed()
    from dealer_assist.web.teaching_jobs import try_teaching

    make_report(try_teaching)


def _adopt(asking: Request) -> None:
    vision.check_installed()
    from dealer_assist.vision.taught import keep_layer

    with casino().reading() as repo:
        model = taught_model(repo)
    trial = _lesson().trial(model)
    # The second of two taps finds the teaching adopted, and its lesson gone.
    if not model or typed("model") != model:
        if not trial or trial.model != typed("model"):
            message = "the pictures or the reader have changed since that result; teach it again"
            raise RefusalError(Code.CONFLICT, message)
        # The file comes first, so that the ledger never names a reader that was not kept.
        keep_layer(casino().folder / READER_FOLDER, trial.last_layer)
        scores = [ev.ReaderScore(*astuple(score)) for score in (trial.before, trial.after)]
        record_event(casino(), asking, ev.ReaderTaught(trial.model, *scores))
        _lesson().discard()
    flash("Every table now reads with what was taught.")


def _discard(asking: Request) -> None:
    if asking.check_unchanged and _lesson().samples():
        with casino().reading() as repo:
            asking.check_unchanged(repo)
    _lesson().discard()
    flash("The pictures are discarded, and the reader is as it was.")


def _undo(asking: Request) -> None:
    record_event(casino(), asking, ev.TeachingUndone(typed("model")))
    flash("The teaching is undone. Every table reads as it did before it.")


@blueprint.post("/pictures")
@allow(ev.Role.PIT_BOSS)
@takes_a_file
def add_picture() -> ResponseReturnValue:
    """For the page's script, which sends one picture at a time."""
    try:
        vision.check_installed()
        from dealer_assist.web import teaching_jobs

        if (file := request.files.get("picture")) is None:
            raise RefusalError(Code.BAD_REQUEST, "no picture was sent")
        name = (file.filename or "Picture")[:_MOST_NAME]
        sample_id = make_report(teaching_jobs.add_picture, name, file.read())
    except RefusalError as refusal:
        return {"problem": sentence(refusal.message)}, status_of(refusal)
    return {"page": url_for(".confirm", sample_id=sample_id)}


@blueprint.route("/pictures/<sample_id>", methods=["GET", "POST"])
@allow(ev.Role.PIT_BOSS)
def confirm(sample_id: str) -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        if typed("action") == "remove":
            lesson.remove(sample.id)
        else:
            lesson.confirm(sample, _typed_confirmation(sample))
        waiting = [each for each in lesson.samples() if not each.confirmed]
        return redirect(
            url_for(".confirm", sample_id=waiting[0].id) if waiting else url_for(".overview")
        )

    lesson = _lesson()
    sample = lesson.sample(sample_id)
    reads = tuple(spot.read for spot in sample.spots)
    shown = sample.confirmed or Confirmation(_likely_use(sample, lesson.samples()), reads)
    return form_page(
        "teaching/confirm.html",
        submit,
        sample=sample,
        use=shown.use,
        answers=[each if isinstance(each, str) else CARD_TEXT[each] for each in shown.answers],
        missed=cards_text(shown.missed),
        cards=[(text, card_face(card)) for card, text in enumerate(CARD_TEXT)],
    )


@blueprint.get("/pictures/<sample_id>/<name>.jpg")
@allow(ev.Role.PIT_BOSS)
def image(sample_id: str, name: str) -> ResponseReturnValue:
    sample = _lesson().sample(sample_id)
    file = _lesson().image(sample.id, name)
    # The file system is asked only about our own names, since it fails on one that is too long.
    names = (PICTURE, WITH_READS, *map(str, range(len(sample.spots))))
    is_there = name in names and file.is_file()
    require(is_there, Code.NOT_FOUND, "there is no such picture")
    response = send_file(file.absolute())
    # Once a picture has been removed and added again, its cut-outs may be of other spots.
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.errorhandler(OSError)
def _cannot_write(error: OSError) -> ResponseReturnValue:
    message = f"the server could not write to its data folder ({error.strerror}); tell an admin"
    return render_template("failure.html", message=message), 503


def _typed_confirmation(sample: Sample) -> Confirmation:
    answers = [typed(f"spot_{number}") for number in range(len(sample.spots))]
    for answer in answers:
        require(answer in _ANSWERS, Code.UNKNOWN_CARD, f"{quoted(answer)} is not a card")
    if (use := next((each for each in USES if each == typed("use")), None)) is None:
        raise RefusalError(Code.BAD_REQUEST, "say whether the picture is to teach or to test with")
    with refusals_about("the cards that were missed"):
        missed = parse_cards(typed("missed"))
    return Confirmation(use, tuple(_ANSWERS[answer] for answer in answers), missed)


def _likely_use(sample: Sample, samples: list[Sample]) -> Use:
    """Jokers do not count, since print on the felt is often read as one."""
    taught = cards_shown(samples, "teach")
    is_new = any(spot.read in DECK and spot.read not in taught for spot in sample.spots)
    return "teach" if is_new or not taught else "test"


def _is_kept(model: str) -> bool:
    from dealer_assist.vision.taught import kept_layer

    return kept_layer(casino().folder / READER_FOLDER, model) is not None


def _lesson() -> Lesson:
    return Lesson(casino().folder / LESSON_FOLDER)
