import numpy as np
import pytest
from kgml_files import document, entry, relation
from small_world import write

from gerograph import GerographError, Workspace
from gerograph.features.families import chosen_families
from gerograph.features.scope import Scope
from gerograph.features.user_query import UserQuery
from gerograph.ml.cross_validation import Labels, repeated_folds
from gerograph.training.fold_features import fold_blocks
from gerograph.training.settings import TrainSettings

PARTNERS = """MATCH (g:Gene)-[r:INTERACTS_WITH]-(k:Gene) WHERE k.id IN $positives AND k <> g
RETURN g.id AS gene, r.network AS feature, count(DISTINCT k) AS value"""
OWN_LABEL = "UNWIND $positives AS id RETURN id AS gene, 'is known' AS feature"


@pytest.fixture
def served(world, neo4j_uri):
    with Workspace(world.path, neo4j=neo4j_uri) as workspace:
        yield workspace


def test_rows_lists_and_pages_give_the_built_in_matrices(served, tmp_path):
    counts = served.features(cypher=write(tmp_path / "n.cypher", PARTNERS), labels="known")
    assert counts.columns == ["cypher:n:net"]
    assert (counts.matrix != served.features("neighbour-labels", labels="known").matrix).nnz == 0

    lists = write(
        tmp_path / "p.cypher",
        "UNWIND $genes AS id MATCH (g:Gene {id: id})-[:IN_PATHWAY]->(p)",
        "RETURN g.id AS gene, collect(p.id) AS feature, collect(2.5) AS value;",
    )
    assert (
        served.features(cypher=lists).matrix != 2.5 * served.features("pathways").matrix
    ).nnz == 0


def test_a_query_that_returns_the_label_itself_learns_nothing(served, tmp_path):
    query = write(tmp_path / "own.cypher", OWN_LABEL)
    settings = TrainSettings.checked(labels="known", features="none", cypher=query)
    with served._graph_for(settings) as graph:
        scope = Scope(graph, settings)
        labels = Labels(
            scope.genes.isin(scope.members("known")), np.ones(300, bool), np.arange(300)
        )
        [block] = fold_blocks(scope, chosen_families(scope), next(repeated_folds(labels, 5, 1, 0)))
    assert (block.features, block.matrix.nnz) == (["is known"], 0)
    run = served.train("known", features="none", cypher=query, repeats=1)
    assert run.metrics["auroc"] == pytest.approx(0.5, abs=0.05)


def test_a_query_does_not_see_the_boxes_of_a_longevity_map(served, tmp_path):
    for title, gene in (("Longevity", 1), ("Repair", 2)):
        boxes = entry(1, gene), entry(2, 3), relation(1, 2, "activation")
        text = document(*boxes, number=f"0000{gene}").replace("Map &amp;", title)
        served.load("kgml", write(tmp_path / f"{title}.xml", text), name=title)
    text = "MATCH (g:Gene)-[:IN_ENTRY]->(e) RETURN g.id AS gene, e.pathway AS feature"
    query = write(tmp_path / "boxes.cypher", text)
    assert len(served.features(cypher=query).columns) == 2
    assert served.features(cypher=query, labels="known").columns[0].endswith("00002")


def test_a_query_sees_the_graph_without_what_restates_the_label(served, tmp_path):
    served.load("gmt", write(tmp_path / "k.gmt", "Longevity\tna\tG1\tG2"))
    ancestors = write(
        tmp_path / "a.cypher",
        "MATCH (g:Gene)-[:ANNOTATED_WITH]->()-[:WITHIN]->(t) RETURN g.id AS gene, t.id AS feature",
    )
    pathways = write(
        tmp_path / "p.cypher",
        "MATCH (g:Gene)-[:IN_PATHWAY]->(p) RETURN g.id AS gene, p.id AS feature",
    )
    count = "RETURN COUNT { ()-->() } AS n"
    before = served.query(count)["n"][0]
    for options in ({"labels": "known"}, {}):
        own = served.features(cypher=[ancestors, pathways], **options)
        built_in = served.features("go", "pathways", **options)
        assert [column.split(":", 2)[2] for column in own.columns] == built_in.columns
        assert (own.matrix != built_in.matrix).nnz == 0
    with pytest.raises(GerographError, match="no rows"):
        served.features(cypher=ancestors, exclude_evidence="IDA")
    with served._engines.on_neo4j()[1].server.transaction() as transaction:
        assert transaction.run(count).value() == [before]


def test_genes_at_both_ends_of_a_pair_are_not_paged(served, tmp_path, monkeypatch):
    monkeypatch.setattr("gerograph.store.neo4j.engine.GENES_PER_PAGE", 50)
    query = write(
        tmp_path / "q.cypher",
        "MATCH (g:Gene)-[:INTERACTS_WITH]-(k) WHERE g.id IN $genes AND k.id IN $genes",
        "RETURN g.id AS gene, 'aging partners' AS feature, count(k) AS value",
    )
    assert (
        served.features(cypher=query, labels="known").matrix.sum()
        == served.features("adjacency").matrix.sum()
    )


def test_queries_add_to_training(served, tmp_path):
    terms = write(
        tmp_path / "t.cypher",
        "MATCH (g:Gene)-[:ANNOTATED_WITH]->(t) RETURN g.id AS gene, t.id AS feature",
    )
    both = [terms, write(tmp_path / "n.cypher", PARTNERS)]
    run = served.train("known", features="none", cypher=both, repeats=1)
    assert 0.8 < run.metrics["auroc"] < 0.995
    assert run.summary()["settings"]["features"] == ["cypher:t", "cypher:n"]


def test_bad_queries_name_the_file_and_the_cause(served, tmp_path):
    causes = {
        "MATCH (g:Gene)\nRETURN g.id AS gene, g.known_rank AS feature": "line 2.*labels",
        "MATCH (g:Gene) RETURN g.id": "must return gene, feature",
        "MATCH (g:Gene) RETURN g.symbol AS gene, 'a' AS feature": r"must hold g\.id",
        "MATCH (g:Gene) RETURN g.id AS gene, g AS feature": "must hold text",
        "MATCH (g:Gene) RETURN g.id AS gene, 'a' AS feature, 'x' AS value": "finite number",
        "UNWIND [1, 2] AS value RETURN 'NCBIGene:1' AS gene, 'a' AS feature, value": "several",
        "MATCH (g:Gene) RETURN g.id AS gene, ['a'] AS feature, [1, 2] AS value": "differ in length",
        "MATCH (g:Gene {taxon: 1}) RETURN g.id AS gene, 'a' AS feature": "no rows",
        "MATCH (g:Gene) RETURN g.id AS gene, $other AS feature": r"not \$other",
        "MATCH (g:Gene) SET g.x = 1 RETURN g.id AS gene, 'a' AS feature": "would change",
        "MATCH (g:Gene RETURN": "Invalid input",
    }
    for query, cause in causes.items():
        with pytest.raises(GerographError, match=rf"q\.cypher.*{cause}"):
            served.features(cypher=write(tmp_path / "q.cypher", query))


def test_a_very_long_query_is_refused_before_it_is_checked(tmp_path):
    path = write(tmp_path / "long.cypher", "RETURN " + "x[0] + " * 10_000)
    with pytest.raises(GerographError, match="may have 50,000 characters"):
        UserQuery.checked(path, None)
