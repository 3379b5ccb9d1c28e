"""A job that never ends, and `dealer-assist serve` with it in place of the long ones."""

import os
import tempfile
import time

import psutil


def stuck(casino, *_):
    tempfile.mkdtemp()
    (casino.folder / f"stuck-{os.getpid()}").touch()
    time.sleep(600)


def stuck_workers(folder, count):
    """Waits until so many jobs have got stuck."""
    for _ in range(2400):
        if len(marks := list(folder.glob("stuck-*"))) == count:
            return [psutil.Process(int(mark.name.removeprefix("stuck-"))) for mark in marks]
        time.sleep(0.05)
    raise AssertionError(f"{len(marks)} jobs started, not {count}")


def serve():
    # Imported here, so that a worker gets stuck without waiting for them.
    from dealer_assist.cli import main
    from dealer_assist.reporting import jobs

    jobs.hands_file = jobs.verify = stuck
    main()
