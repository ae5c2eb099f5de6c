import itertools
import os
import shutil
import signal
import socket
import sys
from dataclasses import replace

import pytest
from distributed import Client
from module_world import QUICK, module_world
from pandas.testing import assert_frame_equal
from restriction_world import restriction_world
from small_world import small_world, write
from snapshot_world import LEVELS, load_matrix

from gerograph import GerographError, Workspace
from gerograph import cluster as module
from gerograph.ml import evaluation
from gerograph.ml.gram_grid import VALUES
from gerograph.parallel import anywhere, computing
from gerograph.studies import results
from gerograph.studies.age_networks.plan import PLANS


@pytest.fixture
def _impatient(monkeypatch):
    monkeypatch.setattr(module, "PATIENCE_SECONDS", 2)


@pytest.fixture
def sent(monkeypatch):
    """A record of the tasks that went to the cluster."""
    record, submit = [], Client.submit

    def recorded(client, function, *arguments, **options):
        record.append(function)
        return submit(client, function, *arguments, **options)

    monkeypatch.setattr(Client, "submit", recorded)
    return record


def on(cluster, workspace):
    """A copy, so that neither is given the other's cached results."""
    copy = shutil.copytree(workspace.path, workspace.path.with_name("copy"))
    return Workspace(copy, scheduler=cluster.scheduler_address)


def test_results_come_in_order_from_other_processes_and_the_work_is_sent_once(cluster, sent):
    tasks = [(len, "text"), ["a", 1], *range(20)]  # Dask would take the first for a call
    with computing(scheduler=cluster.scheduler_address):
        found, processes = zip(*anywhere(lambda task: (task, os.getpid()), tasks), strict=True)
    assert list(found) == tasks
    assert os.getpid() not in processes
    assert len(sent) == 1 + len(tasks)


def test_a_tasks_error_reaches_the_user(cluster):
    def work(_):
        raise GerographError("Too few genes.")

    with (
        computing(scheduler=cluster.scheduler_address),
        pytest.raises(GerographError, match=r"^Too few genes\.$"),
    ):
        list(anywhere(work, [1]))


def test_training_equals_a_local_run_though_a_worker_is_killed(
    world, cluster, monkeypatch, tmp_path
):
    options = {"features": "go,adjacency,neighbour-labels", "repeats": 2, "folds": 3}
    remote, local = on(cluster, world), world.train("known", **options)
    on_worker, numbers, last_words = module._on_worker, itertools.count(), tmp_path / "killed"

    def fatal_once(*arguments):
        if not last_words.exists():
            last_words.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return module._on_worker(*arguments)

    def fifth_is_fatal(client, function, *arguments, submit=Client.submit, **options):
        fatal = function is on_worker and next(numbers) == 4
        return submit(client, fatal_once if fatal else function, *arguments, **options)

    monkeypatch.setattr(Client, "submit", fifth_is_fatal)
    found = remote.train("known", **options)
    assert last_words.exists()
    assert_frame_equal(found.scores(), local.scores(), check_exact=True)
    assert remote.explain("G31").contributions.equals(world.explain("G31").contributions)


def signalling_world(folder):
    workspace = small_world(folder)
    edges = (f"G{a} activates G{a * b % 149 + 1}" for a in range(1, 151) for b in (2, 3, 7))
    workspace.load("signalling", write(folder / "signals.sif", *edges))
    return workspace


def aged_world(folder):
    workspace = small_world(folder)
    load_matrix(workspace, "brain", LEVELS)
    return workspace


@pytest.fixture
def _less_work(monkeypatch):
    """No report is drawn, and the age-network study tries few models."""
    monkeypatch.setattr(results, "save_findings", lambda study, findings, *_: findings)
    monkeypatch.setattr(evaluation, "RESAMPLES", 20)
    few = {"static": ("30bpis",), "dynamic": ("degc",), "weighted_classifiers": ("lr",)}
    monkeypatch.setitem(PLANS, "quick", replace(PLANS["quick"], **few, values=VALUES[4:6]))


TARGETS = {"output": "G100", "targets": "known", "features": "in_degree,closeness", "repeats": 1}
TARGETS |= {"inner_folds": 2, "cost_step": 0.5, "selection": "naive"}
STUDIES = {
    "protein-classifier": (small_world, {"labels": "known", "repeats": 1, "quick": True}),
    "dietary-restriction": (
        restriction_world,
        {"types": "ppi-measures", "models": "xgboost", "inner_folds": 2},
    ),
    "age-networks": (aged_world, {"labels": "known"}),
    "modules": (module_world, QUICK),
    "targets": (signalling_world, TARGETS),
}


@pytest.mark.usefixtures("_less_work")
@pytest.mark.parametrize("study", STUDIES)
def test_a_study_equals_a_local_one(study, cluster, sent, tmp_path):
    make, options = STUDIES[study]
    with make(tmp_path) as workspace:
        local, found = (
            w.study(study, **{"folds": 2} | options) for w in (workspace, on(cluster, workspace))
        )
    assert sent
    assert found.conclusions == local.conclusions
    for theirs, ours in zip(found.tables, local.tables, strict=True):
        assert_frame_equal(theirs.rows, ours.rows, check_exact=True, obj=ours.name)


@pytest.mark.usefixtures("_impatient")
def test_a_scheduler_that_is_not_there_or_has_no_worker_is_named(world, empty_cluster):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        closed = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        for address, message in {
            closed: "No Dask scheduler answers",
            "nonsense://127.0.0.1": "No Dask scheduler answers",
            empty_cluster.scheduler_address: "has had no worker",
        }.items():
            with pytest.raises(GerographError, match=message):
                Workspace(world.path, scheduler=address).train("known")
    assert "run" not in set(world.info()["kind"])


@pytest.mark.parametrize(("loss", "message"), [("workers", "no worker"), ("all", "was lost")])
def test_losing_the_cluster_midway_ends_the_work(empty_cluster, monkeypatch, loss, message):
    def tasks():
        yield 1
        monkeypatch.setattr(module, "PATIENCE_SECONDS", 2)
        if loss == "all":
            empty_cluster.close()
        else:
            empty_cluster.scale(0)
            empty_cluster.sync(empty_cluster._correct_state)
        yield 2

    empty_cluster.scale(1)
    empty_cluster.wait_for_workers(1)
    with (
        computing(scheduler=empty_cluster.scheduler_address),
        pytest.raises(GerographError, match=message),
    ):
        list(anywhere(abs, tasks()))


def test_workers_with_another_release_are_refused(cluster, monkeypatch):
    here = os.getpid()
    monkeypatch.setattr(module, "version", lambda _: "2.0" if os.getpid() == here else "1.0")
    with (
        pytest.raises(GerographError, match=r"has gerograph 1\.0, and this machine has 2\.0"),
        computing(scheduler=cluster.scheduler_address),
    ):
        pass


def test_without_dask_the_extra_is_named(world, monkeypatch):
    monkeypatch.delitem(sys.modules, "gerograph.cluster")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(GerographError, match=r"gerograph\[dask\]"):
        Workspace(world.path, scheduler="unused").train("known")
