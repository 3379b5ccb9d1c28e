"""CPU time and peak memory of export and verify, on demo casinos of two sizes.

Run: python benchmarks/verify.py [ROUNDS]...
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

COMMAND = str(Path(sys.executable).with_name("dealer-assist"))


def measure(*arguments: str) -> str:
    process = subprocess.Popen(
        [COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"dealer-assist {' '.join(arguments)} failed")
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss / 1024:.0f} MiB"


def main(sizes: list[int]) -> None:
    print("| Rounds | Entries | Export | Verify the bundle | Verify live |")
    for rounds in sizes:
        with TemporaryDirectory() as scratch:
            data, bundle = ("--data", f"{scratch}/casino"), f"{scratch}/bundle"
            measure("demo", *data, "--rounds", str(rounds), "--no-serve")
            key = subprocess.check_output([COMMAND, "key", *data], text=True).strip()
            figures = [
                measure("export", bundle, *data),
                measure("verify", bundle, "--key", key),
                measure("verify", *data),
            ]
            entries = int(Path(bundle, "checkpoint").read_text("utf-8").split()[1])
            print(f"| {rounds:,} | {entries:,} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [2_000, 20_000])
