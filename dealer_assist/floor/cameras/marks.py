"""Whether a camera's marked areas suit their table, and can be told apart."""

from collections.abc import Sequence
from itertools import combinations

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.tables.state import TableState
from dealer_assist.rules.games import BANK, Game
from dealer_assist.rules.shoe import holder_name

MARK_AGAIN = "the table's game or seats have changed, so a pit boss must mark its camera again"

_SHORTEST_SIDE = ev.WHOLE // 100
# Areas that are dragged side by side overlap a little, so only their middles must lie apart.
_MIDDLE = 0.85


def suits(camera: ev.Camera, game: Game, seats: int) -> bool:
    holders = [BANK] if camera.mode == "one-seat" else game.holders(range(1, seats + 1))
    wanted = [(holder, hand) for holder in holders for hand in range(len(game.layout))]
    return sorted((area.holder, area.hand) for area in camera.areas) == wanted


def needs_marking_again(table: TableState, game: Game) -> bool:
    return table.camera is not None and not suits(table.camera, game, table.settings.seats)


def check_suits(camera: ev.Camera, game: Game, seats: int) -> None:
    require(suits(camera, game, seats), Code.BAD_TABLE, "mark one area for each hand of each seat")


def hand_names(game: Game) -> tuple[str, ...]:
    return (*game.places, "Discards")[: len(game.layout)] if len(game.layout) > 1 else ("Cards",)


def check_shapes(camera: ev.Camera, game: Game) -> None:
    """Of a camera that suits the game."""

    def name(area: ev.Area) -> str:
        holder = "the seat" if camera.mode == "one-seat" else holder_name(area.holder)
        return f"{holder} ({hand_names(game)[area.hand].lower()})"

    for area in camera.areas:
        is_inside = all(0 <= each <= ev.WHOLE for corner in area.corners for each in corner)
        require(is_inside, Code.BAD_TABLE, f"the area of {name(area)} reaches outside the picture")
        message = f"the area of {name(area)} is too small, or its corners are crossed"
        require(_is_plain_quadrilateral(_middle_of(area)), Code.BAD_TABLE, message)
    for first, second in combinations(camera.areas, 2):
        one, other = _middle_of(first), _middle_of(second)
        message = f"the areas of {name(first)} and {name(second)} overlap"
        require(_lies_beyond(one, other) or _lies_beyond(other, one), Code.BAD_TABLE, message)


def _middle_of(area: ev.Area) -> list[complex]:
    corners = [complex(*corner) for corner in area.corners]
    return [_MIDDLE * each + (1 - _MIDDLE) * sum(corners) / len(corners) for each in corners]


def _sides(corners: Sequence[complex]) -> list[tuple[complex, complex]]:
    """Where each side starts, and the way to its end."""
    return [(corners[at - 1], corner - corners[at - 1]) for at, corner in enumerate(corners)]


def _is_right_of(point: complex, start: complex, way: complex) -> bool:
    return ((point - start) * way.conjugate()).imag > 0


def _is_plain_quadrilateral(corners: Sequence[complex]) -> bool:
    """Convex, with its corners clockwise."""
    return len(corners) == 4 and all(
        abs(way) >= _SHORTEST_SIDE and _is_right_of(next_corner, start, way)
        for (start, way), next_corner in zip(
            _sides(corners), (*corners[1:], corners[0]), strict=True
        )
    )


def _lies_beyond(corners: Sequence[complex], other: Sequence[complex]) -> bool:
    """Whether one side of the other has all these corners outside it."""
    return any(not any(_is_right_of(each, *side) for each in corners) for side in _sides(other))
