"""Whole commands, each in a process of its own: their time and peak memory. Linux only."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

PROGRAM = Path(sys.executable).with_name("dealer-assist")

# A child starts with its parent's peak memory, so a bare interpreter stands between.
_STOPWATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"CPU {self.cpu:.1f} s, wall {self.wall:.1f} s, {self.megabytes:.0f} MB"


def cost_of(*arguments):
    command = [sys.executable, "-c", _STOPWATCH, PROGRAM, *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"dealer-assist {arguments[0]} failed:\n{done.stderr}")
    return Cost(*map(float, done.stdout.split()))


def key_of(casino):
    return subprocess.check_output([PROGRAM, "key", "--data", casino], text=True).strip()


def batch(casinos):
    """Export, the audit PDF and a bundle's verification, on a casino and one ten times its size."""
    with TemporaryDirectory() as scratch:
        jobs = {
            "export": lambda casino, out: cost_of("export", out, "--data", casino),
            "audit": lambda casino, out: cost_of(
                "report", "house-edge", "--out", f"{out}.pdf", "--data", casino
            ),
            "verify a bundle": lambda casino, out: cost_of("verify", out, "--key", key_of(casino)),
        }
        for name, job in jobs.items():
            yield from _at_two_sizes(
                name, casinos, lambda casino, job=job: job(casino, Path(scratch, casino.name))
            )


def live(casinos):
    """Verification of the live casino, which also rebuilds its read tables."""
    yield from _at_two_sizes("verify live", casinos, lambda at: cost_of("verify", "--data", at))


def _at_two_sizes(name, casinos, job):
    costs = []
    for rounds in (casinos.medium, casinos.large):
        costs.append(job(casinos.folder(rounds)))
        yield f"{name}, {rounds:,} rounds: {costs[-1]}"
    yield f"{name}: {costs[1].cpu / costs[0].cpu:.1f}x the CPU time (target: 12x, under 500 MB)"
