"""Commands that move a workspace between two known states, and what must hold if one fails."""

import os
import re
import resource
import shutil
import time
from contextlib import closing

from graph_checks import answer, differences, held_by, projected, write_by_hand
from processes import pipe, start, was_killed
from small_world import GENE_INFO_HEADER, gene_row, write

from gerograph import GerographError, Workspace, cypher
from gerograph.store.engines import Engines
from gerograph.store.folder import Folder
from gerograph.store.neo4j.server import Server

CRASHED = object()
_GENES = [f"NCBIGene:{number}" for number in range(1, 311)]
_QUESTIONS = (
    (cypher.GENES, {"taxon": 9606}),
    (cypher.PARTNERS, {"genes": _GENES, "network": "net"}),
    (cypher.GO_ANNOTATIONS, {"genes": _GENES, "without_evidence": []}),
    (cypher.SET_MEMBERS, {"name": "known", "taxon": 9606}),
    (cypher.SCORES, {"run": "known", "taxon": 9606}),
)
_RECIPE = """
[[load]]
format = "edges"
file = "net.tsv"
[[train]]
labels = "known"
repeats = 1
folds = 3
"""


def network_file(workspace, side):
    pairs = ((g, (g + (5 + side) * k) % 280 + 1) for g in range(1, 281) for k in (1, 2, 3))
    return write(workspace.path.parent / "net.tsv", *(f"G{a}\tG{b}" for a, b in pairs))


def load_network(workspace, side):
    workspace.load("edges", network_file(workspace, side))
    workspace.gene_set("known")  # builds the embedded graph


def load_genes(workspace, side):
    """Every other layer is resolved again."""
    rows = (gene_row(gene, f"G{gene}") for gene in range(1, 291 + 20 * side))
    workspace.load("gene-info", write(workspace.path.parent / "gene_info", GENE_INFO_HEADER, *rows))
    workspace.gene_set("known")


def train(workspace, side):
    workspace.train("known", repeats=1, folds=3, seed=side)


def run_recipe(workspace, side):
    network_file(workspace, side)
    workspace.run(write(workspace.path.parent / "recipe.toml", _RECIPE))


def state(path, uri=None):
    """What the layers hold, and what the engine answers."""
    with closing(Engines(Folder(path), uri)) as engines, engines.graph() as graph:
        return projected(path), [answer(graph.engine, *question) for question in _QUESTIONS]


def files_in(path):
    """Less the hashes in their names."""
    names = (str(file.relative_to(path)) for file in path.rglob("*") if file.is_file())
    return sorted(re.sub("[0-9a-f]{16,}", "", name) for name in names)


class Trial:
    """`command(workspace, side)` leads to `states[side]`. Faults strike on the way to the other."""

    def __init__(self, path, command, uri=None):
        self.path, self.command, self.uri = path, command, uri
        self.states, self._files, self.side = [], [], 1
        for side in (0, 1):
            command(Workspace(path), side)
            self.states.append(state(path))
            self._files.append([f for f in files_in(path) if not (uri and "engine" in f)])
        assert self.states[0] != self.states[1]
        if uri:
            shutil.rmtree(path / "engine")
            assert state(path, uri) == self.states[1]
            write_by_hand(uri, "MATCH (g:Gene {symbol: 'G1'}) MERGE (g)-[:NOTED]->(:Note)")

    def kill(self, fraction, seconds, *, in_write_back=False):
        """After `fraction` of `seconds`. Returns None if it was killed, or else what it took."""
        ours, theirs = pipe()
        process = start(_signalling, theirs, *self._job(), in_write_back)
        theirs.close()
        ours.recv()
        began = time.monotonic()
        if ours.poll(None if seconds is None else fraction * seconds):
            took = time.monotonic() - began
            assert not was_killed(process)
            return took
        process.kill()
        process.join()
        return None

    def attempt(self, largest_file=resource.RLIM_INFINITY):
        """In a process of its own. Returns what the command line would print, or `CRASHED`."""
        ours, theirs = pipe()
        start(_reporting, theirs, *self._job(), largest_file).join()
        return ours.recv() if ours.poll() else CRASHED

    def outcome(self):
        """Whether the change took effect. It must have done so wholly, or not at all."""
        found = state(self.path, self.uri)
        assert found in self.states
        return found != self.states[self.side]

    def recover(self):
        """The command works when it is repeated, and leaves nothing of the failed one."""
        with Workspace(self.path, neo4j=self.uri) as workspace:
            self.command(workspace, 1 - self.side)
        assert self.outcome()
        self.side = 1 - self.side
        assert files_in(self.path) == self._files[self.side]
        if self.uri:
            with closing(Server.from_environment(self.uri)) as server:
                found = differences(held_by(server), projected(self.path))
            assert found.keys() == {"extra"}
            assert sorted(row.split("'")[1] for row in found["extra"]) == ["NOTED", "Note"]

    def _job(self):
        return self.command, self.path, self.uri, 1 - self.side


def kill_at_random(trial, rng, kills, *, in_write_back=False):
    """Returns how many of the killed commands took effect. Some die while tidying up after one."""
    seconds = trial.kill(1, None, in_write_back=in_write_back)
    trial.recover()
    effects = []
    while len(effects) < kills:
        if (took := trial.kill(rng.random(), seconds, in_write_back=in_write_back)) is None:
            twice = len(effects) + 1 < kills and rng.random() < 0.3
            if twice and trial.kill(rng.random() / 2, seconds, in_write_back=in_write_back) is None:
                effects.append(trial.outcome())
            effects.append(trial.outcome())
        else:
            seconds = took
        trial.recover()
    return sum(effects)


def _signalling(parent, command, path, uri, side, in_write_back):
    store = Workspace._store

    def signalled(*arguments):
        parent.send("begun")
        return store(*arguments)

    if in_write_back:
        Workspace._store = signalled
    else:
        parent.send("begun")
    with Workspace(path, neo4j=uri) as workspace:
        command(workspace, side)
    parent.send("done")


def _reporting(parent, command, path, uri, side, largest_file):
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # captured output is a file, too
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    try:
        with Workspace(path, neo4j=uri) as workspace:
            command(workspace, side)
    except (GerographError, OSError) as error:
        parent.send(str(error))
    except Exception as error:
        parent.send(error)
    else:
        parent.send(None)


def alternate(command, path, uri):
    with Workspace(path, neo4j=uri) as workspace:
        for side in (0, 1):
            command(workspace, side)
