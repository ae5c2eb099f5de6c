"""The command that runs Cypher, and lists the cookbook."""

import json
import logging
from typing import Annotated, Any

import typer
from typer import Argument, Option

from gerograph.cli.app import AsJson, SpeciesName, workspace_of
from gerograph.cli.printing import print_json, print_table
from gerograph.errors import GerographError
from gerograph.explore.cookbook_entries import Entry, entries, entry_named, listing

app = typer.Typer()
log = logging.getLogger(__name__)


@app.command()
def query(
    context: typer.Context,
    cypher: Annotated[
        str | None, Argument(metavar="[NAME_OR_CYPHER]", help="Leave it out to list the cookbook.")
    ] = None,
    param: Annotated[
        list[str] | None,
        Option(
            "--param",
            "-p",
            metavar="NAME=VALUE",
            help="For $NAME. With your own Cypher, VALUE is JSON, or else text.",
        ),
    ] = None,
    species: SpeciesName = None,
    show: Annotated[
        bool, Option("--show", help="Print a cookbook query, to paste into Neo4j Browser.")
    ] = False,
    write: Annotated[bool, Option("--write", help="Let the query change the graph.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run a cookbook query or your own Cypher, on the private Neo4j unless --neo4j names one."""
    if cypher is None:
        if param or species or show or write:
            raise GerographError("Name a query. `gerograph query` alone lists the cookbook.")
        _print_cookbook(as_json)
        return
    entry = entry_named(cypher)
    if entry is None and (species or show):
        raise GerographError("--show and --species are for cookbook queries, not your own Cypher.")
    given = _by_name([*(param or ()), *([f"species={species}"] if species else [])])
    if show:
        text = workspace_of(context).query_text(cypher, given)
        print_json({"cypher": text}) if as_json else print(text, end="")
        return
    # The cookbook knows its parameters' types: a run named 2024.10 must stay text.
    parameters = given if entry else {name: _decoded(value) for name, value in given.items()}
    columns, rows = workspace_of(context).query_rows(cypher, parameters, write=write)
    if as_json:
        print_json([dict(zip(columns, row, strict=True)) for row in rows])
    elif columns:
        print_table(columns, rows)
    if entry:
        _note_size(entry, given, len(rows))


def _by_name(assignments: list[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for text in assignments:
        name, equals, value = text.partition("=")
        if not equals:
            raise GerographError(f"Write the parameter '{text}' as NAME=VALUE.")
        if name in given:
            raise GerographError(f"The parameter '{name}' is given twice.")
        given[name] = value
    return given


def _decoded(value: str) -> Any:
    try:
        return json.loads(value)
    except ValueError:
        return value


def _note_size(entry: Entry, given: dict[str, str], rows: int) -> None:
    if not rows:
        log.info("Nothing in the graph fits.")
    elif "limit" not in given and str(rows) == entry.parameters["limit"].default:
        log.info("These are the first %d rows. For more, use -p limit=N.", rows)


def _print_cookbook(as_json: bool) -> None:
    if as_json:
        print_json(listing())
        return
    for entry in entries().values():
        parameters = entry.parameters.values()
        required = (f"-p {p.name}={p.type.upper()}" for p in parameters if p.required)
        optional = (
            f"{p.name}={p.default}" if str(p.default).isdecimal() else p.name
            for p in parameters
            if not p.required
        )
        print(entry.name, *required)
        print(f"    {entry.summary}\n    Also takes: {', '.join(optional)}\n")
    print("Run one with `gerograph query NAME -p ...`. Add --show for its Cypher and parameters.")
