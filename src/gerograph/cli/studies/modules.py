"""The command `study modules`."""

from typing import Annotated

import typer
from typer import Option

from gerograph.cli.app import AsJson, SpeciesName
from gerograph.cli.studies.running import run_study

app = typer.Typer()
Text = str | None
Texts = list[str] | None
Whole = int | None
Number = float | None


@app.command("modules")
def modules(
    context: typer.Context,
    expression: Annotated[
        Text, Option(help="The data set to train on. Default: the only one, or the larger of two.")
    ] = None,
    test: Annotated[Text, Option(help="Another study's data set, to test on.")] = None,
    network: Annotated[Text, Option(help="Default: the only one, or wormnet, or string.")] = None,
    name: Annotated[Text, Option(help="Of the modules and the clock. Default: modules.")] = None,
    longevity: Annotated[
        Texts, Option(metavar="SET", help="Longevity genes. Repeatable. Default: GenAge's.")
    ] = None,
    beta: Annotated[
        Texts,
        Option(help="Weights of modularity; the middle one is kept. Default: 50,100,250,500,1000."),
    ] = None,
    cutoff: Annotated[
        Texts, Option(help="Least gains of regular subnetworks. Default: 0.01,0.02,0.05,0.1,0.2.")
    ] = None,
    modularity: Annotated[
        Text, Option(help="ratio, (inner / total)^2, the default; or fitness, inner / total^2.")
    ] = None,
    age_permutations: Annotated[Whole, Option(help="Default: 1000.")] = None,
    gene_permutations: Annotated[Whole, Option(help="Default: 100.")] = None,
    age_p: Annotated[Number, Option(help="Threshold with shuffled ages. Default: 0.001.")] = None,
    gene_p: Annotated[Number, Option(help="Threshold with shuffled genes. Default: 0.05.")] = None,
    same_age: Annotated[
        Text,
        Option(
            help="Samples of one age are independent, or stay together as if of one donor. "
            "Default: together if there are 10 ages or more."
        ),
    ] = None,
    sizes: Annotated[Texts, Option(help="Numbers of features. Default: 5,10,25,50.")] = None,
    draws: Annotated[Whole, Option(help="Draws of features at each size. Default: 1000.")] = None,
    folds: Annotated[Whole, Option(help="Default: 5. 0 skips cross-validation.")] = None,
    clock_from: Annotated[Text, Option(help="modular (the default), regular or genes.")] = None,
    seed: Annotated[Whole, Option(help="Default: 0.")] = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Find subnetworks that follow age, and predict age from them (Fortney 2010)."""
    run_study(context)
