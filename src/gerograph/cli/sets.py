"""The command that derives gene sets."""

from typing import Annotated

import typer
from typer import Argument, Option

from gerograph.cli.app import AsJson, options_of, workspace_of
from gerograph.cli.data import report_layers

app = typer.Typer()


@app.command()
def sets(
    context: typer.Context,
    operation: Annotated[
        str, Argument(help="union, intersection, difference (the first less the rest), orthologs.")
    ],
    names: Annotated[list[str], Argument(metavar="SET...", help="The sets that go in.")],
    name: Annotated[str, Option(help="The name of the new set.")],
    species: Annotated[str | None, Option(help="The species of the sets that go in.")] = None,
    to: Annotated[
        str | None, Option(help="orthologs: the new set's species. Default: human.")
    ] = None,
    source: Annotated[
        list[str] | None, Option(help="orthologs: use only this layer of orthologs. Repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Derive a gene set from others."""
    options = options_of(context, "operation", "names")
    report_layers(workspace_of(context).sets(operation, *names, **options), as_json)
