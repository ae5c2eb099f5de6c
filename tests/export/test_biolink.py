import json
from collections import Counter
from importlib.resources import files

import pytest
import rdflib
from biolink_model.datamodel import pydanticmodel_v2 as model
from export_world import HOSTILE
from exported_files import read_json_lines, read_tsv, validated

from gerograph.export.turtle import PREFIXES
from gerograph.graph_schema import biolink


def exported(workspace, folder, **options):
    workspace.export("kgx", folder, **options)
    return read_tsv(folder / "nodes.tsv"), read_tsv(folder / "edges.tsv")


def test_both_forms_validate_agree_and_have_no_dangling_edge(rich, tmp_path):
    nodes, edges = exported(rich, tmp_path / "tsv")
    done = rich.export("kgx-jsonl", tmp_path / "json")
    ids = {node["id"] for node in nodes}
    assert len(ids) == len(nodes)
    assert len({edge["id"] for edge in edges}) == len(edges) == done.relationships
    assert {edge[end] for edge in edges for end in ("subject", "object")} <= ids
    for name, rows in (("nodes", nodes), ("edges", edges)):
        others = read_json_lines(tmp_path / "json" / f"gerograph_{name}.jsonl")
        for row, other in zip(rows, others, strict=True):
            # A spreadsheet may open the TSV, so there a formula is defused.
            row = {k: HOSTILE if v == f"'{HOSTILE}" else v for k, v in row.items()}
            assert validated(row) == validated(other)
    [gene] = [node for node in nodes if node["id"] == "NCBIGene:2"]
    assert gene["description"] == f"'{HOSTILE}"
    assert gene["xref"] == ["ENSEMBL:ENSG00000009002", "HGNC:9002"]


def test_every_declared_term_is_in_the_model():
    schema = (files("biolink_model") / "schema" / "biolink_model.yaml").read_text("utf-8")
    declared = [a for variants in biolink.ASSOCIATIONS.values() for a in variants.values()]
    for one in (*declared, biolink.PREDICTED_TRAIT):
        assert f"\n  {one.predicate.replace('_', ' ')}:\n" in schema
        ends = {"id": "x:1", "subject": "x:2", "object": "x:3"}
        getattr(model, one.category)(
            predicate=f"biolink:{one.predicate}",
            knowledge_level=one.level,
            agent_type=one.agent,
            **ends,
        )
    for name in (*biolink.CATEGORIES.values(), *biolink.GO_CATEGORIES.values()):
        assert issubclass(getattr(model, name), model.NamedThing)
    known = json.loads(
        (files("biolink_model") / "prefixmaps/biolink_model_prefix_map.json").read_text()
    )
    assert {name: PREFIXES[name] for name in PREFIXES.keys() & known}.items() <= known.items()


def test_each_kind_of_link_keeps_its_meaning(rich, tmp_path):
    _, edges = exported(rich, tmp_path / "out")
    by_source = {e["primary_knowledge_source"].partition(":")[2]: e for e in edges}
    assert {
        name: by_source[name]["predicate"][8:]
        for name in ("physical", "genetic", "functional", "coexpression", "net")
    } == {
        "physical": "physically_interacts_with",
        "genetic": "genetically_interacts_with",
        "functional": "associated_with",
        "coexpression": "coexpressed_with",
        "net": "related_to",
    }
    annotations = {e["object"]: e for e in edges if e.get("description", "").startswith("Evidence")}
    assert annotations["GO:0000003"]["predicate"] == "biolink:actively_involved_in"
    assert annotations["GO:0000003"]["publications"] == ["PMID:1"]
    assert annotations["GO:0000005"]["predicate"] == "biolink:located_in"
    assert annotations["GO:0000030"]["agent_type"] == "automated_agent"


def test_only_a_run_on_aging_genes_predicts_aging(rich, tmp_path):
    _, edges = exported(rich, tmp_path / "all")
    predictions = [edge for edge in edges if "has_confidence_score" in edge]
    assert {(e["knowledge_level"], e["agent_type"]) for e in predictions} == {
        ("prediction", "computational_model")
    }
    assert Counter(e["object"] for e in predictions) == {
        "EFO:0022597": 300,
        "gerograph.run:9606/known": 300,
    }
    nodes, edges = exported(rich, tmp_path / "one", run="known", top=10, trait="HP:0000001")
    scores = {
        e["subject"]: float(e["has_confidence_score"]) for e in edges if e["object"] == "HP:0000001"
    }
    assert scores == rich.top("known", 10, known=True).set_index("gene")["score"].to_dict()
    assert sum(node["category"] == ["biolink:Gene"] for node in nodes) == 10


def test_turtle_answers_sparql_and_asserts_no_prediction(rich, tmp_path):
    rich.export("turtle", tmp_path / "graph.ttl")
    graph = rdflib.Graph().parse(tmp_path / "graph.ttl")
    best = graph.query(
        """SELECT ?symbol ?score WHERE {
            ?a rdf:subject/biolink:symbol ?symbol ; rdf:object EFO:0022597 ;
               biolink:knowledge_level "prediction" ; biolink:has_confidence_score ?score
        } ORDER BY DESC(?score) LIMIT 5"""
    )
    expected = rich.top("genage", 5, known=True)
    assert [str(row.symbol) for row in best] == expected["symbol"].tolist()
    assert [float(row.score) for row in best] == pytest.approx(expected["score"].tolist())
    assert not graph.query("ASK { ?gene biolink:associated_with EFO:0022597 }").askAnswer
    assert graph.query("ASK { NCBIGene:1 biolink:physically_interacts_with NCBIGene:2 }").askAnswer
    assert rdflib.Literal(HOSTILE) in set(graph.objects(None, rdflib.RDFS.label))
