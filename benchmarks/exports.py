"""Time and peak memory of each whole-graph export: python benchmarks/exports.py WORKSPACE"""

import sys
import tempfile
from pathlib import Path

from timing import GEROGRAPH, timed

from gerograph.export.formats import FORMATS

if __name__ == "__main__":
    unit = timed([sys.executable, "-c", "import pandas"], 3).seconds
    print("Time, peak memory, and time as a multiple of `python -c 'import pandas'`")
    for name in sys.argv[2:] or FORMATS:
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "".join(["graph", *FORMATS[name].suffixes[:1]])
            options = ["--out", out, "--include-restricted"]
            found = timed([*GEROGRAPH, "-w", sys.argv[1], "export", name, *options])
        ratio = found.seconds / unit
        print(f"{name:<12}{found.seconds:7.1f} s{found.megabytes:6.0f} MB{ratio:7.1f}x", flush=True)
