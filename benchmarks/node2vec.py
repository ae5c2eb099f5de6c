"""GenePlexus's method: L2 logistic regression on standardised node2vec embeddings."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pooch
import uv

from gerograph.features.networks import measure_block, network_of
from gerograph.ml.fitting import Model
from gerograph.ml.logistic import LinearFit
from gerograph.network.graphs import edge_ends, undirected
from gerograph.store.manifest import as_inputs, digest_of

# node2vec's usual settings, with p = q = 1: each step goes to any neighbour with equal chance.
SETTINGS = {"walks": 10, "length": 80}
_SKIP_GRAM = Path(__file__).with_name("skip_gram.py")


def embedding(scope):
    """Of all networks as one, and the CPU seconds that it took. It is made once, and cached."""
    key = digest_of(as_inputs(scope.networks), SETTINGS, _SKIP_GRAM.read_text())
    file = pooch.os_cache("gerograph") / "benchmarks" / f"node2vec-{key}.npz"
    if not file.exists():
        genes, graph = _union([network_of(scope, layer) for layer in scope.networks])
        start = sum(os.times()[:4])  # children's too
        vectors = _embedded(graph)
        file.parent.mkdir(parents=True, exist_ok=True)
        np.savez(file, genes=genes.to_numpy(str), vectors=vectors, took=sum(os.times()[:4]) - start)
    with np.load(file) as saved:
        return pd.DataFrame(saved["vectors"], saved["genes"]), float(saved["took"])


def _union(networks):
    pairs = [n.genes.to_numpy()[np.stack(edge_ends(n.adjacency))] for n in networks]
    codes, genes = pd.factorize(pd.Series(np.hstack(pairs).ravel()), sort=True)
    return genes, undirected(len(genes), *codes.reshape(2, -1))


def _embedded(graph):
    rng, size, degrees = np.random.default_rng(0), graph.shape[0], np.diff(graph.indptr)
    steps = [np.concatenate([rng.permutation(size) for _ in range(SETTINGS["walks"])])]
    for _ in range(SETTINGS["length"]):
        here = steps[-1]
        steps.append(graph.indices[graph.indptr[here] + rng.integers(degrees[here])])
    with tempfile.TemporaryDirectory() as scratch:
        np.save(file := Path(scratch, "walks.npy"), np.column_stack(steps))
        subprocess.run([uv.find_uv_bin(), "run", "--script", _SKIP_GRAM, file], check=True)
        return np.load(file)


def _fit(examples):
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(max_iter=10_000).fit(examples.matrix.toarray(), examples.positive)
    return LinearFit(model.coef_[0], float(model.intercept_[0]))


def gene_plexus(task):
    """It ranks only the genes of its network. Here the others come last."""
    vectors = embedding(task.scope)[0].rename(columns=str)
    block = measure_block(task.scope, "node2vec", (vectors - vectors.mean()) / vectors.std(), 0)
    is_inside = task.scope.genes.isin(vectors.index)

    def fit(examples):
        return _fit(examples.only(np.diff(examples.matrix.indptr) > 0))

    margins, seconds = task.margins(Model("node2vec", list, fit), [block])
    return np.where(is_inside, margins, margins.min() - 1), seconds
