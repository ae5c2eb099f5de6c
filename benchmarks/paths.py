"""Shortest-path measures, beside NetworKit and igraph: python benchmarks/paths.py DATA [--all]

igraph takes minutes on the larger networks. There it is timed from a random sample of sources and
scaled up, and only the distances are compared. With --all it runs whole.
"""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import igraph
import networkit
import numpy as np
import pandas as pd
from scipy import sparse, stats

from gerograph.network.centrality import closeness
from gerograph.network.graphs import edge_ends, undirected
from gerograph.network.paths import shortest_path_measures
from gerograph.network.weighted_paths import weighted_path_measures
from gerograph.parallel import thread_count

FILES = {
    "HPRD": ("BINARY_PROTEIN_PROTEIN_INTERACTIONS.txt.gz", "\t", [0, 3]),
    "BioGRID": ("biogrid_human_entrez.milieu.txt.gz", " ", [0, 1]),
    "STRING": ("string_human_entrez.milieu.txt.gz", r"\s+", [0, 1]),  # not used in tuning
}
SAMPLED_ABOVE = 100_000  # edges
SAMPLE = 1000  # sources


def graphs(data: Path) -> Iterator[tuple[str, sparse.csr_array]]:
    for name, (file, separator, columns) in FILES.items():
        path = data / "human/ppi" / file
        pairs = pd.read_csv(path, sep=separator, header=None, usecols=columns, dtype=str)
        pairs = pairs[(pairs != "-").all(axis=1)]
        ends, genes = pd.factorize(pairs.to_numpy().ravel())
        yield name, undirected(len(genes), ends[::2], ends[1::2])


def clocked(work: Callable[[], Any]) -> tuple[Any, np.ndarray]:
    """The result, and the wall and CPU seconds."""
    start = np.array([time.perf_counter(), time.process_time()])
    return work(), [time.perf_counter(), time.process_time()] - start


def report(work: str, peer: str, theirs: np.ndarray, ours: np.ndarray) -> None:
    wall, cpu = theirs / ours
    print(
        f"  {work}: {peer} {theirs[0]:.1f} s, gerograph {ours[0]:.2f} s, "
        f"{wall:.1f}x ({cpu:.1f}x by CPU time)",
        flush=True,
    )


def unweighted(graph: sparse.csr_array) -> None:
    peer = networkit.Graph(graph.shape[0])
    peer.addEdges(tuple(ends.astype(np.uint64) for ends in edge_ends(graph)))
    measures = networkit.centrality
    generalised = measures.ClosenessVariant.GENERALIZED
    runs = measures.Betweenness(peer), measures.Closeness(peer, True, generalised)
    (between, close), theirs = clocked(lambda: [run.run().scores() for run in runs])
    found, ours = clocked(lambda: shortest_path_measures(graph))
    np.testing.assert_allclose(2 * found["betweenness"], between, rtol=1e-8, atol=1e-8)
    np.testing.assert_allclose(closeness(found), close, rtol=1e-8)
    report("all shortest-path measures", "NetworKit betweenness and closeness", theirs, ours)
    sampled(graph, found, ours)


def sampled(graph: sparse.csr_array, exact: dict[str, np.ndarray], exact_time: np.ndarray) -> None:
    found, taken = clocked(lambda: shortest_path_measures(graph, SAMPLE))

    def errors(name: str, nodes: np.ndarray) -> np.ndarray:
        return abs(found[name][nodes] / exact[name][nodes] - 1)

    rho = stats.spearmanr(found["betweenness"], exact["betweenness"]).statistic
    in_top = np.median(errors("betweenness", np.argsort(-exact["betweenness"])[:100]))
    print(
        f"  from {SAMPLE:,} sources: {exact_time[0] / taken[0]:.1f}x quicker; betweenness rho "
        f"{rho:.3f}, median error in the top 100 {in_top:.0%}; largest error of a mean distance "
        f"{errors('distance_sum', exact['reach'] > 0).max():.1%}; exact eccentricities "
        f"{(found['eccentricity'] == exact['eccentricity']).mean():.2%}"
    )


def weighted(graph: sparse.csr_array, whole: bool) -> None:
    size, ends, rng = graph.shape[0], edge_ends(graph), np.random.default_rng(0)
    lengths = 1 / rng.uniform(0.01, 1, len(ends[0]))
    peer, lengthened = igraph.Graph(size, np.column_stack(ends)), undirected(size, *ends, lengths)
    found, ours = clocked(lambda: weighted_path_measures(lengthened))
    sample = rng.choice(size, SAMPLE, replace=False).tolist()
    if whole:
        between, theirs = clocked(lambda: peer.betweenness(weights=lengths))
        np.testing.assert_allclose(found["betweenness"], between, rtol=1e-8, atol=1e-8)
    else:
        theirs = (
            clocked(lambda: peer.betweenness(weights=lengths, sources=sample))[1] * size / SAMPLE
        )
    sums = np.nan_to_num(peer.distances(sample[:50], weights=lengths), posinf=0).sum(axis=1)
    np.testing.assert_allclose(found["distance_sum"][sample[:50]], sums, rtol=1e-8)
    title = "igraph betweenness" + ("" if whole else f" (scaled up from {SAMPLE:,} sources)")
    report("weighted betweenness and closeness", title, theirs, ours)


def main(data: Path, everything: bool) -> None:
    networkit.setNumberOfThreads(thread_count())
    small = undirected(4, [0, 1, 2], [1, 2, 3])
    shortest_path_measures(small), weighted_path_measures(small)  # compiled, or read from the cache
    for name, graph in graphs(data):
        edges = graph.nnz // 2
        print(f"{name}: {graph.shape[0]:,} nodes, {edges:,} edges, {thread_count()} threads")
        unweighted(graph)
        weighted(graph, everything or edges <= SAMPLED_ABOVE)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--all" in sys.argv[2:])
