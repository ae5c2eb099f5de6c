"""The command `study age-networks`."""

from typing import Annotated

import typer
from typer import Option

from gerograph.cli import feature_options as shared
from gerograph.cli.app import AsJson, SpeciesName
from gerograph.cli.studies.running import run_study

app = typer.Typer()


@app.command("age-networks")
def age_networks(
    context: typer.Context,
    network: Annotated[str | None, Option(help="Default: hprd, or the only network.")] = None,
    expression: Annotated[str | None, Option(help="Default: the only matrix with ages.")] = None,
    bins: Annotated[int | None, Option(help="Group the ages into so many bins.")] = None,
    weights: Annotated[
        str | None, Option(help="Weights from `weigh`, in place of those three.")
    ] = None,
    labels: Annotated[str | None, Option(metavar="SET", help="Default: genage.")] = None,
    second_labels: Annotated[
        str | None, Option(metavar="SET", help="Or none. Default: LU_AGING_BRAIN_DN, if loaded.")
    ] = None,
    other_lists: Annotated[
        list[str] | None,
        Option(
            metavar="SET",
            help="Its genes are never negatives. Repeatable, or none. Default: the loaded sets "
            "that are named for aging or Alzheimer's.",
        ),
    ] = None,
    cancer: Annotated[
        list[str] | None,
        Option(
            metavar="SET",
            help="Validates novel predictions. Repeatable, or none. Default: the census and "
            "Vogelstein's drivers, if loaded.",
        ),
    ] = None,
    grid: Annotated[
        str | None, Option(help="quick (the default), or full: the paper's 234 models.")
    ] = None,
    calls: shared.Calls = None,
    active_quantile: shared.ActiveQuantile = None,
    edge_share: shared.EdgeShare = None,
    decimals: shared.Decimals = None,
    counting: shared.Counting = None,
    folds: Annotated[int | None, Option(help="Outer, and inner. Default: 5.")] = None,
    seed: Annotated[int | None, Option(help="Default: 0.")] = None,
    name: Annotated[str | None, Option(help="Of the run. Default: LABELS_age_networks.")] = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Compare eight age-specific and static networks as predictors (Li 2021)."""
    run_study(context)
