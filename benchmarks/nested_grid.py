"""The age-network study's nested grid beside GridSearchCV: python benchmarks/nested_grid.py DATA

--families times each feature family. --memory runs the quick grid on 37 simulated ages.
"""

import argparse
import gzip
import json
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits
from timing import GEROGRAPH, timed

from gerograph import Workspace
from gerograph.ml.gram_grid import VALUES, VARIANCE_KEPT, Grid
from gerograph.studies.age_networks import Settings, plan
from gerograph.studies.age_networks.features import Features
from gerograph.studies.age_networks.inputs import gather
from gerograph.studies.findings import Bench

GENE_INFO = "human/ids/Homo_sapiens.gene_info.gz"
PEERS = {
    "lr": (LogisticRegression(max_iter=10_000), {"alpha": 1 / VALUES}),
    "nb": (GaussianNB(), {}),
    "svm": (SVC(class_weight="balanced"), {"C": VALUES, "gamma": VALUES}),
}
COMPARED = [
    *(plan.Model("entire", "sgdv", False, classifier) for classifier in PEERS),
    *(plan.Model("induced-dynamic", "got", True, classifier) for classifier in PEERS),
    plan.Model(plan.PROPOSED, "diff-nobin-2", False, "lr"),
]


def loaded(data: Path, folder: Path) -> Workspace:
    workspace = Workspace(folder / "workspace")
    workspace.load("gene-info", data / GENE_INFO)
    workspace.load("hprd", data / "human/ppi/BINARY_PROTEIN_PROTEIN_INTERACTIONS.txt.gz")
    workspace.load("genage", data / "human/aging/genage_human.csv")
    workspace.load("gmt", data / "human/aging/msigdb_c2cgp_v2023.1_aging_sets.gmt", as_="sets")
    return workspace


def decisions(model, rows):
    if isinstance(model, GaussianNB):
        return np.diff(model.predict_joint_log_proba(rows))[:, 0]
    return model.decision_function(rows)


def with_grid_search(model, columns, fold, inner):
    rows = fold.training.judged
    # The peer too gets equal columns merged, which spares it eleven twelfths of the widest.
    points = (columns.matrix * np.sqrt(columns.copies)).tocsr()
    if model.pca or points.shape[1] < rows.sum():
        points = points.toarray()
    if model.pca:
        points = PCA(VARIANCE_KEPT).fit(points[rows]).transform(points)
    search = GridSearchCV(
        *PEERS[model.classifier],
        cv=[(~tested, tested) for tested in inner[:, rows]],
        scoring=lambda fit, x, y: average_precision_score(y, decisions(fit, x)),
    )
    search.fit(points[rows], fold.training.positive[rows])
    return search, decisions(search.best_estimator_, points[fold.held_out])


def compare(features: Features, task, count: int) -> None:
    folds, inner, totals = task.folds[:count], task.inner[:count], np.zeros(2)
    print(f"CPU time for {count} of the 5 outer folds, each with 5 inner ones")
    for model in COMPARED:
        columns = features.columns(model.network, model.feature)
        Grid(columns, folds[:1], inner[:1], VALUES[:1]).nested(model.classifier, model.pca)
        start = time.process_time()
        ours = Grid(columns, folds, inner).nested(model.classifier, model.pca)
        middle = time.process_time()
        with threadpool_limits(1):
            peers = [with_grid_search(model, columns, *x) for x in zip(folds, inner, strict=True)]
        own, theirs = middle - start, time.process_time() - middle
        totals += own, theirs
        same, gap, agreement = 0, 0.0, 1.0
        for place, (search, margins) in enumerate(peers):
            best = {"alpha": np.nan, "gamma": np.nan} | search.best_params_
            chosen = [best.get("C", 1 / best["alpha"]), best["gamma"]]
            same += np.allclose(chosen, ours.settings[place], equal_nan=True)
            gap = max(gap, abs(search.best_score_ - ours.inner_scores[place]))
            both = pd.DataFrame({"a": margins, "b": ours.margins[folds[place].held_out]})
            agreement = min(agreement, both.corr("spearman").iloc[0, 1])
        print(
            f"{model}: GridSearchCV {theirs:.2f} s, gerograph {own:.2f} s, {theirs / own:.1f}x; "
            f"same choice in {same} of {count}, inner AUPR within {gap:.4f}, "
            f"held-out ranks correlate at {agreement:.4f} or more"
        )
    own, theirs = totals
    print(f"all: GridSearchCV {theirs:.1f} s, gerograph {own:.1f} s, {theirs / own:.1f}x")


def time_families(features: Features) -> None:
    full = plan.PLANS["full"]
    print("CPU time of each feature. betwc-wt shares closec-wt's; centramv, its four centralities'")
    for network, names in (
        ("entire", full.static),
        ("induced-dynamic", full.dynamic),
        ("netwalk-dynamic", full.dynamic),
        (plan.EXISTING, full.existing),
        (plan.PROPOSED, full.proposed),
    ):
        for name in names:
            start = time.process_time()
            matrix, copies = features.unscaled(network, name)
            seconds, width = time.process_time() - start, int(copies.sum())
            print(f"{network} {name}: {seconds:.2f} s, {width:,} columns, {matrix.nnz:,} cells")


def memory_case(data: Path, folder: Path, workspace: Workspace) -> None:
    """Every protein-coding gene is measured, so nearly all of HPRD is weighted."""
    with gzip.open(data / GENE_INFO) as stream:
        genes = pd.read_csv(stream, sep="\t", usecols=["#tax_id", "GeneID", "type_of_gene"])
    genes = genes[(genes["#tax_id"] == 9606) & (genes["type_of_gene"] == "protein-coding")]
    rng, ages = np.random.default_rng(0), np.linspace(20, 92, 37)
    samples = [f"s{age:g}" for age in ages]
    levels = rng.normal(8, 2, (len(genes), 1)) + rng.normal(0, 0.5, (len(genes), len(ages)))
    matrix, table = folder / "simulated.tsv", folder / "samples.tsv"
    pd.DataFrame(levels, genes["GeneID"], samples).to_csv(matrix, sep="\t")
    pd.DataFrame({"sample": samples, "age": ages}).to_csv(table, sep="\t", index=False)
    workspace.load("expression", matrix, samples=table, scale="log2")
    workspace.close()
    found = timed([*GEROGRAPH, "-w", workspace.path, "study", "age-networks", "--json"])
    sizes = pd.read_csv(Path(json.loads(found.output)["folder"]) / "networks.tsv", sep="\t")
    print(sizes.to_string(index=False))
    print(f"the quick grid at 37 ages: {found.seconds:.0f} s, {found.megabytes:,.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--outer", type=int, default=2, help="how many outer folds to compare")
    parser.add_argument("--families", action="store_true")
    parser.add_argument("--memory", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, loaded(asked.data, Path(folder)) as workspace:
        if asked.memory:
            memory_case(asked.data, Path(folder), workspace)
            return
        kang = asked.data / "human/expression/kang2011_DFC"
        workspace.load("expression", f"{kang}.expr.tsv.gz", samples=f"{kang}.samples.tsv")
        with workspace._engines.graph() as graph:
            bench = Bench(graph, workspace._folder, workspace._resolver)
            inputs = gather(bench, Settings())
            if asked.families:
                time_families(Features(bench, inputs))
            else:
                compare(Features(bench, inputs), inputs.tasks[0], asked.outer)


if __name__ == "__main__":
    main()
