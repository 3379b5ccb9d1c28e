"""Whole commands, each in a process of its own: their time and peak memory."""

import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import psutil

PROGRAM = Path(sys.executable).with_name("dealer-assist")
_SAMPLE_SECONDS = 0.1


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"CPU {self.cpu:.1f} s, wall {self.wall:.1f} s, {self.megabytes:.0f} MB"


def cost_of(*arguments):
    start, cpu_before, peak = time.perf_counter(), _cpu_of_children(), 0
    with TemporaryFile("w+") as output:
        command = psutil.Popen([PROGRAM, *arguments], stdout=output, stderr=output)
        while command.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in _family(command)))
            time.sleep(_SAMPLE_SECONDS)
        if command.returncode:
            output.seek(0)
            raise SystemExit(f"dealer-assist {arguments[0]} failed:\n{output.read()}")
    return Cost(time.perf_counter() - start, _cpu_of_children() - cpu_before, peak / 1e6)


def _family(process):
    return [process, *process.children(recursive=True)]


def _cpu_of_children():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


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
    yield f"{name}: {costs[1].wall / costs[0].wall:.1f}x the time (target: 12x, under 500 MB)"
