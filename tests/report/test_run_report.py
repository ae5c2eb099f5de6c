import hashlib
import html
import re
from dataclasses import replace

import numpy as np
import pytest
from small_world import GENE_INFO_HEADER, gene_row, write

from gerograph.report import run_report
from gerograph.report.candidate_network import candidate_network


def text_of(path):
    body = path.read_text(encoding="utf-8").partition("<body>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def genes_file(workspace, name, numbers):
    return write(workspace.path.parent / f"{name}.txt", *(f"G{n}" for n in numbers))


def test_the_command_writes_one_file_that_names_no_folder(trained, cli):
    path = trained.path / "reports" / "known.html"

    assert cli(trained, "report", "--json") == {"file": str(path)}
    assert list(path.parent.iterdir()) == [path]
    assert str(trained.path.parent) not in path.read_text(encoding="utf-8")
    text = text_of(path)
    assert hashlib.sha256((trained.path.parent / "net.tsv").read_bytes()).hexdigest() in text
    assert "The loaded sources name no known relative" in text
    assert "telomere loss GO:0000003" in text
    assert "doi:10.1093/genetics/iyad031" in text
    assert "No citation is on record for known, net and paths." in text


def test_a_failure_leaves_the_earlier_report(trained, tmp_path, monkeypatch):
    def fail(path):
        raise OSError("disk full")

    path = write(tmp_path / "report.html", "earlier")
    monkeypatch.setattr("gerograph.safe_files.flush_to_disk", fail)
    with pytest.raises(OSError, match="disk full"):
        trained.report(out=path)
    assert path.read_text() == "earlier\n"


def test_a_stale_run_says_so_first_and_does_not_claim_the_newer_file(trained):
    newer = write(trained.path.parent / "net.tsv", "G1\tG2", "G2\tG3")
    trained.load("edges", newer)

    text = text_of(trained.report())

    assert text.startswith("The run 'known' is stale: network/human/net changed.")
    assert "network/human/net Replaced or dropped since" in text
    assert hashlib.sha256(newer.read_bytes()).hexdigest() not in text


def test_methods_and_curves_follow_the_runs_own_settings(trained):
    trained.load("genes", genes_file(trained, "tested", range(100, 200)))
    trained.load("genes", genes_file(trained, "more", range(31, 36)), source="kegg")
    trained.sets("union", "known", "more", name="both")
    options = {"folds": 3, "repeats": 3, "seed": 7, "exclude_evidence": "iea"}
    run = trained.train("both", negatives="tested", features="go,neighbour-labels", **options)

    text = text_of(run.report())

    for sentence in (
        "The 35 that are in both were the positives. The negatives were 100 genes of tested;",
        "the number of known genes among a gene's partners in net",
        "stratified 3-fold cross-validation, repeated 3 times (seed 7).",
        "Annotations with the evidence IEA were left out",
        "more.txt",  # through the union
        "Kanehisa and Goto 2000",
    ):
        assert sentence in text
    assert "pathway membership" not in text
    with trained._viewing("both", None) as view:
        curves = run_report.run_curves(view, view.table("scores"))
    for name, metrics in {"model": run.metrics, **run.baselines}.items():
        curve = curves[name]
        areas = np.trapezoid([curve.precision, 1 - curve.false_positive_rate], curve.recall)
        assert areas == pytest.approx([metrics["average_precision"], metrics["auroc"]], abs=1e-6)


def test_the_network_has_each_link_of_a_candidate_once(trained):
    candidates = trained.top()["gene"].tolist()
    with trained._viewing(None, None) as view:
        network = candidate_network(view, candidates)

    drawn = set(network.genes["gene"])
    lines = (trained.path.parent / "net.tsv").read_text().replace("G", "NCBIGene:").splitlines()
    pairs = {tuple(sorted(line.split("\t"))) for line in lines}
    expected = [pair for pair in pairs if drawn >= set(pair) and set(pair) & set(candidates)]
    links = network.interactions[["gene", "partner"]].to_numpy()
    assert sorted(tuple(sorted(pair)) for pair in links) == sorted(expected)
    assert network.genes["known"].sum() == 8


def test_a_worm_run_with_only_pathways_and_one_repeat(workspace, tmp_path):
    rows = [gene_row(n, f"G{n}", taxon=6239) for n in range(1, 61)]
    workspace.load("gene-info", write(tmp_path / "gene_info", GENE_INFO_HEADER, *rows))
    lines = ["\t".join([f"P{k}", "na", *(f"G{n}" for n in range(k, k + 15))]) for k in (1, 30)]
    workspace.load("gmt", write(tmp_path / "p.gmt", *lines), species="worm")
    workspace.load("genes", genes_file(workspace, "long", range(1, 13)), species="worm")

    path = workspace.train("long", repeats=1).report()

    assert path.name == "long.worm.html"
    text = text_of(path)
    assert "No network of this run links" in text
    assert not re.search(r"\b(nan|None|repeats)\b", text)


def test_the_labels_meaning_and_a_users_cypher_are_shown(trained, tmp_path):
    query = "MATCH (g:Gene)<-[r]-(x) RETURN g.id AS gene"
    with trained._viewing(None, None) as view:
        details = view.layer.details | {"meaning": "less of it should lengthen life"}
        details["settings"] = details["settings"] | {"cypher": {"q": query}, "features": ["q"]}
        view = replace(view, layer=replace(view.layer, details=details))
        text = text_of(run_report.write_report(view, tmp_path / "report.html"))

    assert "A high score means: less of it should lengthen life." in text
    assert "The features were: the Cypher query q." in text
    assert query in text
