"""Times whole processes, so that start-up and peak memory count."""

import os
import statistics
import subprocess
import sys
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
    """The median time and the largest peak memory. A process is killed after `limit` seconds."""
    runs = [_once(command, limit) for _ in range(repeats)]
    seconds = statistics.median(run.seconds for run in runs)
    return Timing(seconds, max(run.megabytes for run in runs), runs[-1].output)


def _once(command: list[str | Path], limit: float) -> Timing:
    """Linux starts a process's peak at its parent's, so a small process stands between."""
    launcher = [sys.executable, "-S", __file__, str(limit), *command]
    done = subprocess.run(launcher, capture_output=True, text=True, check=False)
    *errors, report = done.stderr.strip().splitlines()
    status, seconds, kilobytes = map(float, report.split())
    if status and seconds >= limit:
        raise Failed(f"over {limit:.0f} s")
    if status:
        cause = [f"status {status:.0f}", *filter(None, errors)][-1]
        raise Failed(f"failed: {cause} ({' '.join(map(str, command[1:]))})")
    return Timing(seconds, kilobytes / 1024, done.stdout)


def _launch(limit: str, *command: str) -> None:
    start = time.perf_counter()
    process = subprocess.Popen(command)
    (alarm := threading.Timer(float(limit), process.kill)).start()
    _, status, usage = os.wait4(process.pid, 0)
    alarm.cancel()
    print(f"\n{status} {time.perf_counter() - start} {usage.ru_maxrss}", file=sys.stderr)


if __name__ == "__main__":
    _launch(*sys.argv[1:])
