"""A workspace with a few genes of two species, and ways to load data sets and read them back."""

import numpy as np
from projected import projected
from small_world import GENE_INFO_HEADER, gene_row, write

NAN = float("nan")


def ensembl(number):
    return f"ENSG{number:011}"


def with_genes(workspace, count=40):
    """Human G1, G2, ... with Ensembl ids and the aliases OLD1, ...; worm age-1 (901) and daf-2."""
    human = (gene_row(g, f"G{g}", f"OLD{g}", f"Ensembl:{ensembl(g)}") for g in range(1, count + 1))
    worm = (
        gene_row(900 + n, symbol, xrefs=f"WormBase:WBGene{n:08}", taxon=6239)
        for n, symbol in enumerate(("age-1", "daf-2"), 1)
    )
    for rows in (human, worm):
        workspace.load("gene-info", file_of(workspace, "genes", GENE_INFO_HEADER, *rows))
    return workspace


def file_of(workspace, name, *lines):
    return write(workspace.path.parent / name, *lines)


def matrix_lines(values):
    header = ",".join(["gene", *(f"s{n}" for n in range(values.shape[1]))])
    return [header, *(",".join([f"G{g}", *map(str, row)]) for g, row in enumerate(values, 1))]


def entrez(curie):
    return int(curie.removeprefix("NCBIGene:"))


def load(workspace, format, *lines, **options):
    """The layer's summary. A list in `options` is the lines of a second file."""
    options = {
        key: file_of(workspace, f"{key}.txt", *value) if isinstance(value, list) else value
        for key, value in options.items()
    }
    file = file_of(workspace, "data.txt", *lines)
    (summary,) = workspace.load(format, file, **{"name": "data"} | options)
    return summary


def dataset(workspace, name="data"):
    return projected(workspace, "Dataset", name)[0]


def assert_values(workspace, expected):
    rows = projected(workspace, "MEASURED_IN", "data")
    np.testing.assert_equal({entrez(row["start"]): row["values"] for row in rows}, expected)


def edges(workspace, name="data"):
    rows = projected(workspace, "INTERACTS_WITH", name)
    assert {row["kind"] for row in rows} == {"coexpression"}
    return {tuple(sorted(map(entrez, (r["start"], r["end"])))): r["weight"] for r in rows}
