"""A run's report: gathers what `run.html` shows."""

from pathlib import Path
from typing import Any

import pandas as pd

from gerograph.explore import shortlist
from gerograph.explore.runs import RunView, doubts
from gerograph.explore.settings import ShortlistSettings
from gerograph.ml.contributions import KEPT_PER_BLOCK
from gerograph.ml.evaluation import RESAMPLES
from gerograph.ml.metrics import DEPTH_STRATA
from gerograph.report import run_figures, style
from gerograph.report.candidate_network import CandidateNetwork, candidate_network
from gerograph.report.curves import Curves, mean_curves
from gerograph.report.drivers import Drivers
from gerograph.report.network_figure import network_figure
from gerograph.report.page import usual_path, write_page
from gerograph.report.provenance import provenance

DRIVERS_PER_GENE = 3
TOP_FEATURES = 15


def write_report(view: RunView, path: Path | None) -> Path:
    details, manifest = view.layer.details, view.graph.manifest
    scores = view.table("scores")
    best = shortlist.top(view, ShortlistSettings())
    corrected = shortlist.top(view, ShortlistSettings(order="corrected"))
    drivers = Drivers(view, scores)
    network = candidate_network(view, best["gene"].tolist())
    with style.styled():
        figures = _curve_figures(view, scores) | _feature_figures(drivers)
        figures |= _gene_figures(view, best, corrected, network)
    return write_page(
        path or usual_path(view.folder, view.layer),
        "run.html",
        run=view.layer,
        details=details,
        settings=details["settings"],
        doubts=doubts(manifest, view.layer),
        best=_rows(best, drivers),
        corrected=_rows(corrected, drivers),
        depth_correlation=_depth_correlation(scores),
        figures=figures,
        network=network,
        data=provenance(manifest, view.layer.inputs),
        constants={
            "kept_per_block": KEPT_PER_BLOCK,
            "resamples": RESAMPLES,
            "depth_strata": DEPTH_STRATA,
        },
    )


def _rows(candidates: pd.DataFrame, drivers: Drivers) -> list[dict[str, Any]]:
    found = drivers.of_genes(candidates["gene"].tolist(), DRIVERS_PER_GENE) if drivers else {}
    rows = candidates.fillna({"name": ""}).to_dict("records")
    return [row | {"drivers": found.get(row["gene"])} for row in rows]


def _depth_correlation(scores: pd.DataFrame) -> float | None:
    """Spearman's, unless either side is the same for every gene."""
    both = scores[["margin", "publications"]]
    return float(both.corr("spearman").iloc[0, 1]) if both.nunique().min() > 1 else None


def run_curves(view: RunView, scores: pd.DataFrame) -> dict[str, Curves]:
    """The model's and each baseline's, over the genes that the metrics judged."""
    judged = scores["judged"].to_numpy()
    rankings = {"model": view.table("repeats").to_numpy().T[:, judged]} | {
        name: scores[name].to_numpy("float64")[judged] for name in view.layer.details["baselines"]
    }
    known = scores["known"].to_numpy()[judged]
    return {name: mean_curves(ranking, known) for name, ranking in rankings.items()}


def _curve_figures(view: RunView, scores: pd.DataFrame) -> dict[str, bytes]:
    details, curves = view.layer.details, run_curves(view, scores)
    if details["study_depth"] != "papers":
        del curves["publications"]  # it would only hide `annotations`, which it equals
    metrics = {"model": details["metrics"], **details["baselines"]}

    def named_with(metric: str) -> dict[str, Curves]:
        return {f"{name} ({metrics[name][metric]:.3f})": curve for name, curve in curves.items()}

    prevalence = details["positives"] / (details["positives"] + details["negatives"])
    precision = run_figures.precision_recall(named_with("average_precision"), prevalence)
    return {
        "precision_recall": style.as_svg(precision),
        "roc": style.as_svg(run_figures.roc(named_with("auroc"))),
    }


def _feature_figures(drivers: Drivers) -> dict[str, bytes]:
    if not drivers:
        return {}
    top = drivers.top_features(TOP_FEATURES)
    titles = [f"{kind}: {title}" for kind, title in zip(top["kind"], top["title"], strict=True)]
    tables = {"blocks": drivers.blocks(), "features": top.assign(title=titles, is_count=False)}
    return {
        name: style.as_svg(
            run_figures.gap_bars(*(table[c].tolist() for c in ("title", "gap", "is_count")))
        )
        for name, table in tables.items()
        if len(table)
    }


def _gene_figures(
    view: RunView, best: pd.DataFrame, corrected: pd.DataFrame, network: CandidateNetwork | None
) -> dict[str, bytes]:
    figures = {}
    if view.genes["study_depth"].nunique() > 1:
        figures["depth"] = run_figures.score_against_depth(
            view.genes, best["gene"], corrected["gene"], view.layer.details["study_depth"]
        )
    if network:
        figures["network"] = network_figure(network.genes, network.interactions, view.layer.name)
    return {name: style.as_svg(figure) for name, figure in figures.items()}
