"""Every built-in query gives the same rows on the embedded engine as on Neo4j."""

import re
import shutil
from collections import defaultdict
from contextlib import closing, contextmanager
from importlib.resources import files
from itertools import chain

import pytest
from graph_checks import answer, differences, held_by, projected, write_by_hand
from random_graphs import EVIDENCE, NAMES, TAXA, RandomGraph, store, tag

from gerograph import cypher
from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.store.engines import Engines
from gerograph.store.folder import Folder
from gerograph.store.neo4j import engine as neo4j_engine
from gerograph.store.neo4j.import_files import write_import_files
from gerograph.store.neo4j.marker import Marker
from gerograph.store.neo4j.server import Server
from gerograph.store.private_server import PrivateServer
from gerograph.store.projection import Projection


def _choices(graph):
    """For each parameter that a query may have: a usual value first, and then others."""

    def lists(items):
        some = [graph.rng.sample(items, size) for size in (len(items) // 2, 1)]
        return [[*items, f"own {items[0]}"], *some, [], ["absent"]]

    genes, terms = lists(graph.ids["Gene"]), lists(graph.ids["GOTerm"])
    return {
        **dict.fromkeys(("genes", "positives"), genes),
        **dict.fromkeys(("name", "run", "network", "collection", "dataset"), (*NAMES, "absent")),
        "terms": terms,
        "networks": lists(list(NAMES)),
        "taxon": [*TAXA, 1],
        "without_terms": [[], *terms],
        "without_evidence": [[], *lists(list(EVIDENCE))],
    }


def cases(graph, query, mixtures=4):
    """The usual values, each parameter varied alone, and some random mixtures."""
    known = _choices(graph)
    choices = {name: known[name] for name in sorted(query.parameters)}
    usual = {name: values[0] for name, values in choices.items()}
    yield None, usual
    for name, values in choices.items():
        yield from ((name, usual | {name: value}) for value in values[1:])
    for _ in range(mixtures if len(choices) > 1 else 0):
        yield None, {name: graph.rng.choice(values) for name, values in choices.items()}


@contextmanager
def engine_of(folder, uri=None):
    with closing(Engines(folder, uri)) as engines, engines.graph() as graph:
        yield graph.engine


def add_look_alikes(uri):
    """A user's untagged twin of every node and relationship, and edges to the twin nodes."""
    write_by_hand(
        uri,
        *(
            f"MATCH (n:{label}) CREATE (twin:{label}) "
            "SET twin = n {.*, id: 'own ' + n.id, layer: null}"
            for label in NODES
        ),
        *(
            f"MATCH (a)-[r:{name}]->(b) MATCH (twin:{joins.end} {{id: 'own ' + b.id}}) "
            f"MATCH (other:{joins.start} {{id: 'own ' + a.id}}) "
            f"CREATE (a)-[x:{name}]->(b), (a)-[y:{name}]->(twin), (other)-[z:{name}]->(b) "
            "SET x = r {.*, layer: null}, y = properties(x), z = properties(x)"
            for name, joins in ((joins.name, joins) for joins in RELATIONSHIPS.values())
        ),
        "MATCH ()-[r:ANNOTATED_WITH]->() WHERE r.layer IS NULL SET r.pubmed = [404]",
    )


def assert_same_answers(graph, first, *others):
    for query in cypher.BUILT_IN:
        _, usual = next(cases(graph, query))
        expected = answer(first, query, usual)
        for other in others:
            assert not differences(answer(other, query, usual), expected), query.name


def test_every_query_file_is_registered_and_has_only_known_parameters():
    stored = {f.name for f in files(cypher).iterdir() if f.name.endswith(".cypher")}
    assert stored == {f"{query.name}.cypher" for query in cypher.BUILT_IN}
    known = _choices(RandomGraph(0))
    for query in cypher.BUILT_IN:
        assert query.parameters <= known.keys(), f"give {query.name}'s values in _choices"


def test_a_missing_parameter_is_refused(folder):
    store(folder, {})
    with engine_of(folder) as embedded, pytest.raises(TypeError, match="taxon"):
        embedded.read(cypher.GENES)


@pytest.mark.parametrize(("seed", "genes", "edges"), [(0, 60, 60), (1, 30, 120), (2, 150, 60)])
def test_queries_are_equal_on_both_engines(folder, server, monkeypatch, seed, genes, edges):
    monkeypatch.setattr(neo4j_engine, "GENES_PER_PAGE", genes // 2 + 1)
    graph = RandomGraph(seed, genes, edges)
    store(folder, graph.layers)
    with engine_of(folder) as embedded, engine_of(folder, server.uri) as neo4j:
        whole = projected(folder.path)
        assert {kind for kind, _ in whole} == {*NODES, *(r.name for r in RELATIONSHIPS.values())}
        assert not differences(held_by(server), whole)
        add_look_alikes(server.uri)
        for query in cypher.BUILT_IN:
            seen = defaultdict(list)
            for varied, parameters in cases(graph, query):
                found, expected = (answer(e, query, parameters) for e in (embedded, neo4j))
                assert not differences(found, expected), (query.name, parameters)
                seen[varied].append(found)
            usual = seen.pop(None)[0]
            assert usual, f"{query.name} found nothing"
            for name, answers in seen.items():
                assert any(other != usual for other in answers), f"{query.name} ignores ${name}"
            assert not seen or not all(a for answers in seen.values() for a in answers), query.name


def test_the_comparison_notices_a_query_that_reads_users_additions(folder, server):
    graph = RandomGraph(0)
    store(folder, graph.layers)
    with engine_of(folder, server.uri) as neo4j:
        add_look_alikes(server.uri)
        for query in cypher.BUILT_IN:
            careless = cypher.Query(query.name, query.schema)
            vars(careless)["text"] = re.sub(r"\w+\.layer IS NOT NULL", "true", query.text)
            _, usual = next(cases(graph, query))
            assert answer(neo4j, careless, usual) != answer(neo4j, query, usual), query.name


def test_an_empty_graph_gives_no_rows(folder, server):
    store(folder, {})
    with engine_of(folder) as embedded, engine_of(folder, server.uri) as neo4j:
        for query in cypher.BUILT_IN:
            _, usual = next(cases(RandomGraph(0, edges=0), query))
            assert answer(embedded, query, usual) == answer(neo4j, query, usual) == {}


def test_changes_one_at_a_time_give_the_graph_of_a_fresh_build(folder, server, tmp_path):
    graph = RandomGraph(3, edges=30)
    steps = [
        lambda: None,
        graph.replace_some,
        lambda: graph.change_nodes("GOTerm"),
        graph.move_layers,
        lambda: graph.change_nodes("Gene"),
        lambda: [graph.change_nodes(label) for label in NODES if label != "Gene"],
    ]
    fresh = Folder(tmp_path / "fresh")
    for step in steps:
        step()
        store(folder, graph.layers)
        shutil.rmtree(fresh.path, ignore_errors=True)
        shutil.copytree(folder.path, fresh.path, ignore=shutil.ignore_patterns("engine"))
        with (
            engine_of(fresh) as rebuilt,
            engine_of(folder) as embedded,
            engine_of(folder, server.uri) as neo4j,
        ):
            assert not differences(held_by(server), projected(fresh.path))
            assert_same_answers(graph, rebuilt, embedded, neo4j)


def test_a_bulk_first_fill_gives_the_graph_of_an_update(neo4j_jars, folder, tmp_path, monkeypatch):
    graph = RandomGraph(4)
    # Two layers keep the empty lists, and empty texts in lists, that the importer loses.
    lossy = {"first", "dataset"}
    for name in graph.layers.keys() - lossy:
        for row in chain(*graph.layers[name].values()):
            lists = {key: items for key, items in row.items() if isinstance(items, list)}
            row |= {key: [x for x in items if x != ""] or None for key, items in lists.items()}
    store(folder, graph.layers)
    private = PrivateServer(tmp_path / "neo4j", settings={"initial.dbms.default_database": "aging"})
    private.bulk_import(*write_import_files(Projection(folder, folder.manifest()), tmp_path))
    try:
        address = private.acquire()
        monkeypatch.setenv("NEO4J_USERNAME", address.username)
        monkeypatch.setenv("NEO4J_PASSWORD", address.password)
        monkeypatch.setenv("NEO4J_DATABASE", "aging")
        with closing(Server.from_environment(address.bolt_uri)) as server:
            left = [name for name, digest in Marker.read(server).parts.items() if not digest]
            assert {name.partition(" ")[2] for name in left} == set(map(tag, lossy))
            with engine_of(folder) as embedded, engine_of(folder, server.uri) as neo4j:
                assert not differences(held_by(server), projected(folder.path))
                assert_same_answers(graph, embedded, neo4j)
    finally:
        private.stop()
