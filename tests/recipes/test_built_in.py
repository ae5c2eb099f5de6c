import gzip
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from small_world import GENE_INFO_HEADER, gaf_row, gene_row, go, members, term, write

from gerograph import GerographError, Workspace
from gerograph.recipes.recipe import BUILT_IN, read_recipe
from gerograph.species import WORM

GENES = range(1, 81)
TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorials" / "screen-hits.md"


def wb(number):
    return f"WBGene{number:08}"


def phenotype(number):
    return f"WBPhenotype:{number:07}"


def small_sources():
    """Human genes G1... and worm genes w-1... (Entrez 1001...). The first 20 look alike."""
    ring = [(g, g % 80 + 1) for g in GENES]

    def string(taxon, prefix):
        links = [f"{taxon}.P{a} {taxon}.P{b} 900 100 910" for a, b in ring]
        names = [f"{taxon}.P{g}\t{prefix}{g}" for g in GENES]
        header = "protein1 protein2 experimental textmining combined_score"
        return [header, *links], ["#string_protein_id\tpreferred_name", *names]

    def observed(number, genes, qualifier=""):
        rows = ((f"w-{g}", phenotype(number), wb(g)) for g in genes)
        return [gaf_row(s, t, id=i, qualifier=qualifier, taxon=WORM) for s, t, i in rows]

    def gaf(prefix, taxon):
        return [gaf_row(f"{prefix}{g}", go(2 if g <= 20 else 3), taxon=taxon) for g in GENES]

    files = {
        "gene-info-human": [GENE_INFO_HEADER, *(gene_row(g, f"G{g}") for g in GENES)],
        "gene-info-worm": [
            GENE_INFO_HEADER,
            *(gene_row(1000 + g, f"w-{g}", xrefs=f"WormBase:{wb(g)}", taxon=WORM) for g in GENES),
        ],
        "hgnc": [
            "hgnc_id\tsymbol\tname\tlocus_group\tstatus\talias_symbol\tprev_symbol\tentrez_id",
            *(f"HGNC:{g}\tG{g}\tgene\tprotein-coding gene\tApproved\t\t\t{g}" for g in GENES),
        ],
        "wormbase-ids": [f"6239,{wb(g)},w-{g},F1A1.{g},Live" for g in GENES],
        "go": [term(1, "process"), *(term(n, f"term {n}", f"is_a: {go(1)}") for n in (2, 3))],
        "gaf-human": gaf("G", 9606),
        "gaf-worm": gaf("w-", WORM),
        "biogrid": [
            "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\t"
            "Official Symbol Interactor A\tOfficial Symbol Interactor B\t"
            "Experimental System Type\tOrganism ID Interactor A\tOrganism ID Interactor B",
            *(f"{a}\t{a}\t{b}\tG{a}\tG{b}\tphysical\t9606\t9606" for a, b in ring),
        ],
        "reactome": ["Repair\tR-HSA-1\tG1\tG2\tG3\tG50"],
        "genage": [
            "GenAge ID,symbol,name,entrez gene id,uniprot,why",
            *(f"{g},G{g},gene,{g},X,cell" for g in range(1, 16)),
        ],
        "genage-models": [
            "GenAge ID,symbol,organism,entrez gene id,longevity influence",
            *(
                f"{g},w-{g},Caenorhabditis elegans,{1000 + g},{way}-Longevity"
                for way, first in (("Anti", 1), ("Pro", 21))
                for g in range(first, first + 10)
            ),
        ],
        "phenotype-ontology-worm": [
            *(f"[Term]\nid: {phenotype(n)}\nname: term {n}\n" for n in (39, 61, 62, 1171)),
            f"[Term]\nid: {phenotype(50)}\nname: embryonic lethal\nis_a: {phenotype(62)}",
        ],
        "phenotypes-worm": [
            *observed(61, [*range(8, 17), 21]),
            *observed(1171, [1, 31, 32]),
            *observed(61, range(41, 61), "NOT"),
            *observed(50, [2, 70]),
            *observed(62, [71], "NOT"),
        ],
        "alliance-orthologs": [
            "Gene1ID\tGene1Symbol\tGene1SpeciesTaxonID\tGene2ID\tGene2Symbol\tGene2SpeciesTaxonID",
            *(f"WB:{wb(g)}\tw-{g}\tNCBITaxon:6239\tHGNC:{g}\tG{g}\tNCBITaxon:9606" for g in GENES),
        ],
    }
    files["string-human"], files["string-names-human"] = string(9606, "G")
    files["string-worm"], files["string-names-worm"] = string(WORM, "w-")
    return files


@pytest.fixture
def small_publishers(publisher):
    for name, lines in small_sources().items():
        publisher.offer(name, f"{name}.txt", "\n".join([*lines, ""]).encode())


