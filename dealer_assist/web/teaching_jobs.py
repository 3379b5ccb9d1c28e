"""The pool's jobs of teaching the reader a deck. They need the `camera` extra."""

from collections.abc import Iterator
from hashlib import sha256
from io import BytesIO

from PIL import Image

from dealer_assist.data_folder import LESSON_FOLDER, READER_FOLDER
from dealer_assist.errors import Code, require
from dealer_assist.floor.cameras.teaching import taught_model
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.entries import timestamp
from dealer_assist.floor.repository import Repository
from dealer_assist.vision import lesson as lessons
from dealer_assist.vision.indices import cut_out
from dealer_assist.vision.lesson import Lesson, Sample, Spot, Trial, Use, index_at, place_of
from dealer_assist.vision.pictures import open_picture, with_reads
from dealer_assist.vision.reader import Reader
from dealer_assist.vision.taught import reader_of
from dealer_assist.vision.teaching import score, spots_in, teach

_MOST_SIDE, _SIDE_SHOWN = 3840, 1200


def add_picture(casino: Casino, repo: Repository, name: str, file: bytes) -> str:
    """Reads a picture into the lesson, and returns its id there."""
    lesson, sample_id = Lesson(casino.folder / LESSON_FOLDER), sha256(file).hexdigest()[:16]
    lesson.check_room_for(sample_id)
    jpeg = _jpeg(open_picture(file))
    # The kept copy is the one read, so that the score before teaching is of the same pixels.
    picture = open_picture(jpeg)
    reader = reader_of(casino.folder / READER_FOLDER, taught_model(repo))
    finds = reader.finder.find(picture, None)
    reads = reader.read_finds(picture, finds)
    spots = spots_in(reads, finds)
    require(spots, Code.BAD_FILE, "no card was found in the picture; come closer, or add light")
    images = {str(number): _jpeg(_corners(picture, spot)) for number, spot in enumerate(spots)}
    small = picture.reduce(max(1, max(picture.size) // _SIDE_SHOWN))
    images |= {lessons.PICTURE: jpeg, lessons.WITH_READS: _jpeg(with_reads(small, reads))}
    places = tuple((each, place_of(index)) for each, index in finds)
    lesson.add(Sample(sample_id, name, timestamp(casino.clock()), places, spots), images)
    return sample_id


def try_teaching(casino: Casino, repo: Repository) -> None:
    """Teaches a copy of the reader in use, and scores both on the pictures kept for testing."""
    lesson, model = Lesson(casino.folder / LESSON_FOLDER), taught_model(repo)
    samples = lesson.samples()
    lessons.check_ready(samples)

    def pictures(use: Use) -> Iterator[tuple[Image.Image, Sample]]:
        for sample in samples:
            if sample.use == use:
                yield open_picture(lesson.image(sample.id, lessons.PICTURE)), sample

    in_use = reader_of(casino.folder / READER_FOLDER, model)
    last_layer = teach(in_use, pictures("teach"))
    taught = Reader(last_layer=last_layer)
    scores = [score(reader, pictures("test")) for reader in (in_use, taught)]
    lesson.keep_trial(Trial(lessons.basis_of(samples, model), taught.digest, last_layer, *scores))


def _corners(picture: Image.Image, spot: Spot) -> Image.Image:
    """Side by side and upright, so that two cards that were taken for one can be seen."""
    cuts = [cut_out(picture, index_at(place), fineness=3) for place in spot.places]
    strip = Image.new("RGB", (sum(cut.width + 4 for cut in cuts) - 4, cuts[0].height), "white")
    for number, cut in enumerate(cuts):
        strip.paste(cut, (number * (cut.width + 4), 0))
    return strip


def _jpeg(picture: Image.Image) -> bytes:
    picture.thumbnail((_MOST_SIDE, _MOST_SIDE))
    file = BytesIO()
    picture.save(file, "JPEG", quality=92)
    return file.getvalue()
