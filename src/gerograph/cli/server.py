"""Commands for the private Neo4j."""

from typing import TYPE_CHECKING

import typer

from gerograph.cli.app import AsJson, workspace_of
from gerograph.cli.printing import print_json

if TYPE_CHECKING:
    from gerograph.store.private_server import Address

neo4j = typer.Typer(no_args_is_help=True, help="The workspace's private Neo4j, with Browser.")
app = typer.Typer()
app.add_typer(neo4j, name="neo4j")


def _report(address: Address | None, as_json: bool) -> None:
    """The password is not printed: output ends up in logs."""
    if as_json:
        names = ("browser_url", "bolt_uri", "username", "password_file")
        found = {name: str(getattr(address, name)) for name in names} if address else {}
        print_json({"running": address is not None, **found})
    elif address is None:
        print("The private Neo4j is not running.")
    else:
        print(f"Neo4j Browser  {address.browser_url}")
        print(f"Connect URL    {address.bolt_uri}")
        print(f"Username       {address.username}")
        print(f"Password       in the file {address.password_file}")
        print("It runs until `gerograph neo4j stop`.")


@neo4j.command()
def start(context: typer.Context, as_json: AsJson = False) -> None:
    """Start it and keep it up, for Browser and for quick queries."""
    _report(workspace_of(context).neo4j_start(), as_json)


@neo4j.command()
def status(context: typer.Context, as_json: AsJson = False) -> None:
    """Say whether it is running, and where."""
    _report(workspace_of(context).neo4j_status(), as_json)


@neo4j.command()
def stop(context: typer.Context, as_json: AsJson = False) -> None:
    """Stop it. Its data stays."""
    if workspace_of(context).neo4j_stop() and not as_json:
        print("Stopped the private Neo4j.")
    else:
        _report(None, as_json)


@neo4j.command()
def claim(context: typer.Context) -> None:
    """Put this workspace on the server at --neo4j, in place of the one that it holds."""
    workspace_of(context).neo4j_claim()
    print("The server now holds this workspace.")
