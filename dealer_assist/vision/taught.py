"""The reader that a casino uses: the shipped one, or the one that it has taught its deck."""

from functools import cache, lru_cache
from pathlib import Path

from dealer_assist.folders import make_folder, write_durably
from dealer_assist.vision.reader import Reader, model_digest


def reader_of(folder: Path, model: str) -> Reader:
    """`folder` is the `reader` part of a data folder, and `model` the digest adopted, or "".

    The shipped reader stands in for a model that is not kept, so that play goes on.
    """
    last_layer = kept_layer(folder, model) if model else None
    return _taught_reader(last_layer) if last_layer else shipped_reader()


def keep_layer(folder: Path, last_layer: bytes) -> None:
    """It is never deleted, since the ledger's reads name it."""
    make_folder(folder)
    write_durably(folder / f"{model_digest(last_layer)}.npy", last_layer)


def kept_layer(folder: Path, model: str) -> bytes | None:
    """None if its file is gone or changed, or it was taught on another release's networks."""
    try:
        last_layer = (folder / f"{model}.npy").read_bytes()
    except OSError:
        return None
    return last_layer if model_digest(last_layer) == model else None


@cache
def shipped_reader() -> Reader:
    return Reader()


@lru_cache(maxsize=2)
def _taught_reader(last_layer: bytes) -> Reader:
    return Reader(last_layer=last_layer)
