"""Commands that make features and train models."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from gerograph.cells import printable
from gerograph.cli import feature_options as shared
from gerograph.cli.app import AsJson, SpeciesName, options_of, workspace_of
from gerograph.cli.data import print_layers
from gerograph.cli.exploring import print_shortlist
from gerograph.cli.printing import print_json, print_table
from gerograph.features.family_names import ENTRIES
from gerograph.ml.models import MODELS

if TYPE_CHECKING:
    from gerograph.run import Run

app = typer.Typer()
FAMILY_NAMES = " ".join(entry.name for entry in ENTRIES)
_TITLES = {
    "auroc": "AUROC",
    "average_precision": "average precision",
    "precision_at_100": "precision at 100",
    "matched_auroc": "matched AUROC",
}


def print_evaluation(run: Run) -> None:
    summary = run.summary()
    settings, excluded = summary["settings"], summary["excluded"]
    print(run.verdict)
    print(
        printable(
            f"Run '{run.name}': {summary['positives']:,} genes of '{settings['labels']}' against "
            f"{summary['negatives']:,} other {run.species} genes; "
            f"{settings['folds']} folds, {settings['repeats']} repeats."
        )
    )
    if split := summary.get("split"):
        trained, cut = split["trained"], f"{split['most_depth_tested']} {summary['study_depth']}"
        print(
            f"Those are the least-studied genes, with at most {cut}. The models learned only from "
            f"the {trained['positives']:,} known and {trained['negatives']:,} others with more."
        )
    if summary["meaning"]:
        print(f"A high score means: {summary['meaning']}.")

    def row(name: str, values: dict[str, Any], intervals: dict[str, list[float]]) -> list[str]:
        return [name, *("{:.3f} ({:.3f}-{:.3f})".format(values[m], *intervals[m]) for m in _TITLES)]

    print()
    print_table(
        ["(95% interval)", *_TITLES.values()],
        [
            row("model", run.metrics, summary["intervals"]),
            *(row(name, found, found["intervals"]) for name, found in run.baselines.items()),
        ],
    )
    print()
    if summary["study_depth"] != "papers":
        print("The annotations cite no papers, so `publications` counts annotations.")
    if summary["positive_groups"] < summary["positives"]:
        print(f"The known genes form {summary['positive_groups']} groups, each kept in one fold.")
    print(
        f"Left out for restating the label: {len(excluded['go_terms'])} GO terms and "
        f"{len(excluded['pathways'])} pathways (--json lists them)."
    )


@app.command()
def run(
    context: typer.Context,
    recipe: Annotated[str, Argument(help="A built-in recipe or a TOML file.")] = "starter",
    as_json: AsJson = False,
) -> None:
    """Load data, train, write the scores back and list the best candidates."""
    result = workspace_of(context).run(recipe)
    if as_json:
        runs = [r.summary() | {"candidates": r.top().to_dict("records")} for r in result.runs]
        layers = [asdict(layer) for layer in result.layers]
        print_json(
            {
                "recipe": result.recipe,
                "note": result.note,
                "layers": layers,
                "runs": runs,
                "reports": result.reports,
            }
        )
        return
    print_layers(result.layers)
    for trained in result.runs:
        print()
        print_evaluation(trained)
        print("\nThe best new candidates:\n")
        print_shortlist(trained.top())
    for path in result.reports:
        print(f"\nThe full report: {path}")
    if result.note:
        print(f"\n{printable(result.note)}")


@app.command()
def train(
    context: typer.Context,
    labels: Annotated[str, Option(metavar="SET", help="The known genes.")],
    name: Annotated[str | None, Option(help="The run's name. Default: the label set's.")] = None,
    features: Annotated[
        list[str] | None,
        Option(help=f"Repeatable: {FAMILY_NAMES}, or none. Default: the first six."),
    ] = None,
    cypher: shared.Cypher = None,
    network: shared.Network = None,
    model: Annotated[
        str | None, Option(help=f"One of: {' '.join(MODELS)}. Default: the first.")
    ] = None,
    folds: Annotated[int | None, Option(help="Default: 5.")] = None,
    repeats: Annotated[int | None, Option(help="Default: 5.")] = None,
    seed: Annotated[int | None, Option(help="Default: 0.")] = None,
    test_on: Annotated[
        str | None,
        Option(help="least-studied: train on the well-studied genes, and test on the others."),
    ] = None,
    groups: Annotated[
        Path | None, Option(help="A table of gene and group. A group stays in one fold.")
    ] = None,
    universe: shared.Universe = None,
    exclude: shared.Exclude = None,
    negatives: Annotated[
        str | None, Option(metavar="SET", help="Train and test against these. All are scored.")
    ] = None,
    exclude_words: shared.ExcludeWords = None,
    exclude_evidence: shared.ExcludeEvidence = None,
    exclude_channels: shared.ExcludeChannels = None,
    dataset: shared.Dataset = None,
    collection: shared.Collection = None,
    orbits: shared.Orbits = None,
    hubs: shared.Hubs = None,
    path_sources: shared.PathSources = None,
    weights: shared.Weights = None,
    age_network: shared.AgeNetwork = None,
    calls: shared.Calls = None,
    active_quantile: shared.ActiveQuantile = None,
    edge_share: shared.EdgeShare = None,
    distribution: shared.Distribution = None,
    decimals: shared.Decimals = None,
    counting: shared.Counting = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Cross-validate a model, and write its scores to the graph."""
    trained = workspace_of(context).train(**options_of(context))
    if as_json:
        print_json(trained.summary())
    else:
        print_evaluation(trained)
        print(f"List the candidates with `gerograph top {trained.name}`.")


@app.command()
def features(
    context: typer.Context,
    out: Annotated[Path, Option(help="A .parquet, .tsv or .npz file.")],
    families: Annotated[list[str] | None, Argument(help=f"Any of: {FAMILY_NAMES}.")] = None,
    cypher: shared.Cypher = None,
    network: shared.Network = None,
    labels: Annotated[
        str | None, Option(metavar="SET", help="Known genes; also leaves out what restates them.")
    ] = None,
    universe: shared.Universe = None,
    exclude: shared.Exclude = None,
    exclude_words: shared.ExcludeWords = None,
    exclude_evidence: shared.ExcludeEvidence = None,
    exclude_channels: shared.ExcludeChannels = None,
    dataset: shared.Dataset = None,
    collection: shared.Collection = None,
    orbits: shared.Orbits = None,
    hubs: shared.Hubs = None,
    path_sources: shared.PathSources = None,
    weights: shared.Weights = None,
    age_network: shared.AgeNetwork = None,
    calls: shared.Calls = None,
    active_quantile: shared.ActiveQuantile = None,
    edge_share: shared.EdgeShare = None,
    distribution: shared.Distribution = None,
    decimals: shared.Decimals = None,
    counting: shared.Counting = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Write a feature matrix, a row per gene."""
    matrix = workspace_of(context).features(*families or (), **options_of(context, "families"))
    genes, columns = matrix.shape
    if as_json:
        print_json({"file": str(out), "genes": genes, "features": columns})
    else:
        print(f"Wrote {genes:,} genes by {columns:,} features to {out}")
