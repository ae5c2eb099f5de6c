"""Times whole processes, so that start-up and peak memory count."""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

GEROGRAPH = [sys.executable, "-m", "gerograph"]


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    output: str


def timed(command: list[str | Path], repeats: int = 1) -> Timing:
    """The median time and the largest peak memory."""
    seconds, peaks = [], []
    for _ in range(repeats):
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"Failed: {command}")
        seconds.append(time.perf_counter() - start)
        peaks.append(usage.ru_maxrss / 1024)
    return Timing(statistics.median(seconds), max(peaks), output)
