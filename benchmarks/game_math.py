"""Time the house way at the table, and each game's exact count. Linux only.

python benchmarks/game_math.py [GAME ...]
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from dealer_assist.catalog import load_games
from dealer_assist.rules.cards import DECK
from dealer_assist.rules.families.banked import BankedGame

HANDS = 5_000


def time_setting(game: BankedGame) -> str:
    draw, times = random.Random(1), []
    for _ in range(HANDS):
        cards = tuple(draw.sample(DECK, game.cards))
        start = time.perf_counter()
        game.setting_rules.house_setting(cards)
        times.append(1000 * (time.perf_counter() - start))
    return f"median {statistics.median(times):.2f} ms, slowest of {HANDS:,} {max(times):.1f} ms"


def time_edge(game: BankedGame, player: str, data: str) -> str:
    program = Path(sys.executable).with_name("dealer-assist")
    command = [program, "edge", "--game", game.id, "--player", player, "--data", data]
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    wall, cpu = time.perf_counter() - start, used.ru_utime + used.ru_stime
    return f"wall {wall:.0f} s, CPU {cpu:.0f} s, peak {used.ru_maxrss * 1024 / 1e9:.1f} GB"


def main() -> None:
    banked = {name: game for name, game in load_games().items() if game.has_bank}
    with tempfile.TemporaryDirectory() as data:
        for name in sys.argv[1:] or banked:
            print(f"{name}, setting one hand: {time_setting(banked[name])}")
            for player in ("house-way", "best"):
                print(f"{name}, {player} v house-way: {time_edge(banked[name], player, data)}")


if __name__ == "__main__":
    main()
