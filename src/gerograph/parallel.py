"""The one place where work is spread over cores."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed
from threadpoolctl import threadpool_limits

Task = TypeVar("Task")
Result = TypeVar("Result")
MOST_THREADS = 8  # each holds working arrays of its own


def thread_count() -> int:
    return min(MOST_THREADS, int(cpu_count()))


def in_parallel(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Results come in the order of `tasks`. Threads help only if `work` releases the GIL.

    Cut the tasks without regard to `thread_count`, so that sums are the same on any machine.
    """
    # One BLAS thread a task is quicker, and gives the same sums on any number of cores.
    with threadpool_limits(1):
        pool = Parallel(thread_count(), prefer="threads", return_as="generator")
        yield from pool(delayed(work)(task) for task in tasks)