@pytest.mark.usefixtures("small_publishers")
@pytest.mark.parametrize("order", [("human", "worm"), ("worm", "human")], ids="-".join)
def test_human_and_worm_share_a_workspace(workspace, order):
    runs = {name: workspace.run(name).runs[0] for name in order}
    layers = workspace.layers()
    assert not any(layer.stale or layer.restricted for layer in layers)
    workspace.run(order[0])
    assert workspace.layers() == layers

    assert runs["human"].summary()["positives"] == 15
    assert runs["worm"].summary()["meaning"] == "knock-down should extend life"
    # GenAge and WormBase disagree about 1 and 21.
    assert members(workspace, "anti-longevity") == set(range(1002, 1017))
    assert members(workspace, "pro-longevity") == set(range(1022, 1033))
    assert members(workspace, "phenotypes-no-effect") == set(range(1041, 1061))
    assert runs["worm"].summary()["negatives"] == 11 + 20
    assert members(workspace, "essential") == {1002, 1070}
    workspace.sets("orthologs", "essential", name="theirs")
    assert members(workspace, "theirs") == {2, 70}


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    """The starter's workspace, made with no network, and what `run` returned."""
    with pytest.MonkeyPatch.context() as offline:
        for name in ("connect", "connect_ex"):
            offline.setattr(socket.socket, name, lambda *_: pytest.fail("it used the network"))
        offline.setattr(socket, "getaddrinfo", lambda *_: pytest.fail("it used the network"))
        offline.delenv("GEROGRAPH_NEO4J", raising=False)
        with Workspace(tmp_path_factory.mktemp("starter") / "workspace") as workspace:
            return workspace.path, workspace.run()


@pytest.mark.xdist_group("starter")
@pytest.mark.usefixtures("small_publishers")
def test_the_starter_works_offline_and_gives_way_to_human(starter, workspace):
    folder, result = starter
    assert result.runs[0].metrics["auroc"] > 0.93
    assert "dated subset" in result.note

    shutil.copytree(folder, workspace.path)
    human = workspace.run("human")
    assert {x.name for x in workspace.layers()} == {x.name for x in human.layers}
    with pytest.raises(GerographError, match="from the recipe 'human'"):
        workspace.run()


@pytest.mark.xdist_group("starter")
def test_the_commands_of_the_tutorial_lead_from_a_list_to_a_report(starter, tmp_path):
    shutil.copytree(starter[0], tmp_path / "gerograph-workspace")  # so that `run` need not train
    text = TUTORIAL.read_text(encoding="utf-8")
    script = "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", text))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-ec", script],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert all((tmp_path / name).stat().st_size for name in re.findall(r"--out (\S+)", script))

    ranked = pd.read_excel(tmp_path / "ranked-hits.xlsx", engine="openpyxl")["symbol"].tolist()
    shown = re.findall(r"(?m)^(\w+) +0\.\d{3} ", text)
    assert (len(ranked), ranked[0]) == (40, shown[0])
    assert set(shown) <= set(ranked[:10])
    assert "hits" in (tmp_path / "hits.html").read_text(encoding="utf-8")


def test_the_starter_refuses_to_replace_a_users_layers(workspace, tmp_path):
    workspace.load("gene-info", write(tmp_path / "genes", GENE_INFO_HEADER, gene_row(1, "G1")))
    before = workspace.layers()
    with pytest.raises(GerographError, match=r"would replace .*gene-info, loaded by hand"):
        workspace.run()
    assert workspace.layers() == before


def test_the_starter_is_small():
    files = BUILT_IN["starter"].with_suffix("").iterdir()
    assert sum(path.stat().st_size for path in files) < 5_000_000
    assert read_recipe("starter").downloads == []


def test_worm_on_the_real_files(workspace, publisher, shared_data):
    links = "worm/network/Celegans-STRING-db-mapped-highconfidence.txt.gz"
    for name, file in {
        "gene-info-worm": "worm/ids/Caenorhabditis_elegans.gene_info.gz",
        "gene-info-human": "human/ids/Homo_sapiens.gene_info.gz",
        "wormbase-ids": "worm/ids/c_elegans.PRJNA13758.WS255.geneIDs.txt.gz",
        "go": "human/go/go-basic.2021-12-15.obo.gz",
        "gaf-worm": "worm/annotation/wb.gaf.gz",
        "string-worm": links,
        "genage-models": "dr/hagr/genage_models.csv.gz",
        "phenotypes-worm": "worm/longevity/phenotype_association.WS276.wb.gz",
        "phenotype-ontology-worm": "worm/longevity/phenotype_ontology.WS276.obo.gz",
        "alliance-orthologs": "dr/orthologs/homologene_worm_human.data.gz",
    }.items():
        publisher.offer(name, file, (shared_data / file).read_bytes())
    # These links name genes already.
    genes = set(re.findall(rb"WBGene\d+", gzip.decompress((shared_data / links).read_bytes())))
    names = b"#string_protein_id\tpreferred_name\n" + b"".join(b"%b\t%b\n" % (g, g) for g in genes)
    publisher.offer("string-names-worm", "info.txt", names)

    [run] = workspace.run("worm").runs
    scores = run.scores().set_index("gene")["score"]
    anti, pro = (workspace.gene_set(f"{way}-longevity")["gene"] for way in ("anti", "pro"))
    directed = scores[scores.index.isin([*anti, *pro])]
    assert roc_auc_score(directed.index.isin(anti), directed) > 0.69
