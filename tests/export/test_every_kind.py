"""Every format, on a workspace with every type of node and relationship."""

import json
import re
from collections import Counter

import networkx as nx
import pandas as pd
import pytest
import rdflib
from dataset_world import load
from export_world import HOSTILE
from exported_files import imported_by_neo4j_admin, read_json_lines, read_tsv, validated
from kgml_files import document, entry, relation
from module_world import GENES, QUICK, module_world
from sbml_files import reaction, sbml, species
from small_world import go, term, write

from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.store.folder import Folder
from gerograph.store.projection import Projection

pytestmark = pytest.mark.xdist_group("every-kind")
_TARGETS = {"features": "in_degree,out_degree", "repeats": 1, "folds": 3, "inner_folds": 3}


def _load_the_rest(workspace, folder):
    part = term(4, HOSTILE, "namespace: biological_process", f"relationship: part_of {go(1)}")
    load(workspace, "obo", (folder / "go.obo").read_text(), part, name="go")
    proteins = (f"P{g:05}\tP{g}_HUMAN\t{g};\t9606" for g in range(1, GENES + 1))
    load(workspace, "uniprot", "Entry\tEntry Name\tGeneID\tOrganism (ID)", *proteins)
    load(workspace, "orthologs", "1\t9606\t5\tG5\t1\tNP_1.1", "1\t6239\t9001\tdaf-2\t1\tNP_1.1")
    load(workspace, "gmt", f"{HOSTILE}\tna\tG1\tG2", "R-HSA-1\tna\tG2\tG3")
    boxes = document(entry(1, 1, 2), entry(2, 3), relation(1, 2, "inhibition"))
    workspace.load("kgml", write(folder / "map.xml", boxes))
    steps = [f"G{g} activates G{g + step}" for g in range(1, 40) for step in (1, 3)[: 1 + (g < 13)]]
    load(workspace, "signalling", *steps, name="signals")
    load(workspace, "genes", *(f"G{g}" for g in range(1, 13)), name="known")
    drugs = "DRUG_NAME\tSTRUCT_ID\tGENE\tMOA\tACTION_TYPE\tORGANISM"
    drug = "ö acid/2 (+)\t1\tG3\t1\tINHIBITOR\tHomo sapiens"
    workspace.load("drug-targets", write(folder / "drugs.tsv", drugs, drug))
    assays = "compound_name,species,avg_lifespan_change_percent,pubmed_id"
    load(workspace, "drugage", assays, "Rapamycin,Mus musculus,10,1", name="drugage")
    links = [("is", f"http://identifiers.org/{id}") for id in ("uniprot/P00001", "uniprot/Q99999")]
    parts = [species("S0", *links), *(species(f"S{n}") for n in range(1, 9))]
    chain = [reaction(f"r{n}", f"S{n}", f"S{n + 1}", "S0" * (n > 5)) for n in range(8)]
    workspace.load("sbml", sbml(folder / "model.xml", parts, chain), name="my model")


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    folder = tmp_path_factory.mktemp("everything")
    with module_world(folder) as workspace:
        _load_the_rest(workspace, folder)
        workspace.weigh("net", "first", name="by age")
        workspace.study("modules", **QUICK)
        options = _TARGETS | {"cost_step": 0.5}
        workspace.study("targets", network="signals", output="G40", targets="known", **options)
        options |= {"trained_on": "signals_g40", "name": "moved"}
        workspace.study("targets", network="my model", output="S8", **options)
        workspace.study("protein-classifier", labels="known", folds=3, repeats=1, quick=True)
        yield workspace


@pytest.fixture(scope="module")
def sizes(everything):
    folder, found = Folder(everything.path), Counter()
    for part in Projection(folder, folder.manifest()).parts:
        found[part.type] += part.size
    assert set(found) == {*NODES, *RELATIONSHIPS}
    del found["WITHIN"]
    return found


def exported(workspace, format, out):
    workspace.export(format, out, include_restricted=True)
    return out


def test_the_tables_hold_every_row(everything, sizes, tmp_path):
    sheets = pd.read_excel(
        exported(everything, "xlsx", tmp_path / "all.xlsx"), None, engine="openpyxl"
    )
    tsv, parquet = (exported(everything, name, tmp_path / name) for name in ("tsv", "parquet"))
    for name, size in sizes.items():
        exact = pd.read_parquet(parquet / f"{name}.parquet")
        for table in (sheets[name], pd.read_csv(tsv / f"{name}.tsv", sep="\t")):
            assert table.shape == (size, len(exact.columns))
            assert table.iloc[:, 0].tolist() == exact.iloc[:, 0].tolist()
    for name in ("SCORED_PROTEIN", "SCORED_SPECIES", "DESCRIBES", "INFERRED_FUNCTION"):
        assert set(sheets[name]["knowledge_level"]) == {"prediction"}
    assert sheets["Protein"]["known_proteins_score"].count() == sizes["SCORED_PROTEIN"]


