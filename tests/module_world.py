"""120 genes. G1 to G8 are a clique that rises with age, and G9 to G16 one that falls."""

import networkx as nx
import numpy as np
from dataset_world import matrix_lines
from small_world import GENE_INFO_HEADER, gaf_row, gene_row, go, term, write

from gerograph import Workspace

GENES = 120
AGES = np.repeat([2.0, 5, 8, 11, 14, 17], 4)
SLOPES = np.repeat([0.25, -0.25, 0], [8, 8, GENES - 16])
QUICK = {
    **{"expression": "first", "beta": 5, "cutoff": 0.05, "sizes": "2,5", "draws": 10, "folds": 0},
    **{"age_permutations": 199, "age_p": 0.006, "gene_permutations": 5, "gene_p": 0.15},
}


def expression(seed, ages=AGES):
    return 8 + np.outer(SLOPES, ages) + np.random.default_rng(seed).normal(size=(GENES, len(ages)))


def load_expression(workspace, name, values, ages=AGES, **options):
    header, *rows = matrix_lines(values)
    known = [] if ages is None else [",".join(["age", *map(str, ages)])]
    file = write(workspace.path.parent / f"{name}.csv", header, *known, *rows)
    workspace.load("expression", file, **options)


def module_world(folder):
    """The first clique repairs DNA, but G1, a longevity gene, is not known to."""
    graph = nx.connected_watts_strogatz_graph(GENES, 4, 1.0, seed=0)
    for clique in (range(8), range(8, 16)):
        graph.add_edges_from(nx.complete_graph(clique).edges)
    names = {1: "process", 2: "DNA repair", 3: "transport"}
    terms = [
        term(n, name, "namespace: biological_process", *[f"is_a: {go(1)}"] * (n > 1))
        for n, name in names.items()
    ]
    annotations = [gaf_row(f"G{g}", go(2 if g < 9 else 3)) for g in range(2, GENES + 1)]
    files = {
        ("gene-info", "genes"): [
            GENE_INFO_HEADER,
            *(gene_row(g, f"G{g}") for g in range(1, GENES + 1)),
        ],
        ("obo", "go.obo"): ["format-version: 1.2", *terms],
        ("gaf", "go.gaf"): ["!gaf-version: 2.2", *annotations],
        ("edges", "net.tsv"): [f"G{a + 1}\tG{b + 1}" for a, b in graph.edges],
        ("genes", "genage.txt"): ["G1", "G2", "G9", "G50"],
    }
    workspace = Workspace(folder / "workspace")
    for (format, name), lines in files.items():
        workspace.load(format, write(folder / name, *lines), name=name.partition(".")[0])
    load_expression(workspace, "first", expression(1))
    load_expression(workspace, "second", 0.5 * expression(2) - 12)  # another platform
    return workspace
