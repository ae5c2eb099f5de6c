"""The command that computes a co-expression network."""

from typing import Annotated

import typer
from typer import Option

from gerograph.cli.app import AsJson, SpeciesName, options_of, workspace_of
from gerograph.cli.data import report_layers

app = typer.Typer()


@app.command()
def coexpress(
    context: typer.Context,
    expression: Annotated[str, Option(help="A loaded expression matrix.")],
    name: Annotated[str | None, Option(help="Default: EXPRESSION-coexpression.")] = None,
    partners: Annotated[
        int | None, Option(help="How many to keep a gene. Default: 20, or all with --min-score.")
    ] = None,
    min_score: Annotated[float | None, Option(help="The least correlation to keep.")] = None,
    method: Annotated[str | None, Option(help="spearman (the default) or pearson.")] = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Make a network that joins each gene to those whose expression is most like its own."""
    options = options_of(context, "expression")
    report_layers(workspace_of(context).coexpress(expression, **options), as_json)
