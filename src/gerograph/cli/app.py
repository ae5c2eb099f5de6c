"""The options that come before a command, and those that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option
from typer.core import TyperGroup

from gerograph.defaults import DEFAULT_WORKSPACE

if TYPE_CHECKING:
    from gerograph.workspace import Workspace

_SHARED_OPTIONS = ("--workspace", "-w", "--neo4j", "--jobs", "--scheduler")


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """The options of every command may come after its name too."""
        shared, own, words = [], [], iter(args)
        for word in words:
            if word == "--":
                own += [word, *words]
            elif word.partition("=")[0] not in _SHARED_OPTIONS:
                own.append(word)
            elif "=" in word:
                shared.append(word)
            elif (value := next(words, None)) is None:
                return super().parse_args(ctx, [word])  # which says that a value is missing
            else:
                shared += [word, value]
        return super().parse_args(ctx, shared + own)


app = typer.Typer(
    cls=_Commands,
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
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Threads. Default: one a core, up to 8.")
    ] = None,
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Run folds, grids and permutations on this Dask cluster."),
    ] = None,
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print it.")
    ] = False,
) -> None:
    """Rank the genes worth testing in aging research. Start with `gerograph run`.

    These options may come before or after the command.
    """
    context.obj = {"path": workspace, "neo4j": neo4j, "jobs": jobs, "scheduler": scheduler}


def workspace_of(context: typer.Context) -> Workspace:
    from gerograph.workspace import Workspace

    return context.with_resource(Workspace(**context.obj))


def options_of(context: typer.Context, *own: str) -> dict[str, Any]:
    """The options that were given, by their Python names, less `own` and --json."""
    return {
        name: value
        for name, value in context.params.items()
        if name not in ("as_json", *own) and value not in (None, (), []) and value is not False
    }
