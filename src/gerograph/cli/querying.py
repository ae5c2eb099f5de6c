"""The command that runs Cypher."""

import json
from typing import Annotated, Any

import typer
from typer import Option

from gerograph.cli.app import AsJson, workspace_of
from gerograph.cli.printing import print_json, print_table
from gerograph.errors import GerographError

app = typer.Typer()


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
