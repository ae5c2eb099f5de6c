"""Runs Cypher from the web console: it can't write, leave the graph, or run away."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psutil

from gerograph.cypher.tokens import reach_beyond, shape_of, tokens_of
from gerograph.errors import GerographError
from gerograph.store.neo4j.server import Server

MOST_SECONDS, MOST_ROWS, LONGEST_QUERY = 20.0, 1000, 20_000
_MOST_BYTES = 600_000_000
_GRACE_SECONDS = 5  # for the process to start, and for Neo4j to report its own timeout
_OPENINGS = ("MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN", "CALL")
# Without pandas, which the driver would import, the process starts three times as fast.
_READER = (
    "import sys; sys.modules.update(pandas=None, numpy=None, pyarrow=None); "
    "from gerograph.store.neo4j.bounded_reader import main; main()"
)


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    rows: list[list[Any]]
    is_cut: bool  # there were more rows
    notes: list[str]


def refuse_unsafe(text: str) -> None:
    """The plan is checked too, but it does not show what is nested in an expression."""
    if len(text) > LONGEST_QUERY:
        raise GerographError(f"The console takes at most {LONGEST_QUERY:,} characters.")
    tokens = tokens_of(text)
    shape = shape_of(tokens)
    for place in range(len(tokens)):
        if cause := reach_beyond(tokens, shape, place):
            raise GerographError(f"The console keeps to the graph, and {cause}.")
    if not tokens or tokens[0].text.upper() not in _OPENINGS:
        raise GerographError(f"The console only reads. Start with {', '.join(_OPENINGS)}.")


def guarded_query(server: Server, text: str, seconds: float | None) -> Answer:
    """In a process of its own: one endless value would outlast Neo4j's timeout, and fill memory."""
    seconds = seconds or MOST_SECONDS
    task: str | None = json.dumps([server.login, text, seconds, MOST_ROWS])
    deadline = time.monotonic() + seconds + _GRACE_SECONDS
    command, pipe = [sys.executable, "-P", "-c", _READER], subprocess.PIPE
    with psutil.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as reader:
        try:
            while time.monotonic() < deadline:
                with suppress(subprocess.TimeoutExpired):
                    return _answer(reader.communicate(task, timeout=0.1)[0], seconds)
                task = None
                with suppress(psutil.NoSuchProcess):  # it has just finished
                    if reader.memory_info().rss > _MOST_BYTES:
                        raise GerographError("The answer is too large. Return less, or use LIMIT.")
        finally:
            with suppress(psutil.NoSuchProcess):
                reader.kill()
    raise _too_slow(seconds)


def _answer(output: str, seconds: float) -> Answer:
    found = json.loads(output or '{"error": "The query ended without an answer."}')
    if "TransactionTimedOut" in found.get("code", ""):
        raise _too_slow(seconds)
    if "error" in found:
        raise GerographError(found["error"])
    return Answer(**found)


def _too_slow(seconds: float) -> GerographError:
    return GerographError(
        f"The query was stopped after {seconds:g} seconds. Narrow it, or use `gerograph query`."
    )
