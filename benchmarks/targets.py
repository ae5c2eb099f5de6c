"""TENET on the human signalling network, beside igraph and a plain scikit-learn loop.

python benchmarks/targets.py DATA [INNER_FOLDS [PENALTY...]]

The plain loop would take hours on the study's whole grid, so by default both sides get two inner
folds and one penalty. Times are CPU seconds, over all threads.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics import accuracy_score, balanced_accuracy_score, roc_auc_score
from sklearn.svm import SVC

from gerograph.ml.characterisation import Plan, variants_of
from gerograph.ml.cross_validation import Fold, Labels
from gerograph.network.directed import reaching
from gerograph.network.target_features import SignalFlow, target_features
from gerograph.studies.targets.candidates import scaled

MTOR = 2475


def plain_variants(matrix, fold, plan, tolerance=1e-3):
    """Each variant's selection, cost, columns, penalty and score, from one SVC after another."""
    y, seen = fold.training.positive, {}
    splits = [(x.training.judged, x.held_out) for x in fold.inner(plan.inner_folds)]
    measure = balanced_accuracy_score if plan.balanced else accuracy_score

    def validated(columns, cost, penalty):
        scores = []
        for train, test in splits:
            shares = 2 * np.bincount(y[train]) / train.sum() if plan.balanced else (1, 1)
            weights = {0: (1 - cost) / shares[0], 1: cost / shares[1]}
            model = SVC(kernel="linear", C=penalty, class_weight=weights, tol=tolerance)
            model.fit(matrix[train][:, columns], y[train].astype(int))
            scores.append(measure(y[test], model.predict(matrix[test][:, columns])))
        return round(np.mean(scores), 10)

    def tuned(columns, cost):
        if (columns, cost) not in seen:
            scores = [validated(columns, cost, penalty) for penalty in plan.penalties]
            seen[columns, cost] = plan.penalties[np.argmax(scores)], max(scores)
        return seen[columns, cost]

    def stepwise(columns):
        while len(columns) > 1:
            options = [columns[:i] + columns[i + 1 :] for i in range(len(columns))]
            scores = [tuned(option, 0.5)[1] for option in options]
            if max(scores) < tuned(columns, 0.5)[1]:
                break
            columns = options[np.argmax(scores)]
        return columns

    every, rows = tuple(range(matrix.shape[1])), fold.training.judged
    gaps = [abs(roc_auc_score(y[rows], matrix[rows, c]) - 0.5) for c in every]

    def passes(c):
        pair = matrix[rows & y, c], matrix[rows & ~y, c]
        p = [stats.mannwhitneyu(*pair, alternative=way).pvalue for way in ("greater", "less")]
        return abs(p[0] - p[1]) >= 0.9 and gaps[c] >= 0.2

    tested = tuple(filter(passes, every)) or (int(np.argmax(gaps)),)
    chosen = {"naive": every, "bse": stepwise(every), "wre": tested, "wre-bse": stepwise(tested)}
    return [
        (name, cost, columns, *tuned(columns, cost))
        for name, columns in chosen.items()
        for cost in plan.costs
    ]


def with_igraph(flow):
    import igraph

    size = flow.whole.shape[0]
    graph = igraph.Graph(size, np.transpose(flow.whole.nonzero()).tolist(), directed=True)
    plain = graph.as_undirected()
    giant = np.array(max(plain.connected_components(), key=len))
    centrality = np.zeros(size)
    centrality[giant] = plain.subgraph(giant).eigenvector_centrality()
    return {
        "in_degree": graph.indegree(),
        "out_degree": graph.outdegree(),
        "total_degree": graph.degree(),
        "eigenvector": centrality,
        "closeness": np.nan_to_num(plain.closeness(normalized=False)),
        "eccentricity": [1 / far if far else 0 for far in plain.eccentricity()],
        "betweenness": graph.betweenness(),
        "undirected_clustering": plain.transitivity_local_undirected(mode="zero"),
    }


def cpu_timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def main(data, inner_folds=2, *penalties):
    folder = Path(data) / "signalling"
    edges = pd.read_csv(folder / "networks/HumanSignalingNet_v6.csv.gz", skiprows=1, header=None)
    codes, genes = pd.factorize(pd.concat([edges[0], edges[2]]), sort=True)
    (a, b), both = np.split(codes, 2), (edges[4] == "Phy").to_numpy()
    flow = SignalFlow.of_relations(len(genes), np.r_[a, b[both]], np.r_[b, a[both]])

    target_features(SignalFlow.of_relations(4, [0, 1, 2, 2], [1, 2, 0, 3]))  # compiles
    ours, our_time = cpu_timed(target_features, flow)
    theirs, their_time = cpu_timed(with_igraph, flow)
    for name, values in theirs.items():
        np.testing.assert_allclose(ours[name], values, rtol=1e-6, atol=1e-7, err_msg=name)
    print(
        f"{len(genes):,} genes. Our {len(ours)} features: {our_time:.2f} s; igraph's "
        f"{len(theirs)}, which agree: {their_time:.2f} s; {their_time / our_time:.1f}x"
    )

    kept = reaching(flow.whole, genes.get_loc(MTOR))
    matrix = scaled(pd.DataFrame(ours).iloc[kept], "rank")
    targets = pd.read_csv(folder / "drugs/drugcentral_targets_entrez.tsv.gz", sep="\t")["GeneID"]
    everyone = np.ones(len(kept), bool)
    fold = Fold(0, ~everyone, Labels(genes.isin(targets)[kept], everyone, np.arange(len(kept))), 0)
    plan = Plan(
        penalties=tuple(sorted(map(float, penalties))) or (0.5,), inner_folds=int(inner_folds)
    )
    variants_of(matrix[:, :1], fold, plan)  # compiles
    ours, our_time = cpu_timed(variants_of, matrix, fold, plan)
    theirs, their_time = cpu_timed(plain_variants, matrix, fold, plan)
    pairs = list(zip(ours, theirs, strict=True))
    same = sum((v.selection, v.cost, v.columns, v.penalty) == other[:4] for v, other in pairs)
    gap = max(abs(v.score - other[4]) for v, other in pairs)
    print(
        f"{len(kept):,} candidates. Selection and cost sweep: {our_time:.2f} s; scikit-learn: "
        f"{their_time:.2f} s; {their_time / our_time:.0f}x. The same features and penalty in "
        f"{same} of {len(ours)} variants; scores differ by at most {gap:.1e}"
    )
    if same < len(ours):
        sys.exit("The choices differ.")


if __name__ == "__main__":
    main(*sys.argv[1:])
