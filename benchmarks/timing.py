"""Times whole processes, so that start-up and peak memory count."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

GEROGRAPH = [sys.executable, "-m", "gerograph"]


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    output: str


class Failed(SystemExit):
    """Unless it is caught, it ends the script with its message."""


def timed(command: list[str | Path], repeats: int = 1, limit: float = 86_400) -> Timing:
    """The median time and the largest peak memory. A process is killed after `limit` seconds.

    Linux starts a process's peak at its parent's, so the caller must have stayed small.
    """
    runs = [_once(command, limit) for _ in range(repeats)]
    seconds = statistics.median(run.seconds for run in runs)
    return Timing(seconds, max(run.megabytes for run in runs), runs[-1].output)


def _once(command: list[str | Path], limit: float) -> Timing:
    start = time.perf_counter()
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        (alarm := threading.Timer(limit, process.kill)).start()
        try:
            output = process.stdout.read()
        finally:
            alarm.cancel()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status and seconds >= limit:
            raise Failed(f"over {limit:.0f} s")
        if status:
            errors.seek(0)
            cause = [f"status {status}", *errors.read().strip().splitlines()][-1]
            raise Failed(f"failed: {cause} ({' '.join(map(str, command[1:]))})")
    return Timing(seconds, usage.ru_maxrss / 1024, output)
