"""Times every command, feature family and view, then the peers, and prints Markdown tables.

    python benchmarks/everything.py DATA [--on SET...] [--parts PART...] [--sizes 1 10] [--all]

A command is a whole process, with its peak memory, less Neo4j's. Python is one call in a process
that stays up. Look-ups are the median of three. `fetch` needs the internet, and is not timed.

To fit in --minutes, the default leaves out what --all adds: families and studies on Neo4j and on
the starter, simulated studies, Python for slow commands, and large sizes of what is not linear.
A part that is named with --parts runs on every set.
"""

import argparse
import math
import os
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

from suite import peers, sites, tables
from suite.measuring import Limits
from suite.parts import Tour
from suite.python_calls import end_session, in_session, simulate
from timing import GEROGRAPH, timed

SHARES = {"starter": 2, "reference": 8, "simulated": 10}  # of the minutes. What is left passes on
BASIC, FURTHER = ("commands", "explorer"), ("families", "studies")
USUAL_FURTHER = {"starter": (), "reference": FURTHER, "simulated": ("families",)}
PARTS = ("start-up", *BASIC, *FURTHER, "peers")
ENGINES = ("embedded", "neo4j")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=lambda text: Path(text).resolve())
    parser.add_argument("--on", nargs="*", choices=SHARES, default=list(SHARES))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--engines", nargs="+", choices=ENGINES, default=ENGINES)
    parser.add_argument("--peers", nargs="+", choices=peers.SCRIPTS, default=list(peers.SCRIPTS))
    parser.add_argument("--sizes", nargs="+", type=float, default=[1, 10], help="1: the reference")
    parser.add_argument("--minutes", type=float, default=20, help="for all but the peers")
    parser.add_argument("--row-seconds", type=float, default=60, help="then a row is stopped")
    parser.add_argument("--peer-seconds", type=float, default=240, help="then a script is stopped")
    parser.add_argument("--all", action="store_true", help="every cell, with no limit: hours")
    return parser.parse_args()


def start_up(folder: Path) -> None:
    tables.heading("Start-up", "Time")
    for title, command in {
        "`python -c 'import pandas'`": [sys.executable, "-c", "import pandas"],
        "`--help`": [*GEROGRAPH, "--help"],
    }.items():
        tables.row(title, tables.seconds(timed(command, 5).seconds))
    cold = ["env", f"NUMBA_CACHE_DIR={folder / 'compiled'}", *GEROGRAPH, "-w", "first", "run"]
    tables.row("The first `run` ever, which compiles", tables.seconds(timed(cold).seconds))


def sites_of(name: str, given: argparse.Namespace, folder: Path) -> list[sites.Site]:
    if name != "simulated":
        return [getattr(sites, name)(given.data, folder)]
    made = [sites.simulated(given.data, folder, size) for size in given.sizes]
    for site in made:
        in_session(simulate, sites.real_annotations(given.data), site.path.parent, site.size)
    return made


def time_set(name: str, given: argparse.Namespace, folder: Path, deadline: float) -> None:
    usual = FURTHER if given.all or given.parts is not PARTS else USUAL_FURTHER[name]
    basic, further = ([p for p in parts if p in given.parts] for parts in (BASIC, usual))
    if not basic + further:
        return
    limits = (
        Limits(86_400, *[math.inf] * 3) if given.all else Limits(given.row_seconds, 6, deadline, 1)
    )
    tour = Tour(name.capitalize(), sites_of(name, given, folder), limits)
    embedded, neo4j = (engine in given.engines for engine in ENGINES)
    tour.make()
    if basic and not (embedded and "commands" in basic):
        tour.train()
    tour.embedded(basic if embedded else [])
    tour.within(0.4 if further else 1).on_neo4j(basic if neo4j else [])
    if further and limits.seconds_left > 0:
        tour.load_more()
        tour.embedded(further if embedded else [])
        tour.on_neo4j(further if neo4j and (given.all or not embedded) else [])
    elif further:
        print(f"\nOut of time for {' and '.join(further)}.")
    end_session()


def main(given: argparse.Namespace) -> None:
    os.environ.pop("GEROGRAPH_NEO4J", None)
    end = time.monotonic() + 60 * given.minutes
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        if "start-up" in given.parts:
            start_up(Path(scratch))
        for place, name in enumerate(given.on):
            share = SHARES[name] / sum(SHARES[later] for later in given.on[place:])
            now = time.monotonic()
            time_set(name, given, Path(scratch), now + share * (end - now))
    for name in given.peers if "peers" in given.parts else ():
        peers.run_peer(name, given.data, 86_400 if given.all else given.peer_seconds)
    if tables.failures:
        sys.exit(f"\n{len(tables.failures)} failed.")


if __name__ == "__main__":
    main(arguments())
