"""The command `study protein-classifier`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from gerograph.cli import feature_options as shared
from gerograph.cli.app import AsJson, SpeciesName
from gerograph.cli.studies.running import run_study

app = typer.Typer()


@app.command("protein-classifier")
def protein_classifier(
    context: typer.Context,
    labels: Annotated[
        str | None, Option(metavar="SET", help="The known genes. Default: genage.")
    ] = None,
    name: Annotated[str | None, Option(help="The run's name. Default: LABELS_proteins.")] = None,
    union: Annotated[
        bool, Option("--union", help="Count GO's aging genes among the known ones.")
    ] = False,
    network: shared.Network = None,
    coexpression: Annotated[
        list[str] | None, Option(help="Use only this co-expression network. Repeatable.")
    ] = None,
    folds: Annotated[int | None, Option(help="Default: 5.")] = None,
    repeats: Annotated[
        int | None, Option(help="Default: 5, or the paper's 20 with --table.")
    ] = None,
    seed: Annotated[int | None, Option(help="Default: 0.")] = None,
    quick: Annotated[
        bool, Option("--quick", help="Skip the comparisons of stages, algorithms and labels.")
    ] = False,
    groups: Annotated[
        Path | None, Option(help="A table of gene and group. A group stays in one fold.")
    ] = None,
    universe: shared.Universe = None,
    exclude: shared.Exclude = None,
    exclude_words: shared.ExcludeWords = None,
    exclude_evidence: shared.ExcludeEvidence = None,
    species: SpeciesName = None,
    table: Annotated[
        Path | None, Option(help="Use these final features, such as the authors', not the graph.")
    ] = None,
    table_labels: Annotated[
        Path | None, Option(help="With --table: each row's name, and its label of 0 or 1.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Classify proteins as aging-related, after Kerepesi et al. 2018."""
    run_study(context)
