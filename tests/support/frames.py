"""A table's camera, and frames as the reader would give them."""

from base64 import b64encode
from io import BytesIO

from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras import frames
from dealer_assist.floor.cameras.sightings import Proposal
from dealer_assist.floor.rounds.card_entry import CardEntry
from dealer_assist.floor.rounds.drafts import SaveDraft, save_draft
from dealer_assist.floor.tables.versions import latest_round
from dealer_assist.floor.unit_of_work import record_event
from tests.support.card_pictures import table_picture

MODEL = "ab" * 32


def as_frame(picture):
    file = BytesIO()
    picture.save(file, "JPEG", quality=90)
    return b64encode(file.getvalue()).decode()


BLANK_FRAME = as_frame(table_picture(size=(64, 48)))


def mark_camera(floor, mode="one-seat", table=1):
    """A row for each holder, with its hands side by side. The top tenth is not marked."""
    with floor.casino.reading() as repo:
        settings = repo.table(table).settings
        game = repo.game(settings.rules)
    holders = [0] if mode == "one-seat" else game.holders(range(1, settings.seats + 1))
    width, height = ev.WHOLE // len(game.layout), 9000 // len(holders)
    areas = [
        ev.Area(holder, hand, _box(hand * width, 1000 + row * height, width - 1, height - 1))
        for row, holder in enumerate(holders)
        for hand in range(len(game.layout))
    ]
    floor.do(record_event, ev.CameraSet(table, ev.Camera(mode, tuple(areas))), "boss")


def _box(x, y, width, height):
    return ((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def open_round(floor, table=1):
    with floor.casino.reading() as repo:
        return latest_round(repo, repo.table(table))


def say_all_set(floor, table=1):
    draft = SaveDraft(table, *open_round(floor, table), 0, CardEntry(), all_set=True)
    save_draft(floor.casino, floor.state(table).dealer, draft)


def show(floor, hands, times=2):
    """From {holder: "As Kd? / 7h"}. The text stands for the picture too. Returns the proposals."""
    frame = frames.Frame("dealer", 1, *open_round(floor), list(hands))
    shots = {
        holder: frames.Shot(tuple(map(_group, text.split("/"))), text.encode(), MODEL)
        for holder, text in hands.items()
    }
    for _ in range(times):
        with floor.casino.reading() as repo:
            watch = frames.watch_of(repo, frame)
        watch = frames.take_frame(floor.casino, frame, watch, shots)
    return {
        holder: " ".join(":".join(filter(None, (p.card, p.doubt))) for p in places)
        for holder, places in watch.proposals().items()
    }


def _group(text):
    return tuple(
        Proposal(word[:2], "unsure" if "?" in word else None, 0.5, 0.5, 0.1, 0)
        for word in text.split()
    )
