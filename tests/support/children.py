"""The processes of `dealer_assist.child` that a test has started."""

from contextlib import suppress

import psutil


def children():
    found = []
    for process in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            if "dealer_assist.child" in " ".join(process.cmdline()):
                found.append(process)
    return found
