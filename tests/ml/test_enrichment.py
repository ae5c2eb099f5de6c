import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from gerograph.ml import enrichment


def table(folder, stem):
    [path] = folder.glob(f"{stem}.tsv*")
    return pd.read_csv(path, sep="\t")


def marked(rows, columns, pairs):
    first, second = zip(*pairs, strict=True)
    places = (rows.get_indexer(first), columns.get_indexer(second))
    return sparse.csr_array((np.ones(len(first)), places), (len(rows), len(columns)))


@pytest.mark.parametrize(("case", "count"), [("ALL", 777), ("worm", 3253)])
def test_p_values_equal_topgos(shared_data, case, count):
    folder = shared_data / "checks" / "topgo"
    expected = table(folder, f"{case}_expected").set_index("term")
    genes = table(folder, f"{case}_genes").set_index("gene")["significant"]
    annotations = table(folder, f"{case}_term_genes_propagated")
    members = marked(expected.index, genes.index, annotations.to_numpy())
    dag = nx.DiGraph(table(folder, f"{case}_dag_edges").to_numpy().tolist())
    closure = [(term, above) for term in dag for above in {term, *nx.descendants(dag, term)}]
    within = marked(expected.index, expected.index, closure)
    chosen = genes.to_numpy(bool)

    assert len(expected) == count
    for found, column in (
        (enrichment.classic(members, chosen), "p_classic"),
        (enrichment.elim(members, within, chosen), "p_elim_cutoff_0.01"),
    ):
        assert found == pytest.approx(expected[column].to_numpy(), rel=1e-8, abs=0)
