"""The pool's job of reading a camera's frame. It needs the `camera` extra."""

from collections.abc import Mapping, Sequence

from dealer_assist.data_folder import READER_FOLDER
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.frames import Shot, outlines_of
from dealer_assist.floor.cameras.sightings import Doubt, Proposal
from dealer_assist.floor.cameras.teaching import taught_model
from dealer_assist.floor.casino import Casino
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.vision.alignment import has_moved
from dealer_assist.vision.pictures import open_picture
from dealer_assist.vision.reader import Reader
from dealer_assist.vision.seats import LyingCard, read_seat
from dealer_assist.vision.taught import reader_of


def reader_in_use(casino: Casino) -> Reader:
    with casino.reading() as repo:
        return reader_of(casino.folder / READER_FOLDER, taught_model(repo))


def read_frame(
    jpeg: bytes, camera: ev.Camera, group_counts: Mapping[int, int], casino: Casino
) -> dict[int, Shot] | None:
    """Reads each holder whose number of groups is given. None if the camera has moved."""
    picture, reader = open_picture(jpeg), reader_in_use(casino)
    if has_moved(camera.landmarks, picture):
        return None
    shots = {}
    for holder, count in group_counts.items():
        outlines = outlines_of(camera, holder)
        view = read_seat(reader, picture, outlines, camera.index_size / ev.WHOLE)
        groups = [_proposals(view.cards, hand, is_one_group=count == 1) for hand in range(count)]
        shots[holder] = Shot(tuple(groups), view.jpeg, reader.digest)
    return shots


def _proposals(
    cards: Sequence[LyingCard], hand: int, *, is_one_group: bool
) -> tuple[Proposal, ...]:
    def doubt(card: LyingCard) -> Doubt | None:
        if len(card.areas) > 1 and not is_one_group:
            return "misplaced"
        return None if card.sure else "unsure"

    return tuple(
        Proposal(CARD_TEXT[each.card], doubt(each), each.x, each.y, each.size, each.turn)
        for each in cards
        if is_one_group or each.areas[0] == hand
    )
