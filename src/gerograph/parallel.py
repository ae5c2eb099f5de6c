"""The one place where work is spread over cores, or over a cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import TYPE_CHECKING

from joblib import Parallel, cpu_count, delayed
from threadpoolctl import threadpool_limits

from gerograph.errors import GerographError

if TYPE_CHECKING:
    from gerograph.cluster import Cluster

MOST_USUAL_THREADS = 8  # each holds working arrays of its own


@dataclass(frozen=True)
class _Means:
    jobs: int | None = None
    cluster: Cluster | None = None


_USUAL = _Means()
_means = ContextVar("means", default=_USUAL)


@contextmanager
def computing(jobs: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    """Within the block, use `jobs` threads here, and the Dask cluster at `scheduler`."""
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise GerographError(f"--jobs must be a whole number, 1 or more, and is {jobs!r}.")
    with ExitStack() as stack:
        cluster = stack.enter_context(_cluster_at(scheduler)) if scheduler else None
        stack.callback(_means.reset, _means.set(_Means(jobs, cluster)))
        if jobs:
            stack.enter_context(threadpool_limits(thread_count()))
        yield


def _cluster_at(address: str) -> Cluster:
    try:
        from gerograph.cluster import Cluster
    except ImportError as error:
        raise GerographError("--scheduler needs Dask: pip install 'gerograph[dask]'.") from error
    return Cluster(address)


def thread_count() -> int:
    return min(_means.get().jobs or MOST_USUAL_THREADS, int(cpu_count()))


def in_parallel[Task, Result](
    work: Callable[[Task], Result], tasks: Iterable[Task]
) -> Iterator[Result]:
    """On threads, which help only if `work` releases the GIL. Results come in the order of `tasks`.

    Cut the tasks without regard to `thread_count`, so that sums are the same on any machine.
    """
    # One BLAS thread a task is quicker, and gives the same sums on any number of cores.
    with threadpool_limits(1):
        pool = Parallel(thread_count(), prefer="threads", return_as="generator")
        calls = (delayed(alone)(work, task) for task in tasks)
        # The pool draws tasks from a thread of its own, where the caller's means must hold too.
        context = copy_context()
        yield from pool(iter(lambda: context.run(next, calls, None), None))


def anywhere[Task, Result](
    work: Callable[[Task], Result], tasks: Iterable[Task]
) -> Iterator[Result]:
    """As `in_parallel`, but on the cluster if there is one.

    `work` is sent once, with all that it refers to. It must not use the graph, files or a
    progress bar, nor change its inputs. `tasks` are drawn here, a few ahead, so they may.
    """
    if cluster := _means.get().cluster:
        with threadpool_limits(1):
            yield from cluster.results(work, tasks)
    else:
        yield from in_parallel(work, tasks)


def alone[Task, Result](work: Callable[[Task], Result], task: Task) -> Result:
    """A task keeps to its own thread, even if it calls `in_parallel` or `anywhere`."""
    token = _means.set(_Means(jobs=1))
    try:
        return work(task)
    finally:
        _means.reset(token)
