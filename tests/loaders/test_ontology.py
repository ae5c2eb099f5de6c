"""OBO files, and the annotations that are resolved through them."""

import gzip
import io
import random

import networkx as nx
import obonet
import pytest
from projected import projected
from small_world import GENE_INFO_HEADER, gaf_row, gene_row, go, term, write

from gerograph import GerographError

OBSOLETE = "is_obsolete: true"
TERMS = [
    term(1, "root"),
    term(2, "child", f"is_a: {go(1)} ! root", f"alt_id: {go(20)}"),
    term(3, "twice replaced", OBSOLETE, f"replaced_by: {go(4)}"),
    term(4, "replaced by an alt_id", OBSOLETE, f"replaced_by: {go(20)}"),
    term(5, "only considered", OBSOLETE, f"consider: {go(2)}"),
    term(6, "replaced in a circle", OBSOLETE, f"replaced_by: {go(7)}"),
    term(7, "and back", OBSOLETE, f"replaced_by: {go(6)}"),
    term(8, "split", OBSOLETE, f"replaced_by: {go(1)}", f"replaced_by: {go(2)}"),
]


def pairs(workspace, type_name):
    return {(edge["start"], edge["end"]) for edge in projected(workspace, type_name, "obo")}


def assert_as_obonet_reads(workspace, text):
    graph = obonet.read_obo(io.StringIO(text))
    names = {node["id"]: node["name"] for node in projected(workspace, "GOTerm", "obo")}
    assert names == dict(graph.nodes(data="name"))
    for relation in ("is_a", "part_of"):
        expected = {(a, b) for a, b, key in graph.edges(keys=True) if key == relation}
        assert pairs(workspace, relation.upper()) == expected
    return graph


def test_the_closure_is_over_is_a_and_part_of_only_and_survives_cycles(workspace, tmp_path):
    rng = random.Random(0)
    tags = ["is_a:", "relationship: part_of", "relationship: has_part", "relationship: regulates"]
    stanzas = [
        term(
            n, f"5' term {n}", *(f"{t} {go(rng.randrange(1, 61))} ! x" for t in rng.sample(tags, 2))
        )
        for n in range(1, 61)
    ]
    stanzas += [term(61, "a", f"is_a: {go(62)}"), term(62, "b", f"relationship: part_of {go(61)}")]
    typedef = "\n[Typedef]\nid: part_of\nname: part of\nis_a: overlaps"
    path = write(tmp_path / "go.obo", "ontology: go", *stanzas, typedef)
    workspace.load("obo", path)
    graph = assert_as_obonet_reads(workspace, path.read_text())
    up = nx.DiGraph((a, b) for a, b, key in graph.edges(keys=True) if key in ("is_a", "part_of"))
    up.add_nodes_from(graph)
    assert pairs(workspace, "WITHIN") == {(a, b) for a in up for b in {a, *nx.descendants(up, a)}}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [([TERMS[1]], r"line 5: .* may be cut off"), (["gene\tterm"], "not in the format 'obo'")],
)
def test_a_cut_off_ontology_or_another_format_is_refused(workspace, tmp_path, lines, cause):
    with pytest.raises(GerographError, match=cause):
        workspace.load("obo", write(tmp_path / "go.obo", *lines))


@pytest.fixture
def annotate(workspace, tmp_path):
    genes = [gene_row(n, f"G{n}") for n in range(1, 10)]
    workspace.load("gene-info", write(tmp_path / "genes", GENE_INFO_HEADER, *genes))
    workspace.load("obo", write(tmp_path / "go.obo", *TERMS))

    def load(format, *lines):
        (layer,) = workspace.load(format, write(tmp_path / "annotations", *lines))
        edges = projected(workspace, "ANNOTATED_WITH", format)
        assert layer.kept == len(edges)
        return layer.dropped, {(int(e["start"][9:]), e["end"]): e["pubmed"] for e in edges}

    return load


def test_only_not_drops_a_gaf_row(annotate):
    qualifiers = ["", "enables", "Contributes_to", "NOT", "NOT|enables"]
    rows = [gaf_row(f"G{n}", go(2), qualifier=q) for n, q in enumerate(qualifiers, 1)]
    rows[3] += "\tan extra column"
    dropped, found = annotate("gaf", "!gaf-version: 2.2", *rows)
    assert (dropped, [gene for gene, _ in found]) == ({"NOT": 2}, [1, 2, 3])


def test_alt_ids_and_chains_of_replacements_are_followed(annotate):
    rows = [gaf_row(f"G{n}", go(t)) for n, t in enumerate([20, 3, 5, 6, 8, 99], 1)]
    dropped, found = annotate("gaf", *rows)
    assert set(found) == {(1, go(2)), (2, go(2))}
    assert dropped == {"obsolete term": 3, "unknown term": 1}


def test_repeated_annotations_pool_their_papers(annotate):
    references = ["PMID:7|GO_REF:0000002", "DOI:10.1/5|PMID:3", "PMID:7"]
    dropped, found = annotate("gaf", *(gaf_row("G1", go(2), reference=r) for r in references))
    assert (dropped, found) == ({"repeated": 2}, {(1, go(2)): [3, 7]})


def test_a_gaf_that_is_cut_off_is_refused(annotate):
    with pytest.raises(GerographError, match="line 2"):
        annotate("gaf", gaf_row("G1", go(2)), gaf_row("G2", go(2))[:30])


def test_gene2go_keeps_one_species_and_drops_not(annotate):
    dropped, found = annotate(
        "gene2go",
        "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory",
        f"3702\t814629\t{go(2)}\tIEA\tenables\tchild\t-\tFunction",
        f"9606\t1\t{go(20)}\tIDA\tenables\tchild\t5|4\tFunction",
        f"9606\t2\t{go(2)}\tIDA\tNOT enables\tchild\t6\tFunction",
        f"9606\t3\t{go(1)}\tIEA\t-\troot\t-\tFunction",
    )
    assert dropped == {"other species": 1, "NOT": 1}
    assert found == {(1, go(2)): [4, 5], (3, go(1)): None}


def test_the_published_files(workspace, shared_data):
    folder = shared_data / "human/go"
    (layer,) = workspace.load("obo", path := folder / "go.2019-01-27.obo.gz")
    assert (layer.read, layer.dropped) == (47_347, {"obsolete": 2_334})
    assert_as_obonet_reads(workspace, gzip.decompress(path.read_bytes()).decode())
    workspace.load("gene-info", shared_data / "human/ids/Homo_sapiens.gene_info.gz")
    (layer,) = workspace.load("gaf", folder / "goa_human.2019-01.gaf.gz")
    assert (layer.read, layer.dropped["NOT"]) == (475_402, 1_187)
    assert not {"unknown term", "obsolete term"} & layer.dropped.keys()
