"""The pool's job of trying a camera's marks on a picture. It needs the `camera` extra."""

from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.frames import outlines_of
from dealer_assist.floor.casino import Casino
from dealer_assist.vision.alignment import has_moved, landmarks_of
from dealer_assist.vision.pictures import open_picture
from dealer_assist.vision.seats import LyingCard, read_seat
from dealer_assist.web.frame_reading import reader_in_use

LEAST_INDEX_PIXELS = 12


class Trial(NamedTuple):
    camera: ev.Camera
    """With the index size and the landmarks that the picture gives."""
    cards: dict[int, list[LyingCard]]
    warnings: list[str]
    has_moved: bool
    """Since the table's camera was last marked."""


def try_marks(jpeg: bytes, camera: ev.Camera, old_landmarks: str, casino: Casino) -> Trial:
    picture, reader = open_picture(jpeg), reader_in_use(casino)
    outlines = {area.holder: outlines_of(camera, area.holder) for area in camera.areas}
    cards = {holder: read_seat(reader, picture, each, 0).cards for holder, each in outlines.items()}
    # A lone unsure read may be print on the felt, whose size says nothing of the cards'.
    sizes = [card.index_size for held in cards.values() for card in held if card.sure]
    index_size = median(sizes) if sizes else 0
    warnings = []
    if 0 < (pixels := round(index_size * picture.width)) < LEAST_INDEX_PIXELS:
        warnings.append(
            f"the cards are too small to read well: {pixels} pixels from rank to suit, where "
            f"{LEAST_INDEX_PIXELS} are needed; bring the camera closer, or use a sharper one or "
            "cards with larger indices"
        )
    if camera.mode == "one-seat":
        return Trial(camera, cards, warnings, has_moved=False)
    landmarks = landmarks_of(picture, [each for held in outlines.values() for each in held])
    if not landmarks:
        warnings.append("the table is too plain or too dark for a moved camera to be noticed")
    camera = replace(camera, index_size=round(index_size * ev.WHOLE), landmarks=landmarks)
    return Trial(camera, cards, warnings, has_moved(old_landmarks, picture))
