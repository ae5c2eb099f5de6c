import shutil

import pytest
from dataset_world import load
from export_world import HOSTILE
from small_world import GENE_INFO_HEADER, gaf_row, gene_row, go, term, write

from gerograph import Workspace


@pytest.fixture(scope="session")
def _exportable(_world_folder, tmp_path_factory):
    """The small world, with every kind of interaction, a restricted network, and two runs."""
    folder = shutil.copytree(_world_folder, tmp_path_factory.mktemp("export") / "world")
    workspace = Workspace(folder / "workspace")
    xrefs = "HGNC:HGNC:{0}|Ensembl:ENSG{0:011}".format
    genes = (gene_row(g, f"G{g}", f"OLD{g}", xrefs(9000 + g)) for g in range(1, 301))
    rows = [row.replace("G2 protein", HOSTILE) for row in genes]
    workspace.load("gene-info", write(folder / "gene_info", GENE_INFO_HEADER, *rows))
    spaces = ("biological_process", "molecular_function", "cellular_component")
    terms = [term(n, f"term {n}", f"namespace: {spaces[n % 3]}") for n in range(1, 30)]
    terms.append(term(30, "child", f"is_a: {go(3)}", f"relationship: part_of {go(6)}"))
    workspace.load("obo", write(folder / "go.obo", "format-version: 1.2", *terms))
    automatic = gaf_row("G1", go(30), evidence="IEA", reference="GO_REF:1")
    load(workspace, "gaf", "!gaf-version: 2.2", automatic, name="more")
    for number, kind in enumerate(("physical", "genetic", "functional", "coexpression"), 2):
        load(workspace, "edges", f"G1\tG{number}", name=kind, edge_kind=kind)
    load(workspace, "edges", "G1\tG299", name="secret", restricted=True)
    load(workspace, "genes", "G298", "G297", name="census", restricted=True)
    workspace.sets("union", "census", "known", name="derived")
    load(workspace, "genes", "G1", "G2", name=HOSTILE)
    aging = (f"{g},G{g},a name,{g},X_HUMAN,cell" for g in range(1, 31))
    load(
        workspace,
        "genage",
        "GenAge ID,symbol,name,entrez gene id,uniprot,why",
        *aging,
        name="genage",
    )
    for labels in ("known", "genage"):
        workspace.train(labels, repeats=1)
    return workspace.path


@pytest.fixture
def rich(_exportable, tmp_path):
    with Workspace(shutil.copytree(_exportable, tmp_path / "workspace")) as copy:
        yield copy
