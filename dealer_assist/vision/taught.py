"""The reader that a casino uses: the shipped one, or the one that it has taught its deck."""

from functools import cache, lru_cache
from pathlib import Path

from dealer_assist.vision.reader import Reader


def reader_of(folder: Path) -> Reader:
    """`folder` is the `reader` part of a casino's data folder, and may not exist."""
    try:
        # The file is small, and reading it each time notices another process's teaching.
        return _taught_reader(layer_file(folder).read_bytes())
    except FileNotFoundError:
        return shipped_reader()


def layer_file(folder: Path) -> Path:
    """A taught layer fits only the networks that it was taught on, so it is named after them."""
    return folder / f"last-layer-{shipped_reader().digest[:16]}.npy"


@cache
def shipped_reader() -> Reader:
    return Reader()


@lru_cache(maxsize=2)
def _taught_reader(last_layer: bytes) -> Reader:
    return Reader(last_layer=last_layer)
