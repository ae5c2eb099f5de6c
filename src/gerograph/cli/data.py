"""Commands that change and list a workspace's layers."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from gerograph.cli.app import AsJson, SpeciesName, options_of, workspace_of
from gerograph.cli.printing import print_json, print_table
from gerograph.loaders.formats import FORMATS

if TYPE_CHECKING:
    from gerograph.store.summaries import LayerSummary

app = typer.Typer()


def print_layers(layers: list[LayerSummary]) -> None:
    print_table(
        ["name", "kind", "species", "release", "read", "kept", "dropped"],
        (
            [
                layer.name + (" (stale)" if layer.stale else ""),
                *(layer.kind, layer.species, layer.release, layer.read, layer.kept),
                ", ".join(f"{count} {reason}" for reason, count in layer.dropped.items()),
            ]
            for layer in layers
        ),
    )


def report_layers(layers: list[LayerSummary], as_json: bool) -> None:
    if as_json:
        print_json({"layers": [asdict(layer) for layer in layers]})
    else:
        print_layers(layers)


@app.command()
def load(
    context: typer.Context,
    format: Annotated[str, Argument(help=f"One of: {' '.join(FORMATS)}.")],
    file: Annotated[Path, Argument(help="Plain, compressed, in an archive, or a workbook.")],
    name: Annotated[str | None, Option(help="Default: the format, or the file's stem.")] = None,
    species: SpeciesName = None,
    where: Annotated[
        list[str] | None, Option(metavar="COLUMN=VALUE", help="Keep only such rows. Repeatable.")
    ] = None,
    column: Annotated[
        list[str] | None, Option(help="The column of genes, by name or number. Twice for edges.")
    ] = None,
    part: Annotated[str | None, Option(help="A workbook's sheet or an archive's member.")] = None,
    as_: Annotated[str | None, Option("--as", help="gmt: pathways (the default) or sets.")] = None,
    only: Annotated[list[str] | None, Option(help="gmt: load only this set. Repeatable.")] = None,
    background: Annotated[
        Path | None, Option(help="genes: a list of the genes that the assay could have found.")
    ] = None,
    term: Annotated[
        list[str] | None, Option(help="phenotypes: a term, taken with its descendants.")
    ] = None,
    to: Annotated[str | None, Option(help="orthologs: the other species.")] = None,
    mapping: Annotated[
        Path | None,
        Option(help="STRING's info or aliases, KEGG's list, OMA's ids, or a table of probes."),
    ] = None,
    samples: Annotated[Path | None, Option(help="expression: a table of samples and ages.")] = None,
    scale: Annotated[str | None, Option(help="expression: log2 or linear.")] = None,
    gene: Annotated[str | None, Option(help="coexpression: whose partners the file lists.")] = None,
    partners: Annotated[int | None, Option(help="coexpression: how many to keep a gene.")] = None,
    min_score: Annotated[float | None, Option(help="Drop edges that score less.")] = None,
    weight: Annotated[str | None, Option(help="The column of edge weights.")] = None,
    edge_kind: Annotated[
        str | None, Option(help="physical, genetic, functional, coexpression or unspecified.")
    ] = None,
    source: Annotated[str | None, Option(help="Who published the file.")] = None,
    release: Annotated[str | None, Option(help="Its version or date.")] = None,
    licence: Annotated[str | None, Option(help="Its licence.")] = None,
    restricted: Annotated[bool, Option("--restricted", help="It may not be passed on.")] = False,
    as_json: AsJson = False,
) -> None:
    """Load a file into the workspace."""
    options = options_of(context, "format", "file")
    report_layers(workspace_of(context).load(format, file, **options), as_json)


@app.command()
def drop(
    context: typer.Context,
    name: str,
    kind: Annotated[str | None, Option(help="As `info` shows it, where names clash.")] = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Remove a layer or a run."""
    key = workspace_of(context).drop(name, kind, species)
    if as_json:
        print_json({"dropped": key})
    else:
        print(f"Dropped {key}")


@app.command()
def info(context: typer.Context, as_json: AsJson = False) -> None:
    """List the layers, with what was read, kept and dropped."""
    report_layers(workspace_of(context).layers(), as_json)