def test_neo4j_admin_imports_every_row(everything, sizes, tmp_path, neo4j_jars):
    said = imported_by_neo4j_admin(exported(everything, "neo4j-csv", tmp_path / "csv"))
    nodes = sum(sizes[name] for name in NODES)
    assert f"{nodes} nodes\n  {sizes.total() - nodes} relationships" in said


def test_graphml_keeps_to_its_schema(everything, sizes, tmp_path):
    path = exported(everything, "graphml", tmp_path / "all.graphml")
    graph = nx.read_graphml(path, force_multigraph=True)
    assert graph.is_directed()
    assert Counter(kind for _, kind in graph.nodes(data="node_type")) == {
        name: sizes[name] for name in NODES if name not in ("Run", "GeneSet")
    }
    tokens = re.findall(r' (?:id|source|target|attr\.name)="([^"]*)"', path.read_text("utf-8"))
    assert [token for token in tokens if not re.fullmatch(r"[\w.:·-]+", token)] == []  # NMTOKEN
    scores = {node["curie"]: node.get("moved_score") for node in graph.nodes.values()}
    assert 0 < scores["gerograph.species:my%20model/S0"] < 1


def test_kgx_validates_and_turtle_says_the_same(everything, sizes, tmp_path):
    tsv = exported(everything, "kgx", tmp_path / "tsv")
    lines = exported(everything, "kgx-jsonl", tmp_path / "lines")
    nodes, edges = (read_json_lines(lines / f"gerograph_{x}.jsonl") for x in ("nodes", "edges"))
    for name, rows in (("nodes", nodes), ("edges", edges)):
        ids = [validated(row).id for row in rows]
        assert ids == [validated(row).id for row in read_tsv(tsv / f"{name}.tsv")]
        assert len(set(ids)) == len(ids)
        assert all(re.fullmatch(r"[\w.]+:[!-~]+", id) for id in ids)
    assert {edge[end] for edge in edges for end in ("subject", "object")} <= {
        node["id"] for node in nodes
    }
    predictions = [edge for edge in edges if edge["knowledge_level"] == "prediction"]
    predicted = ("SCORED", "SCORED_PROTEIN", "IN_MODULE", "INFERRED_FUNCTION")
    assert len(predictions) == sum(sizes[name] for name in predicted)
    assert all("gerograph." in edge["description"] for edge in predictions)  # what made it
    recorded = json.loads((tsv / "provenance.json").read_text())["layers"]
    assert {layer["layer"].partition("/")[0] for layer in recorded if "prediction" in layer} == {
        *("run", "modules", "target-model")
    }

    graph = rdflib.Graph().parse(exported(everything, "turtle", tmp_path / "all.ttl"))
    biolink = rdflib.Namespace("https://w3id.org/biolink/vocab/")
    assert len(set(graph.subjects(biolink.category))) == len(nodes) + len(predictions)
    assert len(set(graph.subjects(rdflib.RDF.subject))) == len(predictions)
    facts = {(e["subject"], e["predicate"], e["object"]) for e in edges if e not in predictions}
    for predicate in {edge["predicate"] for edge in edges}:
        triples = list(graph.subject_objects(biolink[predicate.removeprefix("biolink:")]))
        assert len(triples) == sum(fact[1] == predicate for fact in facts)
        assert all((end, biolink.category, None) in graph for pair in triples for end in pair)


def test_a_run_on_proteins_has_both_ends_of_each_edge(everything, tmp_path):
    everything.export("kgx", tmp_path, run="known_proteins", top=5)
    nodes, edges = (read_tsv(tmp_path / f"{x}.tsv") for x in ("nodes", "edges"))
    assert {e[end] for e in edges for end in ("subject", "object")} <= {n["id"] for n in nodes}
    assert {"biolink:Gene", "biolink:Protein"} <= {node["category"][0] for node in nodes}


def test_a_neighbourhood_has_its_weights_by_age(everything, tmp_path):
    everything.export("parquet", tmp_path, neighbourhood="G1")
    weights = pd.read_parquet(tmp_path / "AGE_WEIGHTED.parquet")
    assert {*weights["start"], *weights["end"]} == set(
        pd.read_parquet(tmp_path / "Gene.parquet").id
    )
