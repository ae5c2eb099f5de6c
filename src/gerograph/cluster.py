"""Runs tasks on a Dask cluster. Dask runs again whatever a lost worker was doing."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from importlib.metadata import PackageNotFoundError, version
from typing import Any, Self

import cloudpickle
import dask
from distributed import Client, Future, KilledWorker
from threadpoolctl import threadpool_limits

from gerograph.errors import GerographError
from gerograph.parallel import alone

log = logging.getLogger(__name__)
PATIENCE_SECONDS = 15.0  # for the scheduler to answer, and for a worker to be there
TASKS_AHEAD = 4  # per thread of the cluster
SAME_EVERYWHERE = ("gerograph", "numpy", "scipy", "scikit-learn", "numba")
# Inputs travel as a task, which is safe on the scheduler. Scattered data die with their worker.
_CONFIG = {"distributed.admin.large-graph-warning-threshold": "1TB"}


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(dask.config.set(_CONFIG))
            self._client = self._connected()
            stack.callback(self._client.close)
            with self._explained():
                threads = self._thread_count()
                self._check_versions()
            self._open = stack.pop_all()
        log.info("Using the cluster at %s (threads: %d).", self._address, threads)
        return self

    def __exit__(self, *exception: object) -> None:
        self._open.close()

    def results[Task, Result](
        self, work: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> Iterator[Result]:
        # Dask looks into lists and texts for tasks of its own, so it is given only bytes.
        shared = self._submitted(cloudpickle.loads, cloudpickle.dumps(work))
        waiting: deque[Future] = deque()
        for task in tasks:
            waiting.append(self._submitted(_on_worker, shared, cloudpickle.dumps(task)))
            while len(waiting) >= TASKS_AHEAD * self._thread_count():
                yield self._result(waiting.popleft())
        while waiting:
            yield self._result(waiting.popleft())

    def _connected(self) -> Client:
        try:
            return Client(self._address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise GerographError(
                f"No Dask scheduler answers at '{self._address}' ({error}). "
                "Give the address that `dask scheduler` printed, such as tcp://HOST:8786."
            ) from error

    def _check_versions(self) -> None:
        for package in SAME_EVERYWHERE:
            found = self._client.run(version, package, on_error="return")
            for worker, theirs in found.items():
                lacking = isinstance(theirs, PackageNotFoundError)
                if lacking or (isinstance(theirs, str) and theirs != version(package)):
                    raise GerographError(
                        f"The worker at {worker} has {package} {'missing' if lacking else theirs}, "
                        f"and this machine has {version(package)}. Install the same on both."
                    )

    def _submitted(self, function: Callable[..., Any], *arguments: Any) -> Future:
        with self._explained():
            return self._client.submit(function, *arguments, pure=False)

    def _thread_count(self) -> int:
        with self._explained():
            self._client.wait_for_workers(1, PATIENCE_SECONDS)
            return max(1, sum(self._client.nthreads().values()))

    def _result(self, future: Future) -> Any:
        seconds = PATIENCE_SECONDS
        with self._explained():
            while True:
                try:
                    return cloudpickle.loads(future.result(seconds))
                except TimeoutError:
                    self._thread_count()  # Dask alone would wait for workers without end
                    seconds *= 1.5  # so that even a slow transfer ends

    @contextmanager
    def _explained(self) -> Iterator[None]:
        cluster = f"The cluster at {self._address}"
        try:
            yield
        except TimeoutError as error:
            raise GerographError(
                f"{cluster} has had no worker for {PATIENCE_SECONDS:g} seconds. "
                f"Start some with `dask worker {self._address}`."
            ) from error
        except KilledWorker as error:
            raise GerographError(
                f"{cluster} lost each worker that took one of the tasks. Give them more memory."
            ) from error
        except (OSError, CancelledError) as error:
            raise GerographError(f"{cluster} was lost before the work was done.") from error


def _on_worker(work: Callable[[Any], Any], task: bytes) -> bytes:
    threadpool_limits(1)  # and left so, as other tasks share this process
    return bytes(cloudpickle.dumps(alone(work, cloudpickle.loads(task))))
