"""The command that starts the explorer."""

import sys
from typing import Annotated

import typer
from typer import Option

from gerograph.cli.app import workspace_of

app = typer.Typer()


@app.command()
def serve(
    context: typer.Context,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8765,
    browser: Annotated[bool, Option(help="From a terminal, open the page.")] = True,
) -> None:
    """Explore the workspace in a browser, on this machine only."""
    from gerograph.web.server import Explorer, create_app

    is_on_server = bool(context.find_root().params["neo4j"])
    explorer = Explorer(create_app(workspace_of(context), is_on_server=is_on_server), port)
    print(f"The explorer is at {explorer.address} (Ctrl-C ends it)", flush=True)
    if browser and sys.stdout.isatty():
        typer.launch(explorer.address)
    explorer.run()
