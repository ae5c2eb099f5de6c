"""The command that downloads the publishers' files."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from gerograph.cli.app import AsJson, options_of, workspace_of
from gerograph.cli.printing import print_json, print_table

if TYPE_CHECKING:
    from gerograph.recipes.fetching import Fetched

app = typer.Typer()


def _access(source: Fetched) -> str:
    if source.login:
        return "needs a login"
    return "restricted" if source.restricted else "open, large" if source.large else "open"


@app.command()
def fetch(
    context: typer.Context,
    sources: Annotated[
        list[str] | None,
        Argument(help="Default: all that --list calls open, except the large ones."),
    ] = None,
    list_only: Annotated[
        bool, Option("--list", help="Show the sources and their terms. Download nothing.")
    ] = False,
    refresh: Annotated[bool, Option("--refresh", help="Download what is cached, too.")] = False,
    timeout: Annotated[
        float | None, Option(help="Seconds of silence after which to give up. Default: 60.")
    ] = None,
    retries: Annotated[int | None, Option(help="Default: 2.")] = None,
    as_json: AsJson = False,
) -> None:
    """Download the publishers' files into your cache."""
    found = workspace_of(context).fetch(*sources or (), **options_of(context, "sources"))
    if as_json:
        print_json({"sources": [asdict(source) for source in found]})
    elif list_only:
        print_table(
            ["source", "format", "status", "access", "licence"],
            ([x.name, x.format, x.status, _access(x), x.licence] for x in found),
        )
    else:
        print_table(
            ["source", "format", "status", "bytes", "file"],
            ([x.name, x.format, x.status, x.size, x.path] for x in found),
        )
