"""The command `study dietary-restriction`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from gerograph.cli.app import AsJson
from gerograph.cli.feature_options import ExcludeWords
from gerograph.cli.studies.running import run_study

app = typer.Typer()
_TYPES = (
    "Of go, pathdip, kegg, kegg-influence, ppi-adjacency, ppi-measures, protein-descriptors, "
    "coexpression, tissue-expression, merged-imputed and merged-intersection. "
    "Default: all whose sources are loaded."
)


@app.command("dietary-restriction")
def dietary_restriction(
    context: typer.Context,
    *,
    name: Annotated[str | None, Option(help="Of the run. Default: dietary-restriction.")] = None,
    labels: Annotated[
        str | None, Option(metavar="SET", help="Default: the human orthologs of `gendr`.")
    ] = None,
    universe: Annotated[
        str | None, Option(metavar="SET", help="Default: the human orthologs of `genage-models`.")
    ] = None,
    groups: Annotated[
        Path | None, Option(help="A table of genes and groups: more genes that share a fold.")
    ] = None,
    types: Annotated[str | None, Option(metavar="TYPE,...", help=_TYPES)] = None,
    models: Annotated[
        str | None,
        Option(metavar="MODEL,...", help="Of balanced-forest, easy-ensemble, xgboost, catboost."),
    ] = None,
    source: Annotated[
        list[str] | None,
        Option(
            metavar="TYPE=LAYER", help="The layer, or ready-made table, for a type. Repeatable."
        ),
    ] = None,
    grid: Annotated[
        str | None, Option(help="quick (the default), or full: the paper's, which takes days.")
    ] = None,
    least_genes: Annotated[
        int | None,
        Option(help="The genes that a binary feature needs, in place of a choice of 3, 4 or 5."),
    ] = None,
    consensus: Annotated[
        str | None,
        Option(metavar="TYPE:MODEL,...", help="Default: go:balanced-forest,pathdip:catboost."),
    ] = None,
    signature: Annotated[
        str | None, Option(metavar="SET", help="Mark the candidates that are in this set.")
    ] = None,
    exclude_words: ExcludeWords = None,
    folds: Annotated[int | None, Option(help="Outer folds. Default: 10.")] = None,
    inner_folds: Annotated[int | None, Option(help="Default: 5.")] = None,
    seed: Annotated[int | None, Option(help="Default: 0.")] = None,
    as_json: AsJson = False,
) -> None:
    """Find the aging genes that dietary restriction needs (Vega Magdaleno et al. 2022)."""
    run_study(context)
