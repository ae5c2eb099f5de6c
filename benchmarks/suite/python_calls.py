"""One long-lived Python process, as a notebook would be. It also keeps the caller small."""

import logging
import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from pathlib import Path
from typing import Any

from timing import Failed

from suite.steps import Step


@cache
def _session() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def in_session(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return _session().submit(function, *arguments).result()
    except Exception as error:
        if isinstance(error, BrokenProcessPool):
            _session.cache_clear()
        raise Failed(f"failed: {error!r}") from error


def end_session() -> None:
    _session().shutdown()
    _session.cache_clear()


def seconds_of(step: Step, path: Path, neo4j: str | None, environment: dict[str, str]) -> float:
    from gerograph import Workspace

    logging.disable()
    os.environ.update(environment)
    start = time.perf_counter()
    with Workspace(path, neo4j) as workspace:
        getattr(workspace, step.method)(*step.arguments, **step.options)
    return time.perf_counter() - start


def simulate(annotations: Path, folder: Path, size: float) -> None:
    from suite.simulation import write_files

    folder.mkdir()
    write_files(annotations, folder, size)
