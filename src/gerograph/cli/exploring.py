"""Commands that read results."""

import json
from typing import Annotated, Any

import typer
from typer import Argument, Option

from gerograph.cli.app import AsJson, SpeciesName, options_of, workspace_of
from gerograph.cli.printing import print_frame, print_json, print_table
from gerograph.errors import GerographError

app = typer.Typer()


@app.command()
def top(
    context: typer.Context,
    run: Annotated[str | None, Argument(help="Default: the latest.")] = None,
    count: Annotated[int, Option("--count", "-n", help="How many genes.")] = 20,
    known: Annotated[bool, Option("--known", help="List the label set's genes too.")] = False,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """List a run's best new candidates."""
    genes = workspace_of(context).top(**options_of(context))
    if as_json:
        print_json(genes.to_dict("records"))
    else:
        print_frame(genes)


def _parameter(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise GerographError(f"Write the parameter '{text}' as NAME=VALUE.")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


@app.command()
def query(
    context: typer.Context,
    cypher: str,
    param: Annotated[
        list[str] | None,
        Option("--param", "-p", metavar="NAME=VALUE", help="For $NAME. JSON, or else text."),
    ] = None,
    write: Annotated[bool, Option("--write", help="Let the query change the graph.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run Cypher on real Neo4j: the private server, unless --neo4j names another."""
    parameters = dict(map(_parameter, param or ()))
    columns, rows = workspace_of(context).query_rows(cypher, parameters, write=write)
    if as_json:
        print_json([dict(zip(columns, row, strict=True)) for row in rows])
    elif columns:
        print_table(columns, rows)
