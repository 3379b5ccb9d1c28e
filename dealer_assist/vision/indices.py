"""An index, the rank and suit in a card's corner, as a place in a picture."""

from dataclasses import dataclass

from PIL import Image

PATCH_WIDTH, PATCH_HEIGHT = 40, 56
_SIZE_IN_PATCH = 22


@dataclass(frozen=True)
class Index:
    """Points are pixels, written x + yj, so that one multiplication turns and scales them."""

    centre: complex
    arrow: complex
    """From the middle of the rank to the middle of the suit; on a joker, from J to K."""

    @property
    def size(self) -> float:
        return abs(self.arrow)

    @property
    def rightward(self) -> complex:
        """One index size to the right, for someone who reads it upright."""
        return self.arrow * -1j

    def offset_of(self, other: "Index") -> complex:
        """How far right (real) and down (imaginary) the other lies, in index sizes."""
        return (other.centre - self.centre) / self.rightward

    def is_at(self, other: "Index") -> bool:
        """Whether the two lie so close that they must be one index."""
        return abs(self.offset_of(other)) < 0.6

    def nudged(self, shift: complex, turn: complex) -> "Index":
        return Index(self.centre + shift * self.rightward, self.arrow * turn)


def upright_patch(picture: Image.Image, index: Index) -> Image.Image:
    """The index cut out, turned upright and brought to one size."""
    # A large index is sampled finely and then averaged, or its thin strokes would drop out.
    fineness = max(1, round(index.size / _SIZE_IN_PATCH))
    return cut_out(picture, index, fineness).reduce(fineness)


def cut_out(picture: Image.Image, index: Index, fineness: int) -> Image.Image:
    """What an upright patch shows, `fineness` times as wide and as high."""
    width, height = PATCH_WIDTH * fineness, PATCH_HEIGHT * fineness
    step = index.rightward / (_SIZE_IN_PATCH * fineness)
    corner = index.centre - step * complex(width, height) / 2
    matrix = (step.real, -step.imag, corner.real, step.imag, step.real, corner.imag)
    return picture.transform(
        (width, height), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
    )
