"""The command `study targets`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from gerograph.cli.app import AsJson, SpeciesName
from gerograph.cli.studies.running import run_study

app = typer.Typer()
Names = list[str] | None


@app.command()
def targets(
    context: typer.Context,
    output: Annotated[str, Option(help="The species or gene that a target should act on.")],
    network: Annotated[
        str | None, Option(help="An SBML model, signalling network or KGML. Default: the only one.")
    ] = None,
    targets: Annotated[
        Names,
        Option(
            help="Known targets: a table of drug targets or a gene set. For an SBML model, also "
            "species ids with commas between, or a file of them."
        ),
    ] = None,
    trained_on: Annotated[
        Names,
        Option(metavar="STUDY", help="Train on these earlier studies' networks, not on this one."),
    ] = None,
    name: Annotated[str | None, Option(help="Default: the network and the output.")] = None,
    species: SpeciesName = None,
    pathway: Annotated[str | None, Option(help="One of KGML's maps, such as hsa04150.")] = None,
    directed_only: Annotated[
        bool, Option("--directed-only", help="Leave out the file's physical interactions.")
    ] = False,
    features: Annotated[Names, Option(help="Choose among these. Default: all 16.")] = None,
    scaling: Annotated[str | None, Option(help="rank (default) or linear.")] = None,
    selection: Annotated[Names, Option(help="naive, bse, wre or wre-bse. Default: all.")] = None,
    cost_step: Annotated[
        float | None, Option(help="Between misclassification costs. Default: 0.1.")
    ] = None,
    unbalanced: Annotated[
        bool, Option("--unbalanced", help="Weigh each node the same, not each class.")
    ] = False,
    folds: Annotated[int | None, Option(help="For testing. Default: 5.")] = None,
    inner_folds: Annotated[int | None, Option(help="For choosing. Default: 10.")] = None,
    repeats: Annotated[int | None, Option(help="Default: 5, or 1 above 1,000 candidates.")] = None,
    seed: Annotated[int | None, Option(help="Default: 0.")] = None,
    groups: Annotated[
        Path | None, Option(help="A table of genes and groups that must share a fold.")
    ] = None,
    duration: Annotated[
        float | None, Option(help="Of a simulation, in the model's unit of time. Default: 1000.")
    ] = None,
    no_simulation: Annotated[
        bool, Option("--no-simulation", help="Leave out local sensitivity analysis.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Learn what marks drug targets in a signalling network, and rank its nodes (TENET)."""
    run_study(context)
