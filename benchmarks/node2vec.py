"""GenePlexus's method: L2 logistic regression on standardised node2vec embeddings."""

import time

import numpy as np
import pandas as pd
import pooch

from gerograph.features.networks import measure_block, network_of
from gerograph.ml.fitting import Model
from gerograph.ml.logistic import LinearFit
from gerograph.network.graphs import edge_ends, undirected
from gerograph.parallel import thread_count
from gerograph.store.manifest import as_inputs, digest_of

# node2vec's usual settings, with p = q = 1: each step goes to any neighbour with equal chance.
SETTINGS = {"dimensions": 128, "walks": 10, "length": 80, "window": 10}


def embedding(scope):
    """Of all networks as one, and the CPU seconds that it took. It is made once, and cached."""
    key = digest_of(as_inputs(scope.networks), SETTINGS)
    file = pooch.os_cache("gerograph") / "benchmarks" / f"node2vec-{key}.npz"
    if not file.exists():
        genes, graph = _union([network_of(scope, layer) for layer in scope.networks])
        start = time.process_time()
        vectors = _embedded(graph)
        file.parent.mkdir(parents=True, exist_ok=True)
        np.savez(file, genes=genes.to_numpy(str), vectors=vectors, took=time.process_time() - start)
    with np.load(file) as saved:
        return pd.DataFrame(saved["vectors"], saved["genes"]), float(saved["took"])


def _union(networks):
    pairs = [n.genes.to_numpy()[np.stack(edge_ends(n.adjacency))] for n in networks]
    codes, genes = pd.factorize(pd.Series(np.hstack(pairs).ravel()), sort=True)
    return genes, undirected(len(genes), *codes.reshape(2, -1))


def _embedded(graph):
    from gensim.models import Word2Vec

    rng, size, degrees = np.random.default_rng(0), graph.shape[0], np.diff(graph.indptr)
    steps = [np.concatenate([rng.permutation(size) for _ in range(SETTINGS["walks"])])]
    for _ in range(SETTINGS["length"]):
        here = steps[-1]
        steps.append(graph.indices[graph.indptr[here] + rng.integers(degrees[here])])
    words = np.array([str(node) for node in range(size)], object)
    model = Word2Vec(
        words[np.column_stack(steps)].tolist(),
        vector_size=SETTINGS["dimensions"],
        window=SETTINGS["window"],
        min_count=0,
        sg=1,
        epochs=1,
        workers=thread_count(),
    )
    return model.wv[words.tolist()]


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
