"""Times a step on a workspace, as a command and from Python."""

import json
import os
import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from timing import GEROGRAPH, Failed, Timing, timed

from suite.python_calls import in_session, seconds_of
from suite.sites import Site
from suite.steps import Step

_passwords: dict[str | None, str] = {}


@dataclass(frozen=True)
class Limits:
    row_seconds: float
    python_below: float  # a slower command is the same work from Python, so it is not repeated
    deadline: float  # on `time.monotonic`
    worse_than_linear_up_to: float  # a simulated size

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()


@dataclass(frozen=True)
class Cell:
    """A text in place of a figure says why there is none."""

    command: Timing | str
    python: float | str = ""


def log_in(neo4j: str | None) -> None:
    """Each size has a server, and so a password, of its own."""
    os.environ["NEO4J_PASSWORD"] = _passwords.get(neo4j, "")


def measure(step: Step, site: Site, neo4j: str | None, limits: Limits) -> Cell:
    if step.worse_than_linear and site.size > limits.worse_than_linear_up_to:
        return Cell("not linear")
    if limits.seconds_left <= 0 and (neo4j or not step.needed):
        return Cell("out of time")
    log_in(neo4j)
    before = site.path.with_name("before")
    shutil.rmtree(before, ignore_errors=True)
    if not step.can_repeat and site.path.exists():
        shutil.copytree(site.path, before, ignore=shutil.ignore_patterns("neo4j"))
    command = [*GEROGRAPH, "-w", site.path, *(["--neo4j", neo4j] if neo4j else []), *step.words]
    try:
        _forget_results(site.path)
        found = timed(command, step.repeats, *(() if step.needed else [limits.row_seconds]))
    except Failed as failure:
        return Cell(str(failure))
    if found.seconds >= limits.python_below or limits.seconds_left <= 0:
        return Cell(found)
    try:
        _forget_results(site.path)
        call = (step, site.path if step.can_repeat else before, neo4j, dict(os.environ))
        return Cell(
            found, statistics.median(in_session(seconds_of, *call) for _ in range(step.repeats))
        )
    except Failed as failure:
        return Cell(found, str(failure))


def _forget_results(workspace: Path) -> None:
    shutil.rmtree(workspace / "cache", ignore_errors=True)


@contextmanager
def private_neo4j(site: Site) -> Iterator[tuple[str, Timing]]:
    """Its address, and what starting it took."""
    command = [*GEROGRAPH, "-w", site.path, "neo4j"]
    try:
        started = timed([*command, "start", "--json"])
        address = json.loads(started.output)
        _passwords[address["bolt_uri"]] = Path(address["password_file"]).read_text().strip()
        yield address["bolt_uri"], started
    finally:
        timed([*command, "stop"])
