"""The command that weights a network's interactions by age."""

from typing import Annotated

import typer
from typer import Option

from gerograph.cli.app import AsJson, SpeciesName, options_of, workspace_of
from gerograph.cli.data import report_layers

app = typer.Typer()


@app.command()
def weigh(
    context: typer.Context,
    network: Annotated[str, Option(help="A loaded network.")],
    expression: Annotated[str, Option(help="A loaded expression matrix with ages.")],
    name: Annotated[str | None, Option(help="Default: NETWORK-EXPRESSION.")] = None,
    bins: Annotated[int | None, Option(help="Group the ages into so many bins.")] = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Weight each interaction for each age, from expression, by NetWalk."""
    report_layers(workspace_of(context).weigh(**options_of(context)), as_json)
