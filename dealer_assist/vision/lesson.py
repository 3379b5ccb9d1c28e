"""The pictures of a deck that is being taught, and what a person has said of them.

A lesson is a folder with a subfolder for each picture. This module needs no `camera` extra.
"""

import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from dealer_assist.errors import Code, or_not_found, require
from dealer_assist.folders import make_folder, move_durably, staging_folder, write_durably
from dealer_assist.rules.cards import Card
from dealer_assist.vision.indices import Index

T = TypeVar("T")

MAX_PICTURES = 60
PICTURE, WITH_READS = "picture", "reads"
"""The names of a sample's images. Each spot also has a cut-out, named by its number."""

Place = tuple[float, float, float, float]
"""An index's centre and arrow, in pixels."""
Answer = Card | Literal["no card", "left out"]
Use = Literal["teach", "test"]
USES: tuple[Use, ...] = ("teach", "test")


def place_of(index: Index) -> Place:
    return index.centre.real, index.centre.imag, index.arrow.real, index.arrow.imag


def index_at(place: Place) -> Index:
    return Index(complex(*place[:2]), complex(*place[2:]))


class Spot(Struct, frozen=True):
    """A card that was read, or something like an index that the reader turned down."""

    read: Answer
    sure: bool
    places: tuple[Place, ...]

    def is_at(self, index: Index) -> bool:
        return any(index_at(place).is_at(index) for place in self.places)


class Confirmation(Struct, frozen=True):
    use: Use
    answers: tuple[Answer, ...]
    """One for each spot."""
    missed: tuple[Card, ...] = ()
    """Cards that show in the picture, and have no spot."""

    @property
    def cards(self) -> list[Card]:
        return [answer for answer in self.answers if isinstance(answer, int)]


class Sample(Struct, frozen=True):
    """One picture of the deck."""

    id: str
    name: str
    added: str
    finds: tuple[tuple[float, Place], ...]
    spots: tuple[Spot, ...]
    confirmed: Confirmation | None = None

    @property
    def use(self) -> Use | None:
        return self.confirmed.use if self.confirmed else None

    @property
    def answered(self) -> list[tuple[Spot, Answer]]:
        return list(zip(self.spots, self.confirmed.answers, strict=True)) if self.confirmed else []


class Score(Struct, frozen=True):
    cards: int
    found: int
    sure: int
    """The cards that were read surely and rightly."""
    wrong: int
    """The sure reads that were wrong."""


class Trial(Struct, frozen=True):
    """What teaching gave, before it is adopted or discarded."""

    basis: str
    """From `basis_of`."""
    model: str
    last_layer: bytes
    before: Score
    after: Score

    @property
    def is_worse(self) -> bool:
        before, after = self.before, self.after
        return after.found < before.found or after.sure < before.sure or after.wrong > before.wrong


def basis_of(samples: list[Sample], model_in_use: str) -> str:
    """A digest of all that a trial depends on, so that an outdated one is never adopted."""
    confirmed = [(sample.id, sample.confirmed) for sample in samples if sample.confirmed]
    return sha256(msgspec.json.encode([model_in_use, confirmed])).hexdigest()


def cards_shown(samples: list[Sample], use: Use) -> set[Card]:
    confirmations = [each.confirmed for each in samples if each.confirmed and each.use == use]
    return {card for confirmation in confirmations for card in confirmation.cards}


def check_ready(samples: list[Sample]) -> None:
    for use in USES:
        message = f"confirm at least one picture of cards to {use} with"
        require(cards_shown(samples, use), Code.CONFLICT, message)


class Lesson:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def samples(self) -> list[Sample]:
        """Oldest first."""
        # The pattern leaves out a folder that is still being written.
        found = (_load(file, Sample) for file in self._folder.glob("[0-9a-f]*/sample.json"))
        return sorted(filter(None, found), key=lambda sample: (sample.added, sample.id))

    def sample(self, sample_id: str) -> Sample:
        found = next((each for each in self.samples() if each.id == sample_id), None)
        return or_not_found(found, "that picture is no longer among those for teaching")

    def image(self, sample_id: str, name: str) -> Path:
        return self._folder / sample_id / f"{name}.jpg"

    def check_room_for(self, sample_id: str) -> None:
        ids = [sample.id for sample in self.samples()]
        require(sample_id not in ids, Code.CONFLICT, "this picture has been added already")
        message = f"teaching takes at most {MAX_PICTURES} pictures; remove one first"
        require(len(ids) < MAX_PICTURES, Code.CONFLICT, message)

    def add(self, sample: Sample, images: dict[str, bytes]) -> None:
        make_folder(self._folder, private=True)
        with staging_folder(self._folder) as staging:
            (made := staging / sample.id).mkdir()
            for name, jpeg in images.items():
                (made / f"{name}.jpg").write_bytes(jpeg)
            (made / "sample.json").write_bytes(msgspec.json.encode(sample))
            # A double tap sends the picture twice, and both are read at once.
            self.check_room_for(sample.id)
            self.remove(sample.id)
            move_durably(made, self._folder / sample.id)

    def confirm(self, sample: Sample, confirmation: Confirmation) -> None:
        confirmed = msgspec.structs.replace(sample, confirmed=confirmation)
        for other in self.samples():
            if other.id != sample.id and other.use not in (None, confirmation.use):
                message = (
                    f"these cards lie as they do in {other.name}, which is used to {other.use};"
                    " a fair test needs them laid out afresh"
                )
                require(not _lie_alike(confirmed, other), Code.CONFLICT, message)
        write_durably(self._folder / sample.id / "sample.json", msgspec.json.encode(confirmed))

    def remove(self, sample_id: str) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._folder / sample_id)

    def trial(self, model_in_use: str) -> Trial | None:
        """None if the answers or the reader have changed since."""
        trial = _load(self._folder / "trial.json", Trial)
        return trial if trial and trial.basis == basis_of(self.samples(), model_in_use) else None

    def keep_trial(self, trial: Trial) -> None:
        write_durably(self._folder / "trial.json", msgspec.json.encode(trial))

    def discard(self) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._folder)


def _load(file: Path, kind: type[T]) -> T | None:
    """A lesson is only a draft, so a file that cannot be read counts as never made."""
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode(file.read_bytes(), type=kind)
    return None


def _lie_alike(first: Sample, second: Sample) -> bool:
    """Whether most of the first one's cards lie at the same places in the second."""
    cards = [(spot, answer) for spot, answer in first.answered if isinstance(answer, int)]
    unmoved = sum(
        any(
            answer == card and other.is_at(index_at(place))
            for other, answer in second.answered
            for place in spot.places
        )
        for spot, card in cards
    )
    return 2 * unmoved > len(cards)
