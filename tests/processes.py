"""Real processes that use a workspace, some of which are killed at a chosen step."""

import itertools
import multiprocessing
import os
import signal
import socket
import sys

import ladybug

from gerograph import Workspace
from gerograph.safe_files import replacing, scratch_beside
from gerograph.store.embedded import build
from gerograph.store.neo4j import relationships

BOLT_COMMIT = b"\x00\x02\xb0\x12\x00\x00"
# Forked from a process that has done the imports, each starts in a moment.
_CONTEXT = multiprocessing.get_context("forkserver")
_PRELOADED = (
    *("workspace", "recipes.running", "report.run_report", "ml.penalty_choice"),
    *("store.embedded.build", "store.neo4j.update"),
)
_CONTEXT.set_forkserver_preload(["pytest", *(f"gerograph.{name}" for name in _PRELOADED)])
pipe = _CONTEXT.Pipe


def start(job, *arguments):
    process = _CONTEXT.Process(target=_run, args=(dict(os.environ), job, arguments))
    process.start()
    return process


def was_killed(process):
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def _run(environment, job, arguments):
    os.environ.update(environment)
    job(*arguments)


def _killer(step):
    steps = itertools.count()
    return lambda: next(steps) == step and os.kill(os.getpid(), signal.SIGKILL)


def load_lists(path, files):
    for file in files:
        Workspace(path).load("genes", file)
        Workspace(path).gene_set(file.stem)


def die_writing(path):
    with scratch_beside(path), replacing(path) as draft:
        draft.touch()
        _killer(0)()


def die_building(path):
    build.flush_to_disk = lambda _: _killer(0)()
    Workspace(path).gene_set("known")


def load_until(step, path, format, file):
    """Dies before its nth renaming or removal of a file, or filling of an embedded table."""
    count, execute = _killer(step), ladybug.Connection.execute

    def counted(connection, text, *arguments):
        if text.startswith("COPY"):
            count()
        return execute(connection, text, *arguments)

    def audit(event, arguments):
        if event in ("os.rename", "os.remove") and os.path.lexists(arguments[0]):
            count()

    ladybug.Connection.execute = counted
    sys.addaudithook(audit)
    Workspace(path).load(format, file)
    Workspace(path).gene_set("known")


def update_until(step, path, uri):
    """Dies once it has sent its update's nth COMMIT, and before the server has answered."""
    count, send, writing = _killer(step), socket.socket.sendall, []

    def counted(connection, data):
        send(connection, data)
        if b"MERGE" in data:
            writing.append(True)
        if writing and BOLT_COMMIT in data:
            count()

    socket.socket.sendall = counted
    relationships._BATCH_ROWS = 600
    Workspace(path, neo4j=uri).info()
