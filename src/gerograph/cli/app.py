"""The options that come before a command, and those that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from gerograph.defaults import DEFAULT_WORKSPACE

if TYPE_CHECKING:
    from gerograph.workspace import Workspace

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

AsJson = Annotated[bool, Option("--json", help="Print one JSON document.")]
SpeciesName = Annotated[str | None, Option(help="A name, such as worm, or an NCBI taxon id.")]


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"gerograph {version('gerograph')}")
        raise typer.Exit


@app.callback()
def gerograph(
    context: typer.Context,
    workspace: Annotated[
        Path, Option("--workspace", "-w", envvar="GEROGRAPH_WORKSPACE", help="Its folder.")
    ] = Path(DEFAULT_WORKSPACE),
    neo4j: Annotated[
        str | None,
        Option(
            envvar="GEROGRAPH_NEO4J",
            metavar="URI",
            help="Keep the graph on this server. The login comes from NEO4J_USERNAME, "
            "NEO4J_PASSWORD and NEO4J_DATABASE.",
        ),
    ] = None,
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print it.")
    ] = False,
) -> None:
    """Rank the genes worth testing in aging research. Start with `gerograph run`."""
    context.obj = (workspace, neo4j)


def workspace_of(context: typer.Context) -> "Workspace":
    from gerograph.workspace import Workspace

    return context.with_resource(Workspace(*context.obj))


def options_of(context: typer.Context, *own: str) -> dict[str, Any]:
    """The options that were given, by their Python names, less `own` and --json."""
    return {
        name: value
        for name, value in context.params.items()
        if name not in ("as_json", *own) and value not in (None, (), []) and value is not False
    }
