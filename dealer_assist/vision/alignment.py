"""Notices that a camera has moved, by the edges that stay put: print on the felt, rail and tray.

Landmarks say only where an edge lies on a coarse grid, and which way it runs. They hold no
brightness or colour, and nothing from beyond the table, so the ledger can keep them for ever.
"""

import cmath
import math
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from dealer_assist.vision.seats import Outline

_COLUMNS, _ROWS, _CELL_PIXELS = 160, 90, 3
_DIRECTIONS = 12
_CELLS_BEYOND_THE_AREAS = 10
_FEWEST_LANDMARKS, _MOST_LANDMARKS = 120, 900
# An edge counts half if brightness changes by this share across two pixels.
_FAINT_EDGE = 0.05
_CLEAR_EDGE = 0.6
_OTHER_VIEWS = [
    cmath.rect(zoom, math.radians(1.5 * step))
    for zoom, step in product((0.95, 0.975, 1, 1.025, 1.05), range(-4, 5))
]
_CLEAR_FIT, _LEAST_FIT, _SHARE_OF_BEST_FIT = 0.6, 0.2, 0.6

_Grid = NDArray[np.complexfloating]


def landmarks_of(picture: Image.Image, outlines: Sequence[Outline]) -> str:
    """Empty if the table is too plain to tell by."""
    edges = _edges(picture) * _around(outlines)
    strength = np.abs(edges)
    is_kept = strength > max(_CLEAR_EDGE, np.sort(strength, axis=None)[-_MOST_LANDMARKS])
    if is_kept.sum() < _FEWEST_LANDMARKS:
        return ""
    directions = np.round(np.angle(edges) / math.tau * _DIRECTIONS) % _DIRECTIONS
    cells = ((directions + 1) * is_kept).astype(np.uint8)
    return b64encode(zlib.compress(cells.tobytes())).decode()


def has_moved(landmarks: str, picture: Image.Image) -> bool:
    """Whether the landmarks fit much better somewhere else, or hardly at all where they were.

    Arms, chips and shade hide landmarks from every view alike, so they raise no alarm.
    """
    if not landmarks:
        return False
    cells = np.frombuffer(zlib.decompress(b64decode(landmarks)), np.uint8).reshape(_ROWS, _COLUMNS)
    edges = _edges(picture)
    spectrum = np.fft.fft2(edges)
    fits = _fits(cells, spectrum, 1)
    in_place = float(fits[np.ix_((-1, 0, 1), (-1, 0, 1))].max())
    if in_place == fits.max() > _CLEAR_FIT:
        return False
    if in_place < _LEAST_FIT:
        # A dark or covered lens shows too little to tell by.
        return bool((np.abs(edges) > _CLEAR_EDGE).sum() > np.count_nonzero(cells))
    best = max(float(_fits(cells, spectrum, view).max()) for view in _OTHER_VIEWS)
    return in_place < _SHARE_OF_BEST_FIT * best


def _edges(picture: Image.Image) -> _Grid:
    """Each cell's edge: its strength from 0 to 1, and twice its angle, so both sides agree."""
    size = (_COLUMNS * _CELL_PIXELS, _ROWS * _CELL_PIXELS)
    grey = np.asarray(picture.convert("L").resize(size, Image.Resampling.BOX), np.float32)
    # In logarithms, an edge is as strong in shade as in light.
    down, across = np.gradient(np.log(grey + 16))
    slopes = (2 * (across + 1j * down)) ** 2
    cells = slopes.reshape(_ROWS, _CELL_PIXELS, _COLUMNS, _CELL_PIXELS).mean(axis=(1, 3))
    return np.asarray(cells / (np.abs(cells) + _FAINT_EDGE**2))


def _around(outlines: Sequence[Outline]) -> NDArray[np.bool_]:
    """The table between the areas and just beyond them. In the areas lie cards, which change."""
    polygons = [[(x * _COLUMNS, y * _ROWS) for x, y in outline] for outline in outlines]
    middle = tuple(np.concatenate(polygons).mean(axis=0).tolist())
    areas, table = Image.new("L", (_COLUMNS, _ROWS)), Image.new("L", (_COLUMNS, _ROWS))
    for corners in polygons:
        ImageDraw.Draw(areas).polygon(corners, 1)
        for place, corner in enumerate(corners):
            ImageDraw.Draw(table).polygon([middle, corners[place - 1], corner], 1)
    table = table.filter(ImageFilter.MaxFilter(2 * _CELLS_BEYOND_THE_AREAS + 1))
    return np.asarray(table) > np.asarray(areas.filter(ImageFilter.MaxFilter(3)))


def _fits(cells: NDArray[np.uint8], spectrum: _Grid, view: complex) -> NDArray[np.floating]:
    """For each shift, the share of landmarks that meet an edge once `view` turns and zooms them."""
    rows, columns = np.nonzero(cells)
    middle = complex(_COLUMNS - 1, _ROWS - 1) / 2
    places = np.round((columns + 1j * rows - middle) * view + middle)
    angles = (cells[rows, columns] - 1) * (math.tau / _DIRECTIONS) + 2 * cmath.phase(view)
    marked = np.zeros(cells.shape, complex)
    marked[places.imag.astype(int) % _ROWS, places.real.astype(int) % _COLUMNS] = np.exp(
        1j * angles
    )
    return np.fft.ifft2(spectrum * np.fft.fft2(marked).conj()).real / len(rows)
