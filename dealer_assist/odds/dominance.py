"""Counting, in constant time, how many of the opposing settings (the field) a setting beats."""

from typing import NamedTuple

import numpy as np
from numba import njit

from dealer_assist.odds.choices import steps_of
from dealer_assist.odds.hands import Ints

_STEPS = 742
"""One more than the strengths of three cards, so that a query may be a step above them all."""
_LANES = 16
"""Room for the 13 steps of a single card. The last lane is above them all."""


class Field(NamedTuple):
    """Running totals over a set of settings, with rows and columns only for steps that occur."""

    row: Ints
    """For each step of the high hand, the offset of the row that totals all lower steps."""
    column: Ints
    """For each step of the second hand, the offset within a row."""
    below: Ints
    """At row + column + step of the third hand: the settings that are lower in all three."""


def empty_field() -> Field:
    row, column = np.zeros((2, _STEPS), np.int64)
    return Field(row, column, np.zeros(_STEPS * _STEPS * _LANES, np.int32))


@njit(cache=True, nogil=True)
def fill(field: Field, codes: Ints, times: Ints) -> None:
    """Replace the field's settings with `times[i]` copies of each `codes[i]`."""
    row, column, below = field
    row[:] = 0
    column[:] = 0
    for index in range(len(codes)):
        high, middle, _ = steps_of(codes[index])
        row[high + 1] = column[middle + 1] = 1
    width = _spread(column, _LANES)
    size = _spread(row, width)
    below[:size] = 0
    for index in range(len(codes)):
        high, middle, low = steps_of(codes[index])
        cell, count = np.uint64(row[high + 1] + column[middle + 1]), times[index]
        for lane in range(_LANES):
            below[cell + np.uint64(lane)] += count * (lane > low)
    for start in range(width, size, width):
        before, line = below[start - width : start], below[start : start + width]
        for at in range(width - _LANES):
            line[at + _LANES] += line[at]
        for at in range(width):
            line[at] += before[at]


@njit(cache=True, nogil=True)
def _spread(marks: Ints, stride: int) -> int:
    """Turn marks into offsets, a stride further at each mark. Return the space that they span."""
    offset = 0
    for step in range(len(marks)):
        offset += marks[step] * stride
        marks[step] = offset
    return offset + stride


@njit(cache=True, nogil=True, inline="always")
def beaten(row: Ints, column: Ints, below: Ints, code: int) -> int:
    """How many of a field's settings are strictly lower in at least two hands of the three."""
    high, middle, low = steps_of(code)
    cell = row[high] + column[middle]
    count: int = (
        below[cell + _LANES - 1]
        + below[row[high] + column[_STEPS - 1] + low]
        + below[row[_STEPS - 1] + column[middle] + low]
        - 2 * below[cell + low]
    )
    return count


@njit(cache=True, nogil=True)
def each_beats(field: Field, codes: Ints) -> Ints:
    row, column, below = field
    counts = np.empty(len(codes), np.int64)
    for index in range(len(codes)):
        counts[index] = beaten(row, column, below, codes[index])
    return counts
