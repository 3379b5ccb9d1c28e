"""How often a camera is taken to have moved: `python -m benchmarks.moved_camera`."""

import cmath
import math
from collections import Counter
from random import Random

from dealer_assist.catalog import load_games
from dealer_assist.floor.tables.rules import most_seats
from dealer_assist.vision.alignment import has_moved, landmarks_of
from dealer_assist.vision.drawn_table import DrawnTable
from tests.support.table_scenes import dealt, in_play, knocked, outlines_in

FRAMES_OF_EACH_GAME = 10


def main() -> None:
    chance = Random(7)
    moved, frames = Counter[str](), Counter[str]()
    for game in load_games().values():
        seats = range(1, most_seats(game, "house") + 1)
        table = DrawnTable(game, len(seats))
        marked = in_play(dealt(table, game, seats, chance), chance, arms=0)
        landmarks = landmarks_of(marked, outlines_in(table))
        for _ in range(FRAMES_OF_EACH_GAME):
            playing = chance.sample(seats, chance.randint(1, len(seats)))
            picture = dealt(table, game, playing, chance).reduce(3)
            way, sign = cmath.rect(1, chance.uniform(0, math.tau)), chance.choice((-1, 1))
            views = [(f"still, {arms} arms", picture, arms) for arms in (0, 2, 4, 6, 10)]
            for share in (0.005, 0.01, 0.02, 0.03, 0.2):
                views.append((f"shifted {share:.1%}", knocked(picture, shift=share * way), 2))
            for degrees in (2, 4, 20, 180):
                views.append((f"turned {degrees}°", knocked(picture, degrees=sign * degrees), 2))
            for share in (0.05, 0.3):
                views.append((f"zoomed {share:.0%}", knocked(picture, zoom=1 + sign * share), 2))
            for name, view, arms in views:
                frames[name] += 1
                moved[name] += has_moved(landmarks, in_play(view, chance, arms))
    for name, count in frames.items():
        print(f"{name:<16} taken for a move in {moved[name]} of {count} frames")


if __name__ == "__main__":
    main()
