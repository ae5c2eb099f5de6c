"""Kills at random moments, a full disk, and Neo4j stopped in a write, on both engines.

It takes minutes, so it runs only when named: `pytest -s tests/store/check_faults.py`.
"""

import itertools
import random
import shutil
import subprocess

import pytest
from fault_trials import Trial, kill_at_random, load_genes, load_network, run_recipe, train
from prerequisites import unavailable
from store.private_server.server_checks import eventually, processes_in

from gerograph import GerographError, Workspace
from gerograph.store.embedded import build
from gerograph.store.engines import Engines
from gerograph.store.neo4j import relationships
from gerograph.store.neo4j.marker import Writer
from gerograph.store.private_server import PrivateServer

KILLS = {
    "network": (load_network, 12),
    "genes": (load_genes, 12),
    "train": (train, 8),
    "write-back": (train, 14),
    "recipe": (run_recipe, 4),
}


@pytest.mark.parametrize("moment", KILLS)
@pytest.mark.parametrize("engine", ["embedded", "neo4j"])
def test_kills_at_random_moments(world, request, engine, moment):
    command, kills = KILLS[moment]
    uri = request.getfixturevalue("neo4j_uri") if engine == "neo4j" else None
    trial, rng = Trial(world.path, command, uri), random.Random(engine + moment)
    effects = kill_at_random(trial, rng, kills, in_write_back=moment == "write-back")
    print(f"\n{engine}, {moment}: {kills} kills, {effects} of them after the change took effect")


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.call(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk]):
        unavailable("only root can mount a small disk")
    yield disk
    subprocess.check_call(["umount", "--lazy", disk])


def fill(disk, leaving):
    (filler := disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - leaving))
    return filler


@pytest.mark.parametrize("command", [load_genes, train])
def test_a_full_disk(world, small_disk, command):
    trial = Trial(shutil.copytree(world.path, small_disk / "workspace"), command)
    effects = set()
    for room in (0, 12_000, 30_000, 1_000_000, build._SPARE_BYTES + 1_000_000):
        filler = fill(small_disk, room)
        message = trial.attempt()
        print(f"\n{room} bytes free: {message}")
        assert "No space left" in message or "MB more room" in message
        assert str(small_disk) in message
        filler.unlink()
        effects.add(trial.outcome())
        trial.recover()
    assert effects == {False, True}


def fail_at_batch(monkeypatch, number, fault):
    """`fault` strikes when that batch has been sent, and is yet to commit."""
    calls, check = itertools.count(), Writer._set

    def counted(writer, transaction, **properties):
        if not properties and next(calls) == number:
            fault()
        return check(writer, transaction, **properties)

    monkeypatch.setattr(Writer, "_set", counted)
    monkeypatch.setattr(relationships, "_BATCH_ROWS", 300)


def test_neo4j_stopped_in_a_write(neo4j_jars, world, tmp_path, monkeypatch):
    home = tmp_path / "server"
    server = PrivateServer(home, heap="512m")

    def end(how):
        [java] = processes_in(home, "java")
        getattr(java, how)()
        assert eventually(lambda: not processes_in(home), seconds=120)

    try:
        address = server.acquire()
        monkeypatch.setenv("NEO4J_PASSWORD", address.password)
        trial = Trial(world.path, load_genes, address.bolt_uri)
        with Workspace(world.path, neo4j=address.bolt_uri) as notebook:
            for how, batch in (("kill", 9), ("terminate", 2)):
                with monkeypatch.context() as patch:
                    fail_at_batch(patch, batch, lambda how=how: end(how))
                    with pytest.raises(GerographError, match=r"be reached.*change is saved"):
                        load_genes(notebook, 1 - trial.side)
                assert server.acquire() == address
                assert len(notebook.gene_set("known")) == 30
                assert trial.outcome()
                trial.recover()
    finally:
        server.stop()


def test_the_private_server_on_a_full_disk(neo4j_jars, world, small_disk, monkeypatch):
    count = "MATCH (g:Gene) RETURN count(g), count(g.note)"
    with Workspace(shutil.copytree(world.path, small_disk / "workspace")) as workspace:
        workspace.query("MATCH (g:Gene {symbol: 'G1'}) SET g.note = 1", write=True)
        load_genes(Workspace(world.path), 1)
        publish = Engines.publish
        monkeypatch.setattr(Engines, "publish", lambda self: (fill(small_disk, 0), publish(self)))
        with pytest.raises(GerographError, match="change is saved") as raised:
            workspace.load("gene-info", world.path.parent / "gene_info")
        print(f"\n{raised.value}")
        (small_disk / "filler").unlink()
        with pytest.raises(GerographError, match="needs to be restarted"):
            workspace.query_rows(count)
        workspace.neo4j_stop()
        assert workspace.query_rows(count)[1] == [[310, 1]]
