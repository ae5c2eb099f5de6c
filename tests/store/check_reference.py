"""Full sizes on a Neo4j with a 512 MB heap: the reference set, and a wide data set.

It takes minutes, so it runs only when named: `pytest tests/store/check_reference.py`.
"""

import runpy
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
from graph_checks import answer, differences
from random_graphs import KIND, store

from gerograph import Workspace, cypher
from gerograph.loaders.contents import Contents, Tally
from gerograph.store.change import changing
from gerograph.store.engines import Engines
from gerograph.store.folder import Folder
from gerograph.store.manifest import Origin

REFERENCE = Path(__file__).parents[2] / "benchmarks" / "reference.py"
FAMILIES = ("go", "pathways", "adjacency")


def test_the_reference_job_is_equal_on_both_engines(shared_data, server, tmp_path):
    with Workspace(tmp_path, neo4j=server.uri) as served, Workspace(tmp_path) as local:
        runpy.run_path(str(REFERENCE))["load_reference"](served, shared_data)
        first, second = (workspace.features(*FAMILIES) for workspace in (served, local))
        assert list(first.genes) == list(second.genes)
        assert list(first.columns) == list(second.columns)
        assert first.matrix.nnz > 2_000_000
        assert (first.matrix != second.matrix).nnz == 0

        served.train("genage", repeats=1)
        local.train("genage", repeats=1, name="local")
        scores = served.query(
            "MATCH (g:Gene) WHERE g.genage_score IS NOT NULL "
            "RETURN g.genage_score = g.local_score AND g.genage_rank = g.local_rank AS equal"
        )
        assert len(scores) > 20_000
        assert scores["equal"].tolist() == [True] * len(scores)
        pd.testing.assert_frame_equal(served.top("genage"), local.top("genage"))
        _compare_every_query(Folder(tmp_path), server.uri, list(local.gene_set("genage")["gene"]))

        served.drop("string")
        assert server.rows("MATCH ()-[r {network: 'string'}]->() RETURN count(r)") == [[0]]


def test_long_lists_are_written_and_deleted_within_a_small_heap(folder, server):
    genes, values = [str(n) for n in range(12_000)], np.linspace(0, 1, 1_500)
    tables = {
        "Gene": pd.DataFrame({"id": genes}),
        "Dataset": pd.DataFrame({"id": ["wide"]}),
        "MEASURED_IN": pd.DataFrame(
            {"start": genes, "end": "wide", "values": [values] * len(genes)}
        ),
    }
    with changing(folder) as change:
        change.put(Contents(KIND, None, tables, Tally()), "wide", Origin("random"))
    with Workspace(folder.path, neo4j=server.uri) as client:
        found = client.query("MATCH ()-[m]->() RETURN sum(size(m.values)) AS cells")
    assert found["cells"][0] == len(genes) * len(values)
    store(folder, {})
    with Workspace(folder.path, neo4j=server.uri) as client:
        assert client.query("MATCH (n:!GerographMarker) RETURN n").empty


def _compare_every_query(folder, uri, known):
    with (
        closing(Engines(folder, uri)) as engines,
        engines.graph() as neo4j,
        Engines(folder, None).graph() as embedded,
    ):
        terms = embedded.engine.read(cypher.GO_TERMS)["term"].to_pylist()
        genes = embedded.engine.read(cypher.GENES, taxon=9606)["gene"].to_pylist()
        values = {"genes": genes, "terms": terms, "positives": known, "taxon": 9606}
        values |= {"name": "genage", "run": "genage", "collection": "reactome", "dataset": "none"}
        values |= {"network": "biogrid", "networks": ["biogrid", "hprd"]}
        values |= {"without_terms": terms[:100], "without_evidence": ["IEA"]}
        for query in cypher.BUILT_IN:
            parameters = {name: values[name] for name in query.parameters}
            found, expected = (answer(g.engine, query, parameters) for g in (embedded, neo4j))
            print(query.name, found.total())
            assert not differences(found, expected), query.name
