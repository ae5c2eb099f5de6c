import threading

import pytest
from typer.testing import CliRunner

from gerograph import GerographError, Workspace, parallel
from gerograph.cli import app
from gerograph.parallel import anywhere, computing, in_parallel, thread_count


@pytest.fixture(autouse=True)
def _many_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cpu_count", lambda: 16)


@pytest.mark.parametrize(("jobs", "threads"), [(None, 8), (1, 1), (12, 12), (99, 16)])
def test_so_many_threads_work_at_once(jobs, threads):
    together = threading.Barrier(threads, timeout=60)

    def work(_):
        together.wait()
        return threading.get_ident()

    with computing(jobs):
        assert len(set(anywhere(work, range(3 * threads)))) == threads
    assert thread_count() == 8


def test_tasks_are_drawn_with_the_callers_jobs_and_start_no_threads_of_their_own():
    with computing(3):
        found = in_parallel(lambda n: (n, thread_count()), (thread_count() for _ in range(30)))
        assert list(found) == 30 * [(3, 1)]


def test_a_run_is_the_same_with_any_jobs(world):
    one, three = (
        Workspace(world.path, jobs=jobs).train("known", repeats=1).scores() for jobs in (1, 3)
    )
    assert one.equals(three)


@pytest.mark.parametrize("jobs", [0, -1, 1.5, "2", True])
def test_bad_jobs_are_refused(world, jobs):
    with pytest.raises(GerographError, match="--jobs must be"):
        Workspace(world.path, jobs=jobs).train("known")


def test_the_shared_options_may_follow_the_command(workspace, world):
    def given(*words):
        return CliRunner().invoke(app, ["-w", str(workspace.path), *words])

    assert "known" in given("info", "--jobs=1", "-w", str(world.path)).stdout
    assert "Invalid value for '--jobs'" in given("study", "modules", "--jobs", "0").output
    assert "requires an argument" in given("info", "--scheduler").output
    assert "'--jobs'" in str(given("drop", "-w", str(world.path), "--", "--jobs").exception)
