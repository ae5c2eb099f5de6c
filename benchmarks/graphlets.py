"""Orbit counts, beside ORCA: python benchmarks/graphlets.py DATA [--all]

ORCA takes hours for five nodes on the larger networks. There both count on a random part of the
genes, and gerograph also on the whole. With --all, ORCA counts on the whole too.
"""

import sys
from pathlib import Path

import numpy as np
import orca
from paths import clocked, graphs, report
from scipy import sparse

from gerograph.network.graphlets.static import orbit_counts
from gerograph.network.graphs import edge_ends, undirected

MOST_EDGES, SHARE_OF_GENES = 100_000, 0.15


def compare(graph: sparse.csr_array, size: int, orbits: int, note: str = "") -> None:
    edges = np.column_stack(edge_ends(graph))
    expected, theirs = clocked(lambda: orca.orca_nodes(edges, graph.shape[0], size))
    found, ours = clocked(lambda: orbit_counts(graph, orbits))
    np.testing.assert_array_equal(found, expected)
    report(f"{size}-node orbits{note}", "ORCA", theirs, ours)


def main(data: Path, everything: bool) -> None:
    for orbits in (15, 73):  # compiled, or read from the cache
        orbit_counts(undirected(4, [0, 1, 2], [1, 2, 3]), orbits)
    for name, graph in graphs(data):
        print(f"{name}: {graph.shape[0]:,} nodes, {graph.nnz // 2:,} edges")
        compare(graph, 4, 15)
        if everything or graph.nnz // 2 <= MOST_EDGES:
            compare(graph, 5, 73)
            continue
        kept = np.random.default_rng(0).random(graph.shape[0]) < SHARE_OF_GENES
        part = undirected(kept.sum(), *edge_ends(graph[kept][:, kept]))
        compare(part, 5, 73, f" on {SHARE_OF_GENES:.0%} of the genes ({part.nnz // 2:,} edges)")
        seconds, _ = clocked(lambda graph=graph: orbit_counts(graph, 73))[1]
        print(f"  5-node orbits on the whole: gerograph {seconds:.1f} s", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--all" in sys.argv[2:])
